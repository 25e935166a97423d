package dev.ghostline.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerKeyTest {
  // Alice's pair from RFC 7748, section 6.1, in the form that OpenSSL writes.
  private static final String SECRET =
      "MC4CAQAwBQYDK2VuBCIEIHcHbQpzGKV9PBbBclGyZkXfTC+H68CZKrF3+6UduSwq";
  private static final String PRIVATE_PEM = pem("PRIVATE KEY", SECRET);
  private static final String PUBLIC_PEM =
      pem("PUBLIC KEY", "MCowBQYDK2VuAyEAhSDwCYkwp1R0i33ctD73Wg2/Og0mOBr066SpjqqbTmo=");
  private static final ServerIdentity IDENTITY =
      ServerIdentity.of(
          HexFormat.of()
              .parseHex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"));

  @TempDir Path directory;

  @Test
  void readsAndWritesWhatOpenSslDoes() throws IOException {
    ServerKey key = ServerKey.load(file(PRIVATE_PEM));
    assertThat(key.identity()).isEqualTo(IDENTITY).hasSameHashCodeAs(IDENTITY);
    assertThat(ServerIdentity.parse(PUBLIC_PEM)).isEqualTo(IDENTITY);
    assertThat(ServerIdentity.parse(" " + IDENTITY + "\r\n")).isEqualTo(IDENTITY);
    assertThat(key).hasToString("ServerKey[" + IDENTITY + "]");

    Path replaced = file("something else");
    key.save(replaced);
    assertThat(Files.readString(replaced)).isEqualTo(PRIVATE_PEM);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsFilesAsWindowsAndPeopleSaveThem(Charset charset) throws IOException {
    Path file = directory.resolve("saved");
    for (String mark : List.of("", "\uFEFF")) {
      String both = "Our keys:\n" + PUBLIC_PEM + PRIVATE_PEM.indent(2) + "Keep them safe.";
      Files.writeString(file, mark + both.replace("\n", "\r\n"), charset);
      assertThat(ServerKey.load(file).identity()).isEqualTo(IDENTITY);
      assertThat(ServerIdentity.load(file)).isEqualTo(IDENTITY);
      Files.writeString(file, mark + IDENTITY + "\r\n", charset);
      assertThat(ServerIdentity.load(file)).isEqualTo(IDENTITY);
    }
  }

  @Test
  void aKeyMayBeAppendedInAnotherEncoding() throws IOException {
    Path file = file("Our key:\n");
    Files.writeString(file, PRIVATE_PEM, StandardCharsets.UTF_16, StandardOpenOption.APPEND);
    assertThat(ServerKey.load(file).identity()).isEqualTo(IDENTITY);
  }

  @Test
  void whatStandsAroundAWholeKeyDoesNotMatter() throws IOException {
    String notes = "-----BEGIN NOTES, cl\u00e9 \u9375\n";
    assertThat(ServerKey.load(file(notes + PRIVATE_PEM + PUBLIC_PEM.substring(0, 40))).identity())
        .isEqualTo(IDENTITY);
  }

  @Test
  void serversThatStartTogetherShareOneKeyThatOnlyItsOwnerReads() throws IOException {
    Path file = directory.resolve("keys/server.pem");
    List<CompletableFuture<ServerKey>> starts =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> ServerKey.loadOrCreate(file), task -> new Thread(task).start()))
            .toList();

    assertThat(starts.stream().map(start -> start.join().identity()).toList())
        .containsOnly(ServerKey.load(file).identity());
    try (Stream<Path> files = Files.list(file.getParent())) {
      assertThat(files).containsExactly(file);
    }
    assumeTrue(file.getFileSystem().supportedFileAttributeViews().contains("posix"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void aBadKeyFileIsNamedWithItsCauseAndLeftAlone() throws IOException {
    assertBadKey("", "empty");
    assertBadKey("hello", "no line -----BEGIN PRIVATE KEY-----");
    assertBadKey(PUBLIC_PEM, "public key");
    assertBadKey(pem("ENCRYPTED PRIVATE KEY", SECRET), "encrypted");
    assertBadKey(pem("OPENSSH PRIVATE KEY", SECRET), "OPENSSH PRIVATE KEY");
    assertBadKey(PRIVATE_PEM.substring(0, 60), "truncated");
    assertBadKey(pem("PRIVATE KEY", SECRET.substring(0, 40)), "truncated");
    assertBadKey(pem("PRIVATE KEY", SECRET.replace('+', '?')), "base64");
    assertBadKey(PRIVATE_PEM + PRIVATE_PEM, "more than one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ed25519", "X448", "EC"})
  void anotherAlgorithmIsNamed(String algorithm) throws GeneralSecurityException, IOException {
    KeyPair pair = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
    Base64.Encoder base64 = Base64.getMimeEncoder();
    String cause = "is " + algorithm + ", not X25519";
    assertBadKey(pem("PRIVATE KEY", base64.encodeToString(pair.getPrivate().getEncoded())), cause);
    assertBadIdentity(
        pem("PUBLIC KEY", base64.encodeToString(pair.getPublic().getEncoded())), cause);
  }

  @Test
  void aBadIdentityIsNamedWithItsCause() throws IOException {
    assertBadIdentity(PRIVATE_PEM, "private key");
    assertBadIdentity("", "empty");
    assertBadIdentity("not a key!", "neither base64 nor PEM");
    assertBadIdentity(IDENTITY.toString().substring(0, 40), "30 bytes");
  }

  @Test
  void aMissingFileIsNamed() {
    Path file = directory.resolve("absent.pem");
    assertThatThrownBy(() -> ServerKey.load(file))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(file.toString(), "no such file");
  }

  private void assertBadKey(String text, String cause) throws IOException {
    Path file = file(text);
    assertThatThrownBy(() -> ServerKey.loadOrCreate(file))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(file.toString(), cause)
        .hasMessageNotContaining(SECRET);
    assertThat(Files.readString(file)).isEqualTo(text);
  }

  private void assertBadIdentity(String text, String cause) throws IOException {
    Path file = file(text);
    assertThatThrownBy(() -> ServerIdentity.load(file))
        .hasMessageContainingAll(file.toString(), cause);
    assertThatThrownBy(() -> ServerIdentity.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining(SECRET);
  }

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("key.pem"), text);
  }

  private static String pem(String label, String body) {
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }
}
