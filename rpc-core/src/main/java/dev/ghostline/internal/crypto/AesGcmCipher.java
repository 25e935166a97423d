package dev.ghostline.internal.crypto;

import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Noise's AESGCM (section 12.4): the IV is 32 zero bits, then the nonce, big-endian. */
final class AesGcmCipher implements PacketCipher {
  static final int TAG_LENGTH = 16;

  private static final int KEY_LENGTH = 32;
  private static final long RESERVED_NONCE = -1;

  private final SecretKeySpec key;
  private final byte[] iv = new byte[12];

  // Made at first use, so that a handshake which is never completed does not pay for it.
  private @Nullable Cipher cipher;

  AesGcmCipher(byte[] key) {
    if (key.length != KEY_LENGTH) {
      throw new IllegalArgumentException("An AES-256 key has 32 bytes, not " + key.length);
    }
    this.key = new SecretKeySpec(key, "AES");
  }

  @Override
  public int tagLength() {
    return TAG_LENGTH;
  }

  @Override
  public int seal(long nonce, byte[] packet, int headerLength, int length, byte[] out) {
    if (nonce == RESERVED_NONCE) {
      throw new IllegalStateException("The nonces of this key are used up");
    }
    try {
      Cipher gcm = begin(Cipher.ENCRYPT_MODE, nonce, packet, headerLength);
      System.arraycopy(packet, 0, out, 0, headerLength);
      return headerLength
          + gcm.doFinal(packet, headerLength, length - headerLength, out, headerLength);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Cannot seal packet " + nonce, e);
    }
  }

  @Override
  public int open(long nonce, byte[] datagram, int headerLength, int length, byte[] out) {
    if (length - headerLength < TAG_LENGTH || nonce == RESERVED_NONCE) {
      return -1;
    }
    try {
      return begin(Cipher.DECRYPT_MODE, nonce, datagram, headerLength)
          .doFinal(datagram, headerLength, length - headerLength, out, 0);
    } catch (AEADBadTagException forged) {
      return -1;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Cannot open packet " + nonce, e);
    }
  }

  private Cipher begin(int mode, long nonce, byte[] header, int headerLength)
      throws GeneralSecurityException {
    if (cipher == null) {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    }
    for (int i = 0; i < Long.BYTES; i++) {
      iv[iv.length - 1 - i] = (byte) (nonce >>> (Byte.SIZE * i));
    }
    cipher.init(mode, key, new GCMParameterSpec(TAG_LENGTH * Byte.SIZE, iv));
    cipher.updateAAD(header, 0, headerLength);
    return cipher;
  }
}
