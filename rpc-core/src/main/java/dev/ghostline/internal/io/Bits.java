package dev.ghostline.internal.io;

/** Arithmetic that the reader, the writer and the codecs must agree on. */
public final class Bits {
  /** The most bits that one unaligned word holds at any bit offset. */
  public static final int WORD_BITS = 56;

  private Bits() {}

  public static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  public static long unzigzag(long value) {
    return (value >>> 1) ^ -(value & 1);
  }

  /** How many bits an unsigned value needs; none for zero. */
  public static int width(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  public static long mask(int width) {
    return width == Long.SIZE ? -1L : (1L << width) - 1;
  }

  public static int bytes(int bits) {
    return (bits + 7) >>> 3;
  }

  /** The bits that {@link BitWriter#writeVar} takes. */
  public static int varSize(long value) {
    return 8 * Math.max(1, (width(value) + 6) / 7);
  }

  /** The bits that {@link BitWriter#writeSmall} takes. */
  public static int smallSize(long value) {
    return 2 * width(value + 1) - 1;
  }

  /** The bits that say which of some alternatives follows. */
  public static int choiceWidth(int alternatives) {
    return Math.max(1, width(Math.max(0, alternatives - 1)));
  }
}
