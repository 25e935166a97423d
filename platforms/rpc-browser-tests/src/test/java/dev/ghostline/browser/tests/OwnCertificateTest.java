package dev.ghostline.browser.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A page over HTTPS. No authority has signed the certificate, so Chromium is told of its key. */
class OwnCertificateTest {
  @ParameterizedTest
  @ValueSource(strings = {"WebTransport", "WebSocket"})
  void everyTypeArrivesRight(String way, @TempDir Path directory) throws Exception {
    File program = Await.program("chromium");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process making =
        start(
            keytool,
            "-genkeypair -keyalg RSA -dname CN=test -ext san=ip:127.0.0.1 -alias own -storepass"
                + " secret -keystore own.p12",
            directory);
    assertThat(making.waitFor()).isZero();
    KeyStore store =
        KeyStore.getInstance(directory.resolve("own.p12").toFile(), "secret".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "secret".toCharArray());
    byte[] keyHash =
        MessageDigest.getInstance("SHA-256")
            .digest(store.getCertificate("own").getPublicKey().getEncoded());

    try (Match match = new Match(game -> {}, web -> web.certificate(keys))) {
      Facts facts = new Facts();
      String page = match.page(facts, way.equals("WebSocket") ? "websocket" : "auto", "");
      Process chromium =
          start(
              program.getPath(),
              "--headless --no-sandbox --no-first-run --no-proxy-server --disable-gpu"
                  + " --disable-background-networking --disable-component-update"
                  + " --user-data-dir=profile --webtransport-developer-mode"
                  + " --ignore-certificate-errors-spki-list="
                  + Base64.getEncoder().encodeToString(keyHash),
              directory,
              "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
              page.replaceFirst("http", "https"));
      try {
        match.checkEverything(facts, way);
      } finally {
        List<ProcessHandle> helpers = chromium.descendants().toList();
        chromium.destroyForcibly().waitFor();
        helpers.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private static Process start(String program, String arguments, Path directory, String... more)
      throws Exception {
    ProcessBuilder builder = new ProcessBuilder(arguments.split(" "));
    builder.command().add(0, program);
    builder.command().addAll(List.of(more));
    return builder
        .directory(directory.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
