package dev.ghostline.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The published test vector of this protocol, byte for byte. */
class NoiseVectorsTest {
  private String json;

  @Test
  void bothRolesMatchThePublishedVector() throws IOException {
    Path file = Path.of(System.getProperty("ghostline.data", ""), "noise-vectors.json");
    assumeTrue(Files.exists(file), "No test vectors at " + file + "; set -Dghostline.data");
    json = Files.readString(file);
    assertThat(json).containsOnlyOnce("Noise_NX_25519_AESGCM_SHA256");
    List<byte[]> payloads = all("payload");
    List<byte[]> messages = all("ciphertext");
    assertThat(messages).hasSizeGreaterThan(3);

    NoiseInitiator initiator = new NoiseInitiator(one("init_prologue"), key("init_ephemeral"));
    assertThat(initiator.firstMessage(payloads.get(0))).isEqualTo(messages.get(0));
    NoiseResponder.Reply reply =
        NoiseResponder.respond(
            one("resp_prologue"),
            key("resp_static"),
            key("resp_ephemeral"),
            messages.get(0),
            payloads.get(1));
    assertThat(reply.message()).isEqualTo(messages.get(1));
    NoiseResult client = initiator.readSecondMessage(messages.get(1));
    NoiseResult server = reply.result();

    assertThat(server.payload()).isEqualTo(payloads.get(0));
    assertThat(client.payload()).isEqualTo(payloads.get(1));
    assertThat(client.remoteStaticKey()).isEqualTo(key("resp_static").publicKey());
    assertThat(server.remoteStaticKey()).isEmpty();
    assertThat(client.handshakeHash())
        .isEqualTo(one("handshake_hash"))
        .isEqualTo(server.handshakeHash());

    byte[] out = new byte[256];
    for (int i = 2; i < messages.size(); i++) {
      PacketCipher sender = PacketCipher.aesGcm((i % 2 == 0 ? client : server).sendKey());
      PacketCipher receiver = PacketCipher.aesGcm((i % 2 == 0 ? server : client).receiveKey());
      long nonce = i / 2L - 1;
      int sealed = sender.seal(nonce, payloads.get(i), 0, payloads.get(i).length, out);
      assertThat(Arrays.copyOf(out, sealed)).isEqualTo(messages.get(i));
      int opened = receiver.open(nonce, messages.get(i), 0, sealed, out);
      assertThat(Arrays.copyOf(out, opened)).isEqualTo(payloads.get(i));
    }
  }

  private X25519Key key(String field) {
    return X25519Key.fromPrivate(one(field));
  }

  private byte[] one(String field) {
    return all(field).get(0);
  }

  private List<byte[]> all(String field) {
    return Pattern.compile('"' + field + "\"\\s*:\\s*\"(\\p{XDigit}*)\"")
        .matcher(json)
        .results()
        .map(match -> HexFormat.of().parseHex(match.group(1)))
        .toList();
  }
}
