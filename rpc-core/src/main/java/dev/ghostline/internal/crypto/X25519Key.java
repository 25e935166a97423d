package dev.ghostline.internal.crypto;

import dev.ghostline.internal.platform.Curve25519;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/** A key pair. Immutable; any thread. */
public final class X25519Key {
  private final byte[] privateKey;
  private final byte[] publicKey;

  private X25519Key(byte[] privateKey) {
    this.privateKey = privateKey;
    this.publicKey = Curve25519.publicKey(privateKey);
  }

  /** Makes a new pair. */
  public static X25519Key generate(SecureRandom random) {
    byte[] privateKey = new byte[Curve25519.KEY_LENGTH];
    random.nextBytes(privateKey);
    return new X25519Key(privateKey);
  }

  /** The pair that belongs to these 32 bytes. */
  public static X25519Key fromPrivate(byte[] privateKey) {
    return new X25519Key(Curve25519.copyOfKey(privateKey));
  }

  /** A copy of the public half. */
  public byte[] publicKey() {
    return publicKey.clone();
  }

  /** A copy of the secret half. */
  public byte[] privateKey() {
    return privateKey.clone();
  }

  byte @Nullable [] agree(byte[] peerKey) {
    return Curve25519.agree(privateKey, peerKey);
  }
}
