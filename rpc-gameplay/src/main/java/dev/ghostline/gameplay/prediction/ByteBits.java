package dev.ghostline.gameplay.prediction;

import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;

/**
 * Fields of any width for a marshaler, which has none of its own: they travel as whole bytes, low
 * bits first. One use either writes or reads.
 */
final class ByteBits {
  private static final Quantizer BYTE = Quantizer.of(0, 255, 1);

  private long pending;
  private int pendingBits;

  void restart() {
    pending = 0;
    pendingBits = 0;
  }

  /** Writes the low bits of a value, up to 64. */
  void write(ValueWriter out, long value, int width) {
    if (width > Integer.SIZE) {
      write(out, value, Integer.SIZE);
      write(out, value >>> Integer.SIZE, width - Integer.SIZE);
      return;
    }
    pending |= (value & ((1L << width) - 1)) << pendingBits;
    for (pendingBits += width; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
      out.writeQuantized((double) (pending & 0xFF), BYTE);
      pending >>>= Byte.SIZE;
    }
  }

  /** Pads the last byte with zeros. */
  void finish(ValueWriter out) {
    write(out, 0, -pendingBits & (Byte.SIZE - 1));
  }

  long read(ValueReader in, int width) {
    if (width > Integer.SIZE) {
      return read(in, Integer.SIZE) | read(in, width - Integer.SIZE) << Integer.SIZE;
    }
    for (; pendingBits < width; pendingBits += Byte.SIZE) {
      pending |= (long) in.readQuantized(BYTE) << pendingBits;
    }
    long value = pending & ((1L << width) - 1);
    pending >>>= width;
    pendingBits -= width;
    return value;
  }

  /**
   * Writes an unsigned number in the Elias gamma style: with {@code n} its width beyond {@code
   * plainBits}, {@code n} zeros and a one, and then its bits without a top one that those imply.
   */
  void writeGamma(ValueWriter out, long value, int plainBits) {
    int extra = extraBits(value, plainBits);
    write(out, 0, extra);
    write(out, 1, 1);
    write(out, value, plainBits + Math.max(0, extra - 1));
  }

  long readGamma(ValueReader in, int plainBits) {
    int extra = 0;
    while (read(in, 1) == 0) {
      if (plainBits + ++extra > Long.SIZE) {
        throw new IllegalArgumentException("A number in a batch has more than 64 bits");
      }
    }
    int width = plainBits + Math.max(0, extra - 1);
    return read(in, width) | (extra == 0 ? 0 : 1L << width);
  }

  static int gammaBits(long value, int plainBits) {
    int extra = extraBits(value, plainBits);
    return extra + 1 + plainBits + Math.max(0, extra - 1);
  }

  static int width(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }

  private static int extraBits(long value, int plainBits) {
    return Math.max(0, width(value) - plainBits);
  }
}
