package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;

/** A client's copy of what a {@link Journal} holds. */
public abstract class JournalCopy {
  /** 0 while it holds nothing of the server's. */
  private long revision;

  JournalCopy() {}

  abstract void readWhole(BitReader in, int mostBytes);

  /** Reads the edits of one batch, and makes them if {@code isNew}. */
  abstract void readBatch(BitReader in, boolean isNew, int mostBytes);

  /** Comes before each update. */
  abstract void begin();

  /** Comes after it, and returns whether the value has changed. */
  abstract boolean finish(int mostBytes);

  /** Reads an update, and returns whether it changed the value. */
  public final boolean read(BitReader in, int mostBytes) {
    long newest = in.readCounter();
    begin();
    if (in.readBit()) {
      readWhole(in, mostBytes);
    } else {
      MalformedException.check(revision > 0, "edits came for a value that was never sent");
      while (in.readBit()) {
        readBatch(in, newest - in.readSmall() > revision, mostBytes);
      }
    }
    revision = newest;
    return finish(mostBytes);
  }
}
