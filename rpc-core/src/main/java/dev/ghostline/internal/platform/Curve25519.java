package dev.ghostline.internal.platform;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.KeyAgreement;
import org.bouncycastle.math.ec.rfc7748.X25519;
import org.jspecify.annotations.Nullable;

/**
 * X25519 on the raw 32-byte strings of RFC 7748: the platform's own or, where it has none, as on
 * some Androids, Bouncy Castle's. Any thread.
 */
public final class Curve25519 {
  /** The length of a private key, a public key and a shared secret. */
  public static final int KEY_LENGTH = 32;

  /** What precedes a key's bytes in PKCS#8, and in X.509 (RFC 8410, sections 7 and 4). */
  private static final byte[] PRIVATE_PREFIX = {
    0x30, 0x2e, 2, 1, 0, 0x30, 5, 6, 3, 0x2b, 0x65, 0x6e, 4, 0x22, 4, 0x20
  };

  private static final byte[] PUBLIC_PREFIX = {
    0x30, 0x2a, 0x30, 5, 6, 3, 0x2b, 0x65, 0x6e, 3, 0x21, 0
  };

  private static final byte[] BASE_POINT = Arrays.copyOf(new byte[] {9}, KEY_LENGTH);

  /** The first bytes of X25519(9, 9), from RFC 7748, section 5.2. */
  private static final long KNOWN_ANSWER = 0xbcd727627a8e2c42L;

  private static final boolean PLATFORM_HAS_IT = platformHasIt();

  private Curve25519() {}

  /** By a known answer, since a provider may know the name and not these encodings. */
  private static boolean platformHasIt() {
    try {
      byte[] answer = multiplyOnPlatform(BASE_POINT, BASE_POINT);
      return answer != null && Words.get(answer, 0) == KNOWN_ANSWER;
    } catch (GeneralSecurityException | RuntimeException absent) {
      return false;
    }
  }

  /** Derives the public half of a key. */
  public static byte[] publicKey(byte[] privateKey) {
    return requireNonNull(agree(privateKey, BASE_POINT));
  }

  /** The shared secret, or null if the peer's key has small order, so that anyone could tell it. */
  public static byte @Nullable [] agree(byte[] privateKey, byte[] peerKey) {
    try {
      return PLATFORM_HAS_IT
          ? multiplyOnPlatform(privateKey, peerKey)
          : BouncyCastle.multiply(privateKey, peerKey);
    } catch (GeneralSecurityException | NoClassDefFoundError e) {
      throw new IllegalStateException(
          "This Java runtime lacks X25519. On Android, add Bouncy Castle"
              + " (org.bouncycastle:bcprov-jdk18on); to a linked runtime before Java 22, add the"
              + " module jdk.crypto.ec",
          e);
    }
  }

  /** Copies a key, after checking its length. */
  public static byte[] copyOfKey(byte[] key) {
    if (key.length != KEY_LENGTH) {
      throw new IllegalArgumentException("An X25519 key has 32 bytes, not " + key.length);
    }
    return key.clone();
  }

  /** A key in the usual form of PKCS#8 if it is private, and else of X.509. */
  public static byte[] encode(byte[] key, boolean isPrivate) {
    byte[] prefix = isPrivate ? PRIVATE_PREFIX : PUBLIC_PREFIX;
    return ByteBuffer.allocate(prefix.length + key.length).put(prefix).put(key).array();
  }

  private static byte @Nullable [] multiplyOnPlatform(byte[] scalar, byte[] point)
      throws GeneralSecurityException {
    KeyFactory keys = KeyFactory.getInstance("X25519");
    KeyAgreement agreement = KeyAgreement.getInstance("X25519");
    agreement.init(keys.generatePrivate(new PKCS8EncodedKeySpec(encode(scalar, true))));
    try {
      agreement.doPhase(keys.generatePublic(new X509EncodedKeySpec(encode(point, false))), true);
    } catch (InvalidKeyException smallOrder) {
      return null;
    }
    return agreement.generateSecret();
  }

  /** A class of its own, so that only it fails to link where the game lacks this dependency. */
  private static final class BouncyCastle {
    static byte @Nullable [] multiply(byte[] scalar, byte[] point) {
      byte[] secret = new byte[KEY_LENGTH];
      return X25519.calculateAgreement(scalar, 0, point, 0, secret, 0) ? secret : null;
    }
  }
}
