package dev.ghostline.internal.crypto;

/** Seals or opens the packets of one direction. One thread at a time. */
public interface PacketCipher {
  /** AES-256-GCM under a 32-byte key, with Noise's encoding of the nonce. */
  static PacketCipher aesGcm(byte[] key) {
    return new AesGcmCipher(key);
  }

  /** Copies packets and protects nothing. */
  static PacketCipher plaintext() {
    return new PlaintextCipher();
  }

  /** How many bytes sealing adds. */
  int tagLength();

  /**
   * Copies the header to {@code out}, and encrypts {@code packet[headerLength..length)} behind it,
   * with the header as associated data.
   *
   * @param nonce never used before with this key, and not -1, which Noise reserves
   * @return the length of header, ciphertext and tag together
   */
  int seal(long nonce, byte[] packet, int headerLength, int length, byte[] out);

  /**
   * Writes the plaintext, without the header, to {@code out} from index 0. Replays are the caller's
   * concern: a nonce opens any number of times.
   *
   * @return its length; or -1, with nothing of use in {@code out}, if the datagram is too short or
   *     not authentic
   */
  int open(long nonce, byte[] datagram, int headerLength, int length, byte[] out);
}
