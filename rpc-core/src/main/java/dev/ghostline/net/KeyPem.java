package dev.ghostline.net;

import static dev.ghostline.internal.io.Pem.PRIVATE;
import static dev.ghostline.internal.io.Pem.PUBLIC;

import dev.ghostline.internal.io.Pem;
import dev.ghostline.internal.platform.Curve25519;
import dev.ghostline.internal.platform.JvmOnly;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.interfaces.XECPrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * X25519 keys as text (RFC 7468 and RFC 8410). Bad text throws an {@link IllegalArgumentException}
 * whose message is a clause that says why, and never quotes the key.
 */
final class KeyPem {
  private static final String MAKE_ONE = "; make a key with: openssl genpkey -algorithm X25519";

  // The others are tried only to tell the user what they have instead.
  private static final List<String> ALGORITHMS =
      List.of("X25519", "Ed25519", "X448", "Ed448", "EC", "RSA", "DSA");

  private KeyPem() {}

  static String encodePrivate(byte[] privateKey) {
    byte[] der = Curve25519.encode(privateKey, true);
    return String.join(
        "\n",
        Pem.beginLine(PRIVATE),
        Base64.getEncoder().encodeToString(der),
        Pem.endLine(PRIVATE),
        "");
  }

  static byte[] decodePrivate(String text) {
    List<String> labels = Pem.labels(text);
    if (labels.contains(PRIVATE)) {
      return decode(text, PRIVATE);
    }
    if (labels.contains("ENCRYPTED " + PRIVATE)) {
      throw new IllegalArgumentException(
          "it is encrypted; decrypt it with: openssl pkey -in FILE -out PLAIN");
    }
    if (labels.contains(PUBLIC)) {
      throw new IllegalArgumentException("it is a public key, and a server needs the private one");
    }
    throw new IllegalArgumentException(Pem.mismatch(text, PRIVATE) + MAKE_ONE);
  }

  static byte[] decodePublic(String text) {
    List<String> labels = Pem.labels(text);
    if (labels.contains(PUBLIC)) {
      return decode(text, PUBLIC);
    }
    if (labels.stream().anyMatch(label -> label.endsWith(PRIVATE))) {
      throw new IllegalArgumentException(
          "it is a private key, which must stay on the server; get its public half with: openssl"
              + " pkey -in FILE -pubout");
    }
    if (!labels.isEmpty()) {
      throw new IllegalArgumentException(Pem.mismatch(text, PUBLIC));
    }
    byte[] key = Pem.base64(text, "it is neither base64 nor PEM");
    if (key.length != Curve25519.KEY_LENGTH) {
      throw new IllegalArgumentException(
          key.length == 0 ? "it is empty" : "it has " + key.length + " bytes, not 32");
    }
    return key;
  }

  private static byte[] decode(String text, String label) {
    List<byte[]> blocks = Pem.blocks(text, label);
    if (blocks.size() > 1) {
      throw new IllegalArgumentException("it holds more than one " + label + "; keep one");
    }
    // The usual form needs no parser, which a platform without X25519 would lack.
    byte[] der = blocks.get(0);
    if (Arrays.equals(der, Curve25519.encode(tailOf(der), label.equals(PRIVATE)))) {
      return tailOf(der);
    }
    for (String algorithm : ALGORITHMS) {
      Key key = tryDecode(der, label, algorithm);
      if (key != null && algorithm.equals("X25519")) {
        return bytesOf(key);
      }
      if (key != null) {
        throw new IllegalArgumentException(
            "its algorithm is " + algorithm + ", not X25519" + MAKE_ONE);
      }
    }
    throw new IllegalArgumentException("it is truncated or damaged, or no X25519 key");
  }

  private static byte[] tailOf(byte[] der) {
    return der.length < Curve25519.KEY_LENGTH
        ? new byte[Curve25519.KEY_LENGTH]
        : Arrays.copyOfRange(der, der.length - Curve25519.KEY_LENGTH, der.length);
  }

  /** A platform that has parsed an X25519 key has the classes for one. */
  @JvmOnly
  private static byte[] bytesOf(Key key) {
    return key instanceof XECPrivateKey secret
        ? secret.getScalar().orElseThrow()
        : tailOf(key.getEncoded());
  }

  private static @Nullable Key tryDecode(byte[] der, String label, String algorithm) {
    try {
      KeyFactory keys = KeyFactory.getInstance(algorithm);
      return label.equals(PRIVATE)
          ? keys.generatePrivate(new PKCS8EncodedKeySpec(der))
          : keys.generatePublic(new X509EncodedKeySpec(der));
    } catch (GeneralSecurityException | RuntimeException notThisAlgorithm) {
      // Some of the JDK's parsers throw unchecked exceptions on damaged input.
      return null;
    }
  }
}
