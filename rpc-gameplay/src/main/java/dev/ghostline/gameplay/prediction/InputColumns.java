package dev.ghostline.gameplay.prediction;

import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;

/**
 * Codes a batch's older rows, one column at a time, from its newest row. A key that is held costs a
 * bit for the whole batch. A value that changes goes as first differences, or as second ones where
 * those are smaller, as for a sweeping aim or the view time. All arithmetic wraps at 64 bits.
 *
 * <pre>
 * column = 0: it never changes | 1 second:1 gamma(plain bits, 0) {gamma(zigzag(difference), plain bits)}
 * </pre>
 */
final class InputColumns {
  private final ByteBits bits;

  // What choose() found for its column.
  private boolean second;
  private int plainBits;

  InputColumns(ByteBits bits) {
    this.bits = bits;
  }

  int sizeInBits(long[] values, int rows, int width) {
    int size = 0;
    for (int column = 0; rows > 1 && column < width; column++) {
      size += 1 + choose(values, column, rows, width);
    }
    return size;
  }

  void write(ValueWriter out, long[] values, int rows, int width) {
    for (int column = 0; rows > 1 && column < width; column++) {
      boolean changes = choose(values, column, rows, width) > 0;
      bits.write(out, changes ? 1 : 0, 1);
      if (changes) {
        bits.write(out, second ? 1 : 0, 1);
        bits.writeGamma(out, plainBits, 0);
        for (int i = column + width; i < rows * width; i += width) {
          bits.writeGamma(out, residual(values, i, width, second), plainBits);
        }
      }
    }
  }

  void read(ValueReader in, long[] values, int rows, int width) {
    for (int column = 0; rows > 1 && column < width; column++) {
      boolean changes = bits.read(in, 1) == 1;
      boolean isSecond = changes && bits.read(in, 1) == 1;
      long plain = changes ? bits.readGamma(in, 0) : 0;
      if (plain < 0 || plain > Long.SIZE) {
        throw new IllegalArgumentException("A batch cannot have numbers of " + plain + " bits");
      }
      for (int i = column + width; i < rows * width; i += width) {
        long residual = changes ? bits.readGamma(in, (int) plain) : 0;
        values[i] = expected(values, i, width, isSecond) + (residual >>> 1 ^ -(residual & 1));
      }
    }
  }

  /** Finds a column's cheapest form, and returns its bits, or 0 if the column never changes. */
  private int choose(long[] values, int column, int rows, int width) {
    int best = Integer.MAX_VALUE;
    for (int order = 1; order <= 2; order++) {
      int widths = 0;
      for (int i = column + width; i < rows * width; i += width) {
        widths += ByteBits.width(residual(values, i, width, order == 2));
      }
      if (widths == 0) {
        return 0;
      }
      // None suits a rare change among zeros, and the mean width suits noise.
      for (int candidate = 0; candidate < 2; candidate++) {
        int plain = candidate * (widths / (rows - 1));
        int size = 1 + ByteBits.gammaBits(plain, 0);
        for (int i = column + width; i < rows * width; i += width) {
          size += ByteBits.gammaBits(residual(values, i, width, order == 2), plain);
        }
        if (size < best) {
          best = size;
          second = order == 2;
          plainBits = plain;
        }
      }
    }
    return best;
  }

  private static long residual(long[] values, int index, int width, boolean second) {
    long difference = values[index] - expected(values, index, width, second);
    return difference << 1 ^ difference >> (Long.SIZE - 1);
  }

  private static long expected(long[] values, int index, int width, boolean second) {
    long above = values[index - width];
    return second && index >= 2 * width ? 2 * above - values[index - 2 * width] : above;
  }
}
