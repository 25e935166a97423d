package dev.ghostline.archive.internal.replay.record;

import org.jspecify.annotations.Nullable;

/**
 * One frame as the game thread took it down: copied and not compressed, for another thread or a
 * later moment to read. It never leaves the process, so its layout is free to change.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written to.
public record Tape(long micros, long tickMicros, byte[] bytes) {
  /** The kinds of its entries. */
  enum Entry {
    SLOTS,
    BYTES,
    ELEMENTS,
    EDITS,
    HIDDEN,
    PART,
    STANDING,
    VALUES_TIME,
    CALL,
    END,
    LEVEL,
    FOLLOWED,
    MARK,
    SIGHT,
    RESTRICTED,
    ADMITTED
  }

  /** Takes tapes, on the game thread. */
  public interface Deck {
    void accept(Tape tape);

    /** No more will come. The cause is null if the recording is whole. */
    void onEnd(@Nullable Throwable cause);
  }

  /** About what it takes of the heap. */
  public long weightBytes() {
    return bytes.length + 96L;
  }
}
