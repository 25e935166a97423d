package dev.ghostline.internal.store;

import dev.ghostline.internal.util.Listeners;

/** The contents of a {@code NetBytes}, and the ranges that were written since the last capture. */
public final class ByteStore extends Store {
  /** Hears, on a client, of a range that changed. */
  public interface Watcher {
    void onChange(int from, int to);
  }

  public final Ranges written = new Ranges();
  public final Listeners<Watcher> watchers = new Listeners<>();

  /** On a client, the server's length replaces the constructor's. */
  public byte[] bytes;

  ByteStore(int length) {
    bytes = new byte[length];
  }

  /** Notes a range that the game has written. */
  public void onWritten(int from, int to) {
    onEdit();
    if (isRecorded()) {
      written.add(from, to);
    }
  }

  @Override
  void forgetEdits() {
    written.clear();
  }
}
