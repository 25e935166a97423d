package dev.ghostline.archive.internal.replay.stream;

/** The way to one client, on an extra lane. */
public interface Line {
  /** What a client can be getting at once, each as the bytes of a replay. */
  enum Stream {
    /** One with no frames, whose head has the description that the others leave out. */
    SCHEMA,
    CLIP,
    LIVE
  }

  /** A first piece ends the earlier stream of its kind. */
  void send(Stream stream, boolean first, boolean last, byte[] piece);

  /** Whether the game has destroyed its actor, as one may that clears its world for a round. */
  boolean isBroken();

  /** Leaves it to a later buffer. What has been sent still arrives. */
  void release();
}
