package dev.ghostline.internal.crypto;

import static dev.ghostline.internal.platform.Curve25519.KEY_LENGTH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The client's side of one handshake. One thread at a time. */
public final class NoiseInitiator {
  private final SymmetricState state;
  private final X25519Key ephemeral;
  private boolean sent;

  /** The ephemeral key must serve this handshake alone. */
  public NoiseInitiator(byte[] prologue, X25519Key ephemeral) {
    this.state = new SymmetricState(prologue);
    this.ephemeral = ephemeral;
  }

  /** Writes the first message, whose payload anyone can read. Call once, and resend the result. */
  public byte[] firstMessage(byte[] payload) {
    if (sent) {
      throw new IllegalStateException("The first message was written already");
    }
    SymmetricState.checkPayload(payload, KEY_LENGTH);
    sent = true;
    byte[] publicKey = ephemeral.publicKey();
    state.mixHash(publicKey);
    return SymmetricState.concat(publicKey, state.encryptAndHash(payload));
  }

  /**
   * Reads the reply, or returns null if it is not a valid one. Nothing here changes either way, so
   * a forged reply does not spoil the real one. Anyone who saw the first message can write a valid
   * reply under a key of their own: only {@link NoiseResult#remoteStaticKey()} tells who did.
   */
  public @Nullable NoiseResult readSecondMessage(byte[] message) {
    if (!sent) {
      throw new IllegalStateException("The first message was not written yet");
    }
    if (message.length < NoiseResponder.OVERHEAD || message.length > SymmetricState.MAX_MESSAGE) {
      return null;
    }
    SymmetricState attempt = new SymmetricState(state);
    byte[] remoteEphemeral = Arrays.copyOf(message, KEY_LENGTH);
    attempt.mixHash(remoteEphemeral);
    if (!attempt.mixAgreement(ephemeral, remoteEphemeral)) {
      return null;
    }
    int payloadStart = 2 * KEY_LENGTH + AesGcmCipher.TAG_LENGTH;
    byte[] remoteStatic =
        attempt.decryptAndHash(Arrays.copyOfRange(message, KEY_LENGTH, payloadStart));
    if (remoteStatic == null || !attempt.mixAgreement(ephemeral, remoteStatic)) {
      return null;
    }
    byte[] payload =
        attempt.decryptAndHash(Arrays.copyOfRange(message, payloadStart, message.length));
    return payload == null ? null : attempt.split(/* initiator= */ true, payload, remoteStatic);
  }
}
