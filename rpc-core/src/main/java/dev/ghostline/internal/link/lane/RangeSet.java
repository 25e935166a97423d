package dev.ghostline.internal.link.lane;

import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Disjoint ranges of stream offsets in order, the first of which starts at zero and may be empty.
 */
final class RangeSet {
  /** Starts and ends, alternating. */
  private final LongArrayList bounds = LongArrayList.of(0, 0);

  /** Everything below this offset is in the set. */
  long prefix() {
    return bounds.getLong(1);
  }

  /** Adds {@code start..end}, unless that would make more than {@code maxRanges} ranges. */
  boolean add(long start, long end, int maxRanges) {
    int last = bounds.size();
    while (bounds.getLong(last - 2) > end) {
      last -= 2;
    }
    int first = last;
    while (first > 0 && bounds.getLong(first - 1) >= start) {
      first -= 2;
    }
    if (first == last) {
      if (bounds.size() / 2 >= maxRanges) {
        return false;
      }
      bounds.add(first, end);
      bounds.add(first, start);
      return true;
    }
    bounds.set(first, Math.min(start, bounds.getLong(first)));
    bounds.set(first + 1, Math.max(end, bounds.getLong(last - 1)));
    bounds.removeElements(first + 2, last);
    return true;
  }
}
