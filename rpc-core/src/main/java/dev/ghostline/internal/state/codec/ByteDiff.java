package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.platform.Words;
import dev.ghostline.internal.store.Ranges;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Finds the splices that turn one array of bytes into another, in linear time. Each is three
 * numbers: the bytes kept since the last splice, those removed, and those added.
 */
public final class ByteDiff {
  /** So many equal bytes show that the arrays are in step again, and pay for another splice. */
  private static final int MATCH_BYTES = Long.BYTES;

  /** How far one edit is looked past. A number of variable length grows by less than this. */
  private static final int REACH_BYTES = 12;

  private final IntArrayList splices = new IntArrayList(3);
  private final byte[] from;
  private final byte[] to;

  /** How far each has been compared, and where the last splice ended in {@link #to}. */
  private int fromAt;

  private int toAt;
  private int splicedTo;

  private ByteDiff(byte[] from, byte[] to) {
    this.from = from;
    this.to = to;
  }

  public static IntArrayList between(byte[] from, byte[] to) {
    ByteDiff diff = new ByteDiff(from, to);
    while (diff.skipEqual(to.length)) {
      diff.spliceToNextMatch();
    }
    return diff.splices;
  }

  /** The same for arrays of one length, which differ only within these sorted ranges. */
  static IntArrayList within(byte[] from, byte[] to, Ranges ranges) {
    ByteDiff diff = new ByteDiff(from, to);
    for (int i = 0; i < ranges.size(); i++) {
      diff.fromAt = ranges.from(i);
      diff.toAt = ranges.from(i);
      while (diff.skipEqual(ranges.to(i))) {
        int last = diff.toAt;
        for (int at = last; at < ranges.to(i) && at - last <= MATCH_BYTES / 2; at++) {
          last = from[at] == to[at] ? last : at;
        }
        diff.splice(last + 1 - diff.toAt, last + 1 - diff.toAt);
      }
    }
    return diff.splices;
  }

  /** Moves to the next difference before an index of {@link #to}; false if there is none. */
  private boolean skipEqual(int end) {
    while (toAt + MATCH_BYTES <= end && matches(0, 0)) {
      fromAt += MATCH_BYTES;
      toAt += MATCH_BYTES;
    }
    while (toAt < end && fromAt < from.length && from[fromAt] == to[toAt]) {
      fromAt++;
      toAt++;
    }
    return toAt < end || (from.length - fromAt != to.length - toAt);
  }

  private void spliceToNextMatch() {
    // An overwrite is the commonest edit, and the only kind that later ones can be merged with.
    int growth = (to.length - toAt) - (from.length - fromAt);
    for (int length = 1; length <= REACH_BYTES && growth == 0; length++) {
      if (matches(length, length)) {
        splice(length, length);
        return;
      }
    }
    for (int sum = 1; sum <= 2 * REACH_BYTES; sum++) {
      for (int removed = Math.max(0, sum - REACH_BYTES);
          removed <= Math.min(sum, REACH_BYTES);
          removed++) {
        if (matches(removed, sum - removed)) {
          splice(removed, sum - removed);
          return;
        }
      }
    }
    // A long edit: either it kept its length, or it is the one by which the arrays differ in
    // theirs.
    int most = Math.min(from.length - fromAt, to.length - toAt);
    for (int length = 0; length + MATCH_BYTES <= most; length++) {
      if (matches(length, length)) {
        splice(length, length);
        return;
      }
      if (growth != 0 && matches(length + Math.max(0, -growth), length + Math.max(0, growth))) {
        splice(length + Math.max(0, -growth), length + Math.max(0, growth));
        return;
      }
    }
    int back = 0;
    while (back < most && from[from.length - 1 - back] == to[to.length - 1 - back]) {
      back++;
    }
    splice(from.length - fromAt - back, to.length - toAt - back);
  }

  private boolean matches(int removed, int added) {
    return fromAt + removed + MATCH_BYTES <= from.length
        && toAt + added + MATCH_BYTES <= to.length
        && Words.get(from, fromAt + removed) == Words.get(to, toAt + added);
  }

  private void splice(int removed, int added) {
    splices.add(toAt - splicedTo);
    splices.add(removed);
    splices.add(added);
    fromAt += removed;
    toAt += added;
    splicedTo = toAt;
  }
}
