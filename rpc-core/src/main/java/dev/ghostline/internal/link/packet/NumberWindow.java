package dev.ghostline.internal.link.packet;

/** Remembers which of the last {@link #SIZE} packet numbers were seen. */
public final class NumberWindow {
  public static final int SIZE = 1024;

  private final long[] bits = new long[SIZE / Long.SIZE];
  private long highest = -1;

  public long highest() {
    return highest;
  }

  public boolean isTooOld(long number) {
    return number < 0 || number <= highest - SIZE;
  }

  public boolean contains(long number) {
    return number <= highest && !isTooOld(number) && (bits[word(number)] & 1L << number) != 0;
  }

  public void add(long number) {
    if (isTooOld(number)) {
      return;
    }
    for (long skipped = Math.max(highest + 1, number - SIZE + 1); skipped < number; skipped++) {
      bits[word(skipped)] &= ~(1L << skipped);
    }
    highest = Math.max(highest, number);
    bits[word(number)] |= 1L << number;
  }

  private int word(long number) {
    return (int) (number >>> 6) & bits.length - 1;
  }
}
