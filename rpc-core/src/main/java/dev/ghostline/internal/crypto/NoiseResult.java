package dev.ghostline.internal.crypto;

/** What one side knows after a handshake. Immutable; any thread. Each method returns a copy. */
public final class NoiseResult {
  private final byte[] sendKey;
  private final byte[] receiveKey;
  private final byte[] payload;
  private final byte[] remoteStaticKey;
  private final byte[] handshakeHash;

  NoiseResult(
      byte[] sendKey,
      byte[] receiveKey,
      byte[] payload,
      byte[] remoteStaticKey,
      byte[] handshakeHash) {
    this.sendKey = sendKey;
    this.receiveKey = receiveKey;
    this.payload = payload;
    this.remoteStaticKey = remoteStaticKey;
    this.handshakeHash = handshakeHash;
  }

  /** The key that seals this side's packets. */
  public byte[] sendKey() {
    return sendKey.clone();
  }

  /** The key that opens the peer's packets. */
  public byte[] receiveKey() {
    return receiveKey.clone();
  }

  /** The payload of the peer's handshake message. The initiator's is readable and replayable. */
  public byte[] payload() {
    return payload.clone();
  }

  /** The responder's public key; empty on the responder, since an initiator has none. */
  public byte[] remoteStaticKey() {
    return remoteStaticKey.clone();
  }

  /** The hash of the whole handshake, the same on both sides. */
  public byte[] handshakeHash() {
    return handshakeHash.clone();
  }
}
