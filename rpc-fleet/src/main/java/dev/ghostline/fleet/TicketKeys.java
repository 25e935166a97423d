package dev.ghostline.fleet;

import com.nimbusds.jose.jwk.Curve;
import dev.ghostline.internal.io.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The P-256 keys of tickets. The lobby service has the private one; servers get only the public
 * one, and so cannot forge tickets. Any thread.
 */
public final class TicketKeys {
  private static final Logger LOG = LoggerFactory.getLogger(TicketKeys.class);

  private TicketKeys() {}

  /** Makes a new pair, as for a test. */
  public static KeyPair generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(Curve.P_256.toECParameterSpec());
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK has no P-256", e);
    }
  }

  /**
   * Reads what {@code openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256} writes.
   *
   * @throws UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if it holds no such key
   */
  public static PrivateKey loadPrivate(Path file) {
    List<PrivateKey> keys =
        load(
            file,
            Pem.PRIVATE,
            (factory, bytes) -> factory.generatePrivate(new PKCS8EncodedKeySpec(bytes)));
    if (keys.size() > 1) {
      LOG.warn("{} holds {} private keys, and only the first signs tickets", file, keys.size());
    }
    return keys.get(0);
  }

  /**
   * Reads what {@code openssl pkey -pubout} writes. While keys change, the file may hold several.
   *
   * @throws UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if it holds no such key, or any of them is damaged
   */
  public static List<PublicKey> loadPublic(Path file) {
    return load(
        file,
        Pem.PUBLIC,
        (factory, bytes) -> factory.generatePublic(new X509EncodedKeySpec(bytes)));
  }

  private interface Decoder<K> {
    K decode(KeyFactory factory, byte[] bytes) throws GeneralSecurityException;
  }

  private static <K> List<K> load(Path file, String label, Decoder<K> decoder) {
    try {
      String text = Pem.read(file);
      List<byte[]> blocks = Pem.allBlocks(text, label);
      if (blocks.isEmpty()) {
        throw new IllegalArgumentException(Pem.mismatch(text, label) + cureFor(text, label));
      }
      List<K> keys = new ArrayList<>();
      for (byte[] block : blocks) {
        keys.add(decode(block, decoder, "key " + (keys.size() + 1) + " of " + blocks.size()));
      }
      Pem.labels(text).stream()
          .filter(other -> !other.equals(label))
          .distinct()
          .forEach(other -> LOG.warn("Ignoring the {} in {}: it is no {}", other, file, label));
      return List.copyOf(keys);
    } catch (IOException e) {
      throw Pem.failure("Cannot read the ticket key " + file, e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot use " + file + " as a ticket key: " + e.getMessage(), e);
    }
  }

  private static String cureFor(String text, String wanted) {
    if (Pem.labels(text).stream().noneMatch(label -> label.endsWith(Pem.PRIVATE))) {
      return "";
    }
    return wanted.equals(Pem.PUBLIC)
        ? "; get its public half with: openssl pkey -in FILE -pubout"
        : "; convert it with: openssl pkey -in FILE -out PLAIN";
  }

  private static <K> K decode(byte[] block, Decoder<K> decoder, String which) {
    try {
      K key = decoder.decode(KeyFactory.getInstance("EC"), block);
      checkCurve(key);
      return key;
    } catch (GeneralSecurityException | RuntimeException e) {
      // Some of the JDK's parsers throw unchecked exceptions on damaged input.
      throw new IllegalArgumentException(which + " is damaged or not P-256", e);
    }
  }

  static void checkCurve(Object key) {
    if (!(key instanceof ECKey ec
        && Curve.P_256.equals(Curve.forECParameterSpec(ec.getParams())))) {
      throw new IllegalArgumentException("A ticket key must be on the curve P-256");
    }
  }
}
