package dev.ghostline.lobby;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateEncodingException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class LobbyMainTest {
  private static final Schema SCHEMA = Schema.of();

  private final List<Thread> services = new ArrayList<>();
  @TempDir Path folder;

  private String[] onLoopback(String... more) {
    return Stream.concat(
            Stream.of("--bind=127.0.0.1", "--certificate=" + folder.resolve("lobby.pem")),
            Stream.of(more))
        .toArray(String[]::new);
  }

  private URI start() throws IOException {
    PipedWriter out = new PipedWriter();
    BufferedReader lines = new BufferedReader(new PipedReader(out, 4096));
    Thread service =
        new Thread(
            () ->
                LobbyMain.commandLine(Map.of())
                    .setOut(new PrintWriter(out, true))
                    .execute(onLoopback("--port=0")));
    services.add(service);
    service.start();
    return URI.create(
        lines
            .lines()
            .filter(line -> line.startsWith("URL: "))
            .findFirst()
            .orElseThrow()
            .substring(5));
  }

  @AfterEach
  void stop() throws InterruptedException {
    for (Thread service : services) {
      service.interrupt();
      service.join();
    }
  }

  private static Sessions sessionsAt(URI url) {
    return Sessions.builder(SCHEMA).provider(InternetProvider.builder(url).build()).build();
  }

  private static NettyTransport socket() {
    return NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  @Test
  void aFriendJoinsThroughTheUrlThatItPrints() throws Exception {
    URI url = start();
    try (Sessions host = sessionsAt(url);
        Sessions friend = sessionsAt(url);
        NetServer server = NetServer.builder(SCHEMA).listen(socket())) {
      String code = host.await(host.create(server, SessionSettings.of("duel", 2))).code();
      CompletableFuture<NetClient> joined =
          friend.join(code, NetClient.builder(SCHEMA), LobbyMainTest::socket);
      while (!Thread.interrupted() && server.players().isEmpty()) {
        server.tick();
        friend.poll();
        if (joined.isDone()) {
          joined.join().tick();
        }
        LockSupport.parkNanos(2_000_000);
      }
      assertThat(server.players()).hasSize(1);
      joined.join().close();
    }
  }

  @Test
  void thePinOutlastsARestartAndNoOtherIsTrusted() throws Exception {
    URI url = start();
    assertThat(start().getFragment()).isEqualTo(url.getFragment()).hasSize(47);

    String bare = url.toString().split("#", -1)[0];
    try (Sessions wrongPin = sessionsAt(URI.create(bare + "#pin=" + "A".repeat(43)));
        Sessions noPin = sessionsAt(URI.create(bare))) {
      assertThatThrownBy(() -> wrongPin.await(wrongPin.find(SessionQuery.ANY)))
          .hasMessageContaining("not the one that the URL pins");
      assertThatThrownBy(() -> noPin.await(noPin.find(SessionQuery.ANY)))
          .hasMessageContaining("SSLHandshakeException");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sessionsAt(URI.create(bare + "#pin=cut")))
        .withMessageContaining("copy all of it");
  }

  @Test
  void aKeyInItsOwnFileMustBeTheCertificatesHoweverItWasSaved() throws IOException {
    Path first = folder.resolve("first.pem");
    Path second = folder.resolve("second.pem");
    TlsIdentity.create(first);
    TlsIdentity.create(second);
    Path resaved =
        Files.writeString(
            folder.resolve("key.pem"), Files.readString(first).replace("\n", "\r\n"), UTF_16);

    assertThat(TlsIdentity.load(first, resaved)).isEqualTo(TlsIdentity.load(first, first));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsIdentity.load(first, second))
        .withMessageContaining("is not that of the first certificate");
  }

  @Test
  void aRepeatedCertificateCountsOnceAndAStrayOneIsNamed() throws IOException {
    Path own = folder.resolve("own.pem");
    Path other = folder.resolve("other.pem");
    TlsIdentity.create(own);
    TlsIdentity.create(other);
    String text = Files.readString(own);
    Path twice = Files.writeString(folder.resolve("twice.pem"), text + text);
    assertThat(TlsIdentity.load(twice, own)).isEqualTo(TlsIdentity.load(own, own));

    Path stray = Files.writeString(folder.resolve("stray.pem"), text + renamed(other));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsIdentity.load(stray, own))
        .withMessageContainingAll("stray.pem", "followed by that of CN=Ghostline other");
  }

  private static String renamed(Path file) {
    try {
      byte[] encoded = TlsIdentity.load(file, file).chain().get(0).getEncoded();
      byte[] changed =
          new String(encoded, ISO_8859_1).replace("lobby", "other").getBytes(ISO_8859_1);
      return "-----BEGIN CERTIFICATE-----\n"
          + Base64.getMimeEncoder().encodeToString(changed)
          + "\n-----END CERTIFICATE-----\n";
    } catch (CertificateEncodingException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void onlyAMissingKeyOptionIsBlamedForAMissingKey() throws IOException {
    Path both = folder.resolve("both.pem");
    TlsIdentity.create(both);
    Path empty = Files.writeString(folder.resolve("empty.pem"), "");
    Path alone =
        Files.writeString(
            folder.resolve("alone.pem"), Files.readString(both).replaceAll("(?s).*KEY-----", ""));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsIdentity.load(both, empty))
        .withMessageEndingWith("empty.pem: it is empty");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TlsIdentity.load(alone, alone))
        .withMessageEndingWith("name the key's file with --key");
  }

  @ParameterizedTest
  @CsvSource({
    "--port=70000, --port is 0 to 65535",
    "--relay=127.0.0.1, needs coturn's static-auth-secret",
    "--stun=stun:127.0.0.1:1, --stun is HOST or HOST:PORT",
    "--behind-proxy=127.0.0.1, needs --stun",
    "--key=missing.pem, no such file"
  })
  void aWrongSettingIsNamed(String argument, String complaint) {
    StringWriter errors = new StringWriter();
    int status =
        LobbyMain.commandLine(Map.of())
            .setErr(new PrintWriter(errors))
            .execute(onLoopback(argument));
    assertThat(status).isPositive();
    assertThat(errors.toString()).contains(complaint);
  }
}
