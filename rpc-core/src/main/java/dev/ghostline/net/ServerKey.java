package dev.ghostline.net;

import dev.ghostline.internal.io.Pem;
import dev.ghostline.internal.platform.Curve25519;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;

/**
 * The secret by which a server proves who it is. Keep it in a file, and clients can pin its {@link
 * #identity()} across restarts. The file is PKCS#8 PEM, as {@code openssl genpkey -algorithm
 * X25519} writes it. Immutable; any thread.
 */
public final class ServerKey {
  private final byte[] privateKey;
  private final ServerIdentity identity;

  private ServerKey(byte[] privateKey) {
    this.privateKey = privateKey;
    this.identity = ServerIdentity.of(Curve25519.publicKey(privateKey));
  }

  /** Makes a new key. */
  public static ServerKey generate() {
    byte[] privateKey = new byte[Curve25519.KEY_LENGTH];
    new SecureRandom().nextBytes(privateKey);
    return new ServerKey(privateKey);
  }

  /**
   * Reads a key.
   *
   * @throws java.io.UncheckedIOException if the file cannot be read
   * @throws IllegalArgumentException if it holds no unencrypted X25519 private key
   */
  public static ServerKey load(Path file) {
    try {
      return new ServerKey(KeyPem.decodePrivate(Pem.read(file)));
    } catch (IOException e) {
      throw Pem.failure("Cannot read the server key " + file, e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Cannot use " + file + " as a server key: " + e.getMessage(), e);
    }
  }

  /**
   * Reads a key as {@link #load} does, or makes and saves one if there is no such file. A bad file
   * is never replaced, and servers that start together end up with the same key.
   */
  public static ServerKey loadOrCreate(Path file) {
    if (Files.exists(file)) {
      return load(file);
    }
    ServerKey key = generate();
    try {
      KeyFiles.create(file, KeyPem.encodePrivate(key.privateKey));
      return key;
    } catch (FileAlreadyExistsException lostTheRace) {
      return load(file);
    } catch (IOException e) {
      throw Pem.failure("Cannot create the server key " + file, e);
    }
  }

  /**
   * Writes this key so that only its owner can read it, replacing any such file in one step.
   *
   * @throws java.io.UncheckedIOException if the file cannot be written
   */
  public void save(Path file) {
    try {
      KeyFiles.replace(file, KeyPem.encodePrivate(privateKey));
    } catch (IOException e) {
      throw Pem.failure("Cannot write the server key " + file, e);
    }
  }

  /** A copy of the 32 secret bytes. */
  public byte[] privateKeyBytes() {
    return privateKey.clone();
  }

  /** The public half, for clients to pin. */
  public ServerIdentity identity() {
    return identity;
  }

  /** Shows the identity, never the secret. */
  @Override
  public String toString() {
    return "ServerKey[" + identity + "]";
  }
}
