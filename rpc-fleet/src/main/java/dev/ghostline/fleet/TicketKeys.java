package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.nimbusds.jose.jwk.Curve;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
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
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The P-256 keys of tickets. The lobby service has the private one; servers get only the public
 * one, and so cannot forge tickets. Any thread.
 */
public final class TicketKeys {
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
    return load(
            file,
            "PRIVATE KEY",
            (factory, bytes) -> factory.generatePrivate(new PKCS8EncodedKeySpec(bytes)))
        .get(0);
  }

  /**
   * Reads what {@code openssl pkey -pubout} writes. While keys change, the file may hold several.
   *
   * @throws UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if it holds no such key
   */
  public static List<PublicKey> loadPublic(Path file) {
    return load(
        file,
        "PUBLIC KEY",
        (factory, bytes) -> factory.generatePublic(new X509EncodedKeySpec(bytes)));
  }

  private interface Decoder<K> {
    K decode(KeyFactory factory, byte[] bytes) throws GeneralSecurityException;
  }

  private static <K> List<K> load(Path file, String label, Decoder<K> decoder) {
    List<K> keys = new ArrayList<>();
    try {
      Matcher block =
          Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
              .matcher(Files.readString(file, ISO_8859_1));
      while (block.find()) {
        K key =
            decoder.decode(
                KeyFactory.getInstance("EC"), Base64.getMimeDecoder().decode(block.group(1)));
        checkCurve(key);
        keys.add(key);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the ticket key " + file + ": " + e, e);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IllegalArgumentException(file + " holds a key that is damaged or not P-256", e);
    }
    if (keys.isEmpty()) {
      throw new IllegalArgumentException(file + " has no line -----BEGIN " + label + "-----");
    }
    return List.copyOf(keys);
  }

  static void checkCurve(Object key) {
    if (!(key instanceof ECKey ec
        && Curve.P_256.equals(Curve.forECParameterSpec(ec.getParams())))) {
      throw new IllegalArgumentException("A ticket key must be on the curve P-256");
    }
  }
}
