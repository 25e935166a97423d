package dev.ghostline.internal.bits;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/** The JDK's X25519 on the raw 32-byte strings of RFC 7748. Any thread. */
public final class Curve25519 {
  /** The length of a private key, a public key and a shared secret. */
  public static final int KEY_LENGTH = 32;

  private static final BigInteger BASE_POINT = BigInteger.valueOf(9);

  private Curve25519() {}

  /** Derives the public half of a key. */
  public static byte[] publicKey(byte[] privateKey) {
    return requireNonNull(multiply(privateKey, BASE_POINT));
  }

  /** The shared secret, or null if the peer's key has small order, so that anyone could tell it. */
  public static byte @Nullable [] agree(byte[] privateKey, byte[] peerKey) {
    byte[] bigEndian = new byte[KEY_LENGTH];
    for (int i = 0; i < KEY_LENGTH; i++) {
      bigEndian[i] = peerKey[KEY_LENGTH - 1 - i];
    }
    // RFC 7748, section 5: the top bit is ignored. The JDK does so only for encoded keys.
    bigEndian[0] &= 0x7f;
    return multiply(privateKey, new BigInteger(1, bigEndian));
  }

  /** Copies a key, after checking its length. */
  public static byte[] copyOfKey(byte[] key) {
    if (key.length != KEY_LENGTH) {
      throw new IllegalArgumentException("An X25519 key has 32 bytes, not " + key.length);
    }
    return key.clone();
  }

  private static byte @Nullable [] multiply(byte[] scalar, BigInteger point) {
    try {
      KeyFactory keys = KeyFactory.getInstance("X25519");
      KeyAgreement agreement = KeyAgreement.getInstance("X25519");
      agreement.init(
          keys.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, scalar)));
      try {
        agreement.doPhase(
            keys.generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, point)), true);
      } catch (InvalidKeyException smallOrder) {
        return null;
      }
      return agreement.generateSecret();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(
          "This Java runtime lacks X25519 (module jdk.crypto.ec before Java 22)", e);
    }
  }
}
