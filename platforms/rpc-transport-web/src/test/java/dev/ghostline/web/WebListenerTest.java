package dev.ghostline.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPInputStream;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** On real sockets, against the JDK's client. */
@Timeout(60)
class WebListenerTest {
  private static final InetSocketAddress FREE =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @TempDir Path directory;

  private static URI uriOf(String scheme, WebListener listener, String path) {
    return URI.create(scheme + "://127.0.0.1:" + listener.localAddress().getPort() + path);
  }

  /** Echoes datagrams of each kind of length, the last one by closing. Returns the offer. */
  private static String echo(WebListener listener, HttpClient client, String scheme)
      throws Exception {
    BlockingQueue<Object> heard = new LinkedBlockingQueue<>();
    WebSocket.Listener ear =
        new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            heard.add(text.toString());
            return WebSocket.Listener.super.onText(socket, text, last);
          }

          @Override
          public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean last) {
            heard.add(data.remaining());
            return WebSocket.Listener.super.onBinary(socket, data, last);
          }
        };
    WebSocket socket =
        client.newWebSocketBuilder().buildAsync(uriOf(scheme, listener, "/ghostline/1"), ear).get();
    String offer = (String) heard.take();
    for (int size : new int[] {125, 126, 1472}) {
      socket.sendBinary(ByteBuffer.allocate(size), true).get();
      AtomicBoolean echoed = new AtomicBoolean();
      while (!echoed.get() && !Thread.interrupted()) {
        listener.idle(1_000_000);
        listener.poll(
            (data, length, sender, arrival) -> {
              listener.send(data, length, sender);
              echoed.set(true);
            });
      }
      if (size == 1472) {
        listener.close();
      }
      listener.flush();
      assertThat(heard.take()).isEqualTo(size);
    }
    return offer;
  }

  @Test
  void itOffersWebTransportCarriesDatagramsAndFreesItsPort() throws Exception {
    WebListener listener = WebListener.builder().bind(FREE);
    assertThatThrownBy(
            () -> WebListener.builder().webTransportPort(0, 0).bind(listener.localAddress()))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("TCP")
        .hasMessageContaining(":" + listener.localAddress().getPort());

    assertThat(echo(listener, HttpClient.newHttpClient(), "ws"))
        .matches(
            listener.webTransportPort().isEmpty()
                ? ""
                : listener.webTransportPort().getAsInt() + " \\S{44}");
    WebListener.builder().webTransportPort(0, 0).bind(listener.localAddress()).close();
  }

  @Test
  void withTheGamesOwnCertificateItSpeaksTlsAndOffersNoHash() throws Exception {
    OwnCertificate own = OwnCertificate.make("EC", "PKIX");
    WebListener listener =
        WebListener.builder().certificate(own.keys()).webTransportPort(0, 443).bind(FREE);
    assertThat(
            echo(listener, HttpClient.newBuilder().sslContext(own.clientContext()).build(), "wss"))
        .isEqualTo(listener.webTransportPort().isEmpty() ? "" : "443");
  }

  @Test
  void itServesTheFilesThatItWasGivenAndNoOthers() throws Exception {
    Path page = Files.writeString(directory.resolve("index.html"), "page ".repeat(100_000));
    HttpClient client = HttpClient.newHttpClient();
    try (WebListener listener =
        WebListener.builder()
            .file("index.html", page.toUri().toURL())
            .file("a/my game.wasm", page.toUri().toURL())
            .bind(FREE)) {
      HttpResponse<String> root =
          client.send(
              HttpRequest.newBuilder(uriOf("http", listener, "/?x")).build(),
              BodyHandlers.ofString());
      assertThat(root.body()).isEqualTo(Files.readString(page));
      assertThat(root.headers().allValues("content-type")).containsExactly("text/html");

      HttpResponse<InputStream> packed =
          client.send(
              HttpRequest.newBuilder(uriOf("http", listener, "/a/my%20game.wasm"))
                  .header("Accept-Encoding", "br, gzip")
                  .build(),
              BodyHandlers.ofInputStream());
      assertThat(new GZIPInputStream(packed.body())).hasBinaryContent(Files.readAllBytes(page));
      assertThat(packed.headers().allValues("content-type")).containsExactly("application/wasm");

      HttpResponse<String> head =
          client.send(
              HttpRequest.newBuilder(uriOf("http", listener, "/"))
                  .method("HEAD", HttpRequest.BodyPublishers.noBody())
                  .build(),
              BodyHandlers.ofString());
      assertThat(head.headers().firstValueAsLong("content-length")).hasValue(Files.size(page));

      for (String path : new String[] {"/a/../index.html", "/a", "/ghostline/1"}) {
        assertThat(
                client
                    .send(
                        HttpRequest.newBuilder(uriOf("http", listener, path)).build(),
                        BodyHandlers.discarding())
                    .statusCode())
            .isEqualTo(path.endsWith("1") ? 400 : 404);
      }
    }
  }

  @Test
  void aSettingThatCouldNotWorkIsRefusedWithItsCause() throws Exception {
    WebListener.Builder builder = WebListener.builder();
    URL page = Files.createFile(directory.resolve("index.html")).toUri().toURL();
    for (String name : new String[] {"/index.html", "./index.html", "a\\b.js", "", "ghostline/1"}) {
      assertThatThrownBy(() -> builder.file(name, page)).hasMessageContaining('"' + name + '"');
    }
    assertThatThrownBy(builder::origins).hasMessageContaining("origin");

    KeyStore empty = KeyStore.getInstance("JKS");
    empty.load(null, null);
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(empty, new char[0]);
    assertThatThrownBy(() -> builder.certificate(keys)).hasMessageContaining("private key");
  }

  @Test
  void aUdpPortThatIsTakenNamesTheWayOut() throws Exception {
    try (WebListener first = WebListener.builder().bind(FREE)) {
      assumeTrue(first.webTransportPort().isPresent(), "QUIC's native library does not load");
      WebListener.Builder second =
          WebListener.builder().webTransportPort(first.webTransportPort().getAsInt(), 0);
      assertThatThrownBy(() -> second.bind(FREE))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContainingAll("UDP", "webTransportPort");
    }
  }
}
