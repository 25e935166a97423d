package dev.ghostline.internal.crypto;

import static dev.ghostline.internal.platform.Curve25519.KEY_LENGTH;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The server's side of a handshake, which is a single step. Any thread. */
public final class NoiseResponder {
  /** What the second message adds to its payload: two keys and two tags. */
  public static final int OVERHEAD = 2 * (KEY_LENGTH + AesGcmCipher.TAG_LENGTH);

  private NoiseResponder() {}

  /** The second message and its outcome. Immutable; any thread. */
  public static final class Reply {
    private final byte[] message;
    private final NoiseResult result;

    private Reply(byte[] message, NoiseResult result) {
      this.message = message;
      this.result = result;
    }

    /** A copy of the message for the initiator. */
    public byte[] message() {
      return message.clone();
    }

    /** The keys, and the initiator's payload. */
    public NoiseResult result() {
      return result;
    }
  }

  /**
   * Answers a first message, or returns null if its length is wrong or its key has small order. The
   * ephemeral key must serve this handshake alone.
   */
  public static @Nullable Reply respond(
      byte[] prologue,
      X25519Key staticKey,
      X25519Key ephemeral,
      byte[] firstMessage,
      byte[] payload) {
    SymmetricState.checkPayload(payload, OVERHEAD);
    if (firstMessage.length < KEY_LENGTH || firstMessage.length > SymmetricState.MAX_MESSAGE) {
      return null;
    }
    SymmetricState state = new SymmetricState(prologue);
    byte[] remoteEphemeral = Arrays.copyOf(firstMessage, KEY_LENGTH);
    byte[] remotePayload = Arrays.copyOfRange(firstMessage, KEY_LENGTH, firstMessage.length);
    state.mixHash(remoteEphemeral);
    // With no key yet, DecryptAndHash only hashes.
    state.mixHash(remotePayload);

    ByteBuffer message = ByteBuffer.allocate(OVERHEAD + payload.length).put(ephemeral.publicKey());
    state.mixHash(ephemeral.publicKey());
    if (!state.mixAgreement(ephemeral, remoteEphemeral)) {
      return null;
    }
    message.put(state.encryptAndHash(staticKey.publicKey()));
    if (!state.mixAgreement(staticKey, remoteEphemeral)) {
      return null;
    }
    message.put(state.encryptAndHash(payload));
    return new Reply(
        message.array(), state.split(/* initiator= */ false, remotePayload, new byte[0]));
  }
}
