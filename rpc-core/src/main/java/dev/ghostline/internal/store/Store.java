package dev.ghostline.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The contents of a pushed collection. On a server it notes the game's edits for one reader, the
 * property that replicates it, so that a capture costs what changed and not what is there.
 */
public abstract class Store {
  private Runnable beforeEdit = () -> {};
  private @Nullable Object reader;
  private long editCount;

  /** Sets what runs before each edit by the game. It throws where the game may not edit. */
  public final void guard(Runnable beforeEdit) {
    this.beforeEdit = beforeEdit;
  }

  /** Comes before every edit by the game, even one that turns out to change nothing. */
  public final void checkEditable() {
    beforeEdit.run();
  }

  /** How many edits it has ever had. */
  public final long editCount() {
    return editCount;
  }

  /**
   * Whether the noted edits lead on from this reader's last capture. They do not if a game has put
   * one collection in two properties.
   */
  public final boolean wasLastReadBy(Object reader) {
    return this.reader == reader;
  }

  /** Starts to note edits afresh, because a reader has captured the present contents. */
  public final void onReadBy(Object reader) {
    this.reader = reader;
    forgetEdits();
  }

  final boolean isRecorded() {
    return reader != null;
  }

  final void onEdit() {
    editCount++;
  }

  abstract void forgetEdits();
}
