package dev.ghostline.net;

import dev.ghostline.internal.io.Pem;
import dev.ghostline.internal.platform.Curve25519;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The public half of a {@link ServerKey}, which clients pin. No secret. Immutable; any thread. */
public final class ServerIdentity {
  private final byte[] publicKey;

  private ServerIdentity(byte[] publicKey) {
    this.publicKey = publicKey;
  }

  /** The identity with this X25519 public key of 32 bytes. */
  public static ServerIdentity of(byte[] publicKey) {
    return new ServerIdentity(Curve25519.copyOfKey(publicKey));
  }

  /**
   * Reads what {@link #toString()} returns, or the PEM that {@code openssl pkey -pubout} writes.
   *
   * @throws IllegalArgumentException if the text is neither
   */
  public static ServerIdentity parse(String text) {
    try {
      return of(KeyPem.decodePublic(text));
    } catch (IllegalArgumentException e) {
      // The text is not quoted: it may be a private key that was given by mistake.
      throw new IllegalArgumentException(
          "Cannot use this text as a server identity: " + e.getMessage(), e);
    }
  }

  /**
   * Reads a file that holds either form of {@link #parse}.
   *
   * @throws java.io.UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if it holds no X25519 public key
   */
  public static ServerIdentity load(Path file) {
    try {
      return of(KeyPem.decodePublic(Pem.read(file)));
    } catch (IOException e) {
      throw Pem.failure("Cannot read the server identity " + file, e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot use " + file + " as a server identity: " + e.getMessage(), e);
    }
  }

  /** A copy of the 32 bytes. */
  public byte[] bytes() {
    return publicKey.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ServerIdentity that && Arrays.equals(publicKey, that.publicKey);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(publicKey);
  }

  /** The key in base64, 44 characters. */
  @Override
  public String toString() {
    return Base64.getEncoder().encodeToString(publicKey);
  }
}
