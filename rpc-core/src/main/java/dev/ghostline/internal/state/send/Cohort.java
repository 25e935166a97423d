package dev.ghostline.internal.state.send;

import org.jspecify.annotations.Nullable;

/**
 * The updates of one block's rows from one pair of baselines. Each is encoded at most once a tick,
 * and its bits are copied to every viewer that has that row at those two ticks.
 */
final class Cohort {
  long baseTick;
  long olderTick;

  /** The rows that have been tried, and those of them that were not encoded from both baselines. */
  long tried;

  long baseOnly;
  long neither;
  long tooLarge;

  /** Where each row's bits start in the cache's buffer, and then where they end. */
  final int[] spans = new int[2 * Long.SIZE];

  /** The rows that were encoded first, in one go. Their bits lie side by side. */
  long firstRows;

  int largestBits;
  int totalBits;

  /** The next of the same block. */
  @Nullable Cohort next;

  int bitsOf(int place) {
    return spans[2 * place + 1] - spans[2 * place];
  }

  /** Goes by the mean, which spares a loop over the rows. */
  int estimateBits(long rows) {
    return totalBits * Long.bitCount(rows) / Long.bitCount(tried & ~tooLarge);
  }

  /** The first of some rows that fit together, if each takes {@code extraBits} more. */
  long fitting(long rows, int roomBits, int extraBits) {
    int count = Long.bitCount(rows);
    if (Math.min(totalBits, count * largestBits) + count * extraBits <= roomBits) {
      return rows;
    }
    long left = rows;
    for (int room = roomBits; left != 0; left &= left - 1) {
      room -= bitsOf(Long.numberOfTrailingZeros(left)) + extraBits;
      if (room < 0) {
        break;
      }
    }
    return rows & ~left;
  }

  long largerThan(int bits, long rows) {
    long found = rows & tooLarge;
    for (long left = largestBits > bits ? rows & ~tooLarge : 0; left != 0; left &= left - 1) {
      found |= bitsOf(Long.numberOfTrailingZeros(left)) > bits ? left & -left : 0;
    }
    return found;
  }
}
