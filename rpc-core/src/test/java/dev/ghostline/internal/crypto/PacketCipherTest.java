package dev.ghostline.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PacketCipherTest {
  private final PacketCipher sender = PacketCipher.aesGcm(new byte[32]);
  private final PacketCipher receiver = PacketCipher.aesGcm(new byte[32]);
  private final byte[] packet = {1, 2, 3, 4, 5};
  private final byte[] datagram = new byte[64];
  private final byte[] out = new byte[64];

  @Test
  void opensOnlyWhatWasSealedAndAsOftenAsAsked() {
    int length = sender.seal(9, packet, 2, 5, datagram);
    assertThat(length).isEqualTo(5 + sender.tagLength());
    assertThat(datagram).startsWith(1, 2);
    for (int i = 0; i < length; i++) {
      byte[] forged = datagram.clone();
      forged[i] ^= 1;
      assertThat(receiver.open(9, forged, 2, length, out)).isEqualTo(-1);
      assertThat(receiver.open(9, datagram, 2, i, out)).isEqualTo(-1);
      assertThat(receiver.open(9, datagram, 2, length, out)).isEqualTo(3);
      assertThat(out).startsWith(3, 4, 5);
    }
    assertThat(receiver.open(10, datagram, 2, length, out)).isEqualTo(-1);
  }

  @Test
  void anEmptyBodyStillAuthenticatesItsHeader() {
    int length = sender.seal(0, packet, 5, 5, datagram);
    assertThat(receiver.open(0, datagram, 5, length, out)).isZero();
    datagram[0]++;
    assertThat(receiver.open(0, datagram, 5, length, out)).isEqualTo(-1);
  }

  @Test
  void worksInPlace() {
    byte[] buffer = Arrays.copyOf(packet, 64);
    int length = sender.seal(1, buffer, 2, 5, buffer);
    assertThat(receiver.open(1, buffer, 2, length, buffer)).isEqualTo(3);
    assertThat(buffer).startsWith(3, 4, 5);
  }

  @Test
  void theReservedNonceIsRefused() {
    assertThatThrownBy(() -> sender.seal(-1, packet, 2, 5, datagram))
        .isInstanceOf(IllegalStateException.class);
    assertThat(receiver.open(-1, datagram, 2, 40, out)).isEqualTo(-1);
  }

  @Test
  void plaintextCopies() {
    PacketCipher plain = PacketCipher.plaintext();
    assertThat(plain.tagLength()).isZero();
    assertThat(plain.seal(0, packet, 2, 5, datagram)).isEqualTo(5);
    assertThat(plain.open(0, datagram, 2, 5, out)).isEqualTo(3);
    assertThat(out).startsWith(3, 4, 5);
    assertThat(plain.open(0, datagram, 2, 1, out)).isEqualTo(-1);
  }
}
