package dev.ghostline.internal.store;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** A set of ranges of indexes, each with its start and without its end. */
public final class Ranges {
  /** Each is its start in the high half, so that sorting orders them. */
  private final LongArrayList packed = new LongArrayList(0);

  private int sizeWhenMerged;

  public void add(int from, int to) {
    int last = packed.size() - 1;
    if (last >= 0 && from >= from(last) && from <= to(last)) {
      packed.set(last, pack(from(last), Math.max(to, to(last))));
    } else {
      packed.add(pack(from, to));
      // So that writing to the same few places for ever takes no more memory.
      if (packed.size() > 2 * sizeWhenMerged + 64) {
        merge();
      }
    }
  }

  /** Sorts them, and joins those that touch. */
  public void merge() {
    long[] all = packed.elements();
    Arrays.sort(all, 0, packed.size());
    int kept = 0;
    for (int i = 0; i < packed.size(); i++) {
      if (kept > 0 && from(i) <= to(kept - 1)) {
        all[kept - 1] = pack(from(kept - 1), Math.max(to(i), to(kept - 1)));
      } else {
        all[kept++] = all[i];
      }
    }
    packed.size(kept);
    sizeWhenMerged = kept;
  }

  public int size() {
    return packed.size();
  }

  public int from(int index) {
    return (int) (packed.getLong(index) >>> Integer.SIZE);
  }

  public int to(int index) {
    return (int) packed.getLong(index);
  }

  public void clear() {
    packed.clear();
    packed.trim(64);
    sizeWhenMerged = 0;
  }

  private static long pack(int from, int to) {
    return (long) from << Integer.SIZE | to;
  }
}
