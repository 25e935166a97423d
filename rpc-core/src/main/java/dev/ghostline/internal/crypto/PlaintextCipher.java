package dev.ghostline.internal.crypto;

/** The cipher of endpoints that both chose to go without one. */
final class PlaintextCipher implements PacketCipher {
  @Override
  public int tagLength() {
    return 0;
  }

  @Override
  public int seal(long nonce, byte[] packet, int headerLength, int length, byte[] out) {
    System.arraycopy(packet, 0, out, 0, length);
    return length;
  }

  @Override
  public int open(long nonce, byte[] datagram, int headerLength, int length, byte[] out) {
    if (length < headerLength) {
      return -1;
    }
    System.arraycopy(datagram, headerLength, out, 0, length - headerLength);
    return length - headerLength;
  }
}
