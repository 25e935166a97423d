package dev.ghostline.internal.state.capture;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Up to 64 rows, so that a set of them is one {@code long} with a bit for each place. */
public final class Block {
  public final int number;

  /** The rows that changed in the tick {@link #changedTick}, the last in which any did. */
  private long changed;

  private long changedTick;

  /** The rows that have more than one version. The others have been at rest for a while. */
  long moving;

  /** The places that a new row may take, and the key under which such rows come here. */
  long free = -1L;

  final long regionKey;
  final long[] versionTicks = new long[Long.SIZE];
  final @Nullable Row[] rows = new Row[Long.SIZE];

  Block(int number, long regionKey) {
    this.number = number;
    this.regionKey = regionKey;
  }

  public Row row(int place) {
    return requireNonNull(rows[place]);
  }

  public long versionTick(int place) {
    return versionTicks[place];
  }

  public long changedIn(long tick) {
    return tick == changedTick ? changed : 0;
  }

  public long resting() {
    return ~moving;
  }

  /** Those of some rows that have changed after a tick. */
  public long changedAfter(long tick, long among) {
    if (changedTick <= tick) {
      return 0;
    }
    long found = among & changed;
    for (long left = among & ~changed; left != 0; left &= left - 1) {
      found |= versionTicks[Long.numberOfTrailingZeros(left)] > tick ? left & -left : 0;
    }
    return found;
  }

  void onChanged(int place, long tick) {
    changed = changedIn(tick) | 1L << place;
    changedTick = tick;
    versionTicks[place] = tick;
  }
}
