package dev.ghostline.archive.internal.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.platform.Sha256;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * AES-GCM under the servers' secret, which both hides a message and shows that a server made it. A
 * message opens only for the purpose that it was sealed for. Any thread.
 */
final class Seal {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final SecureRandom random = new SecureRandom();
  private final SecretKeySpec key;

  Seal(byte[] secret) {
    key =
        new SecretKeySpec(
            Sha256.digest(
                ByteBuffer.allocate(secret.length + 18)
                    .put("ghostline transfer".getBytes(UTF_8))
                    .put(secret)
                    .array()),
            "AES");
  }

  /** 128 random bits, as text. */
  String newId() {
    byte[] bits = new byte[16];
    random.nextBytes(bits);
    return HexFormat.of().formatHex(bits);
  }

  byte[] seal(String purpose, byte[] message) {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, purpose, nonce).doFinal(message);
      return ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has AES-GCM", e);
    }
  }

  /** Null unless it was sealed with this secret, for this purpose. */
  byte @Nullable [] open(String purpose, byte[] sealed) {
    try {
      return sealed.length < NONCE_BYTES + TAG_BITS / Byte.SIZE
          ? null
          : cipher(Cipher.DECRYPT_MODE, purpose, sealed)
              .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
    } catch (GeneralSecurityException forged) {
      return null;
    }
  }

  private Cipher cipher(int mode, String purpose, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
    cipher.updateAAD(purpose.getBytes(UTF_8));
    return cipher;
  }

  /**
   * A short text that a client carries from one server to the other, as the last word of a goodbye.
   */
  String sealWord(String purpose, String word) {
    return Base64.getEncoder().encodeToString(seal(purpose, word.getBytes(UTF_8)));
  }

  @Nullable String openWord(String purpose, String message) {
    try {
      byte[] word =
          open(
              purpose, Base64.getDecoder().decode(message.substring(message.lastIndexOf(' ') + 1)));
      return word == null ? null : new String(word, UTF_8);
    } catch (IllegalArgumentException noBase64) {
      return null;
    }
  }
}
