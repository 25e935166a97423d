package dev.ghostline.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseFailureTest {
  private static final byte[] PROLOGUE = {1, 2, 3};

  private final SecureRandom random = new SecureRandom();
  private final X25519Key serverKey = X25519Key.generate(random);
  private final NoiseInitiator initiator = new NoiseInitiator(PROLOGUE, X25519Key.generate(random));
  private final byte[] first = initiator.firstMessage(new byte[] {7});

  @Test
  void forgedAndTruncatedRepliesDoNotSpoilTheRealOne() {
    byte[] reply = respond(PROLOGUE, first).message();
    for (int i = 0; i < reply.length; i++) {
      byte[] forged = reply.clone();
      forged[i] ^= (byte) 0x80;
      assertThat(initiator.readSecondMessage(forged)).as("byte %d changed", i).isNull();
      assertThat(initiator.readSecondMessage(Arrays.copyOf(reply, i))).isNull();
    }
    assertThat(initiator.readSecondMessage(reply).payload()).containsExactly(8);
  }

  @Test
  void anotherPrologueOrAnEditedFirstMessageFails() {
    assertThat(initiator.readSecondMessage(respond(new byte[] {9}, first).message())).isNull();
    first[first.length - 1]++;
    assertThat(initiator.readSecondMessage(respond(PROLOGUE, first).message())).isNull();
  }

  @Test
  void aFirstMessageOfTheWrongLengthGetsNoReply() {
    assertThat(respond(PROLOGUE, Arrays.copyOf(first, 31))).isNull();
    assertThat(respond(PROLOGUE, Arrays.copyOf(first, 65_536))).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0000000000000000000000000000000000000000000000000000000000000000",
        "0100000000000000000000000000000000000000000000000000000000000000",
        "0100000000000000000000000000000000000000000000000000000000000080",
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
        "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"
      })
  void aPointOfSmallOrderFailsEitherSide(String hex) {
    byte[] point = HexFormat.of().parseHex(hex);
    assertThat(serverKey.agree(point)).isNull();
    assertThat(respond(PROLOGUE, point)).isNull();
    assertThat(initiator.readSecondMessage(Arrays.copyOf(point, 100))).isNull();
  }

  @Test
  void theTopBitOfAPeersKeyIsIgnored() {
    byte[] peer = X25519Key.generate(random).publicKey();
    byte[] secret = serverKey.agree(peer);
    peer[31] |= (byte) 0x80;
    assertThat(serverKey.agree(peer)).isEqualTo(secret);
  }

  @Test
  void messagesOutOfTurnThrow() {
    assertThatThrownBy(() -> initiator.firstMessage(new byte[0]))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> new NoiseInitiator(PROLOGUE, serverKey).readSecondMessage(first))
        .isInstanceOf(IllegalStateException.class);
  }

  private NoiseResponder.Reply respond(byte[] prologue, byte[] message) {
    return NoiseResponder.respond(
        prologue, serverKey, X25519Key.generate(random), message, new byte[] {8});
  }
}
