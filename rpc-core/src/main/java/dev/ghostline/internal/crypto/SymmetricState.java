package dev.ghostline.internal.crypto;

import dev.ghostline.internal.platform.Sha256;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The chaining key and transcript hash of a handshake (Noise, section 5.2). Its arrays are replaced
 * and never written to, so a copy may share them.
 */
final class SymmetricState {
  static final int MAX_MESSAGE = 65_535;

  private static final String PROTOCOL = "Noise_NX_25519_AESGCM_SHA256";
  private static final int HASH_LENGTH = 32;

  private byte[] chainingKey;
  private byte[] hash;
  private @Nullable AesGcmCipher cipher;
  private long nonce;

  SymmetricState(byte[] prologue) {
    hash = Arrays.copyOf(PROTOCOL.getBytes(StandardCharsets.US_ASCII), HASH_LENGTH);
    chainingKey = hash;
    mixHash(prologue);
  }

  /** A copy to try a message on, which a failure may spoil. */
  SymmetricState(SymmetricState original) {
    chainingKey = original.chainingKey;
    hash = original.hash;
    cipher = original.cipher;
    nonce = original.nonce;
  }

  static byte[] concat(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  static void checkPayload(byte[] payload, int overhead) {
    if (payload.length > MAX_MESSAGE - overhead) {
      throw new IllegalArgumentException(
          "A payload of " + payload.length + " bytes does not fit a Noise message");
    }
  }

  void mixHash(byte[] data) {
    hash = Sha256.digest(concat(hash, data));
  }

  /** {@code MixKey(DH(local, remote))}; false if the remote key has small order. */
  boolean mixAgreement(X25519Key local, byte[] remote) {
    byte[] secret = local.agree(remote);
    if (secret == null) {
      return false;
    }
    byte[][] outputs = hkdf(secret);
    chainingKey = outputs[0];
    cipher = new AesGcmCipher(outputs[1]);
    nonce = 0;
    return true;
  }

  // The hash is the associated data, so it takes the place of a packet's header.
  byte[] encryptAndHash(byte[] plaintext) {
    byte[] ciphertext = plaintext;
    if (cipher != null) {
      byte[] packet = concat(hash, plaintext);
      byte[] sealed = new byte[packet.length + AesGcmCipher.TAG_LENGTH];
      int length = cipher.seal(nonce++, packet, HASH_LENGTH, packet.length, sealed);
      ciphertext = Arrays.copyOfRange(sealed, HASH_LENGTH, length);
    }
    mixHash(ciphertext);
    return ciphertext;
  }

  /** Null if the ciphertext is not authentic. */
  byte @Nullable [] decryptAndHash(byte[] ciphertext) {
    byte[] plaintext = ciphertext;
    if (cipher != null) {
      byte[] sealed = concat(hash, ciphertext);
      byte[] opened = new byte[ciphertext.length];
      int length = cipher.open(nonce, sealed, HASH_LENGTH, sealed.length, opened);
      if (length < 0) {
        return null;
      }
      nonce++;
      plaintext = Arrays.copyOf(opened, length);
    }
    mixHash(ciphertext);
    return plaintext;
  }

  NoiseResult split(boolean initiator, byte[] peerPayload, byte[] remoteStaticKey) {
    byte[][] keys = hkdf(new byte[0]);
    return new NoiseResult(
        keys[initiator ? 0 : 1], keys[initiator ? 1 : 0], peerPayload, remoteStaticKey, hash);
  }

  private byte[][] hkdf(byte[] inputKeyMaterial) {
    UnaryOperator<byte[]> hmac = Sha256.hmac(Sha256.hmac(chainingKey).apply(inputKeyMaterial));
    byte[] first = hmac.apply(new byte[] {1});
    return new byte[][] {first, hmac.apply(concat(first, new byte[] {2}))};
  }
}
