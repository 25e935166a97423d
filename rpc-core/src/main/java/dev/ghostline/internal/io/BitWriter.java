package dev.ghostline.internal.io;

import dev.ghostline.internal.platform.Words;
import java.util.Arrays;

/**
 * Appends bits to a growing array, least significant first. The array is always up to date, and the
 * unused bits of its last byte are zero.
 */
public final class BitWriter {
  private static final int KEPT_BYTES = 64 * 1024;

  /** Above the highest limit, and low enough that a position in bits cannot overflow. */
  private static final int MOST_BYTES = 100 << 20;

  private static final long WORD_MASK = (1L << Bits.WORD_BITS) - 1;

  private byte[] bytes;
  private int position;

  /** The bits of the byte that is partly written. Reading them back would stall the processor. */
  private long partial;

  public BitWriter() {
    this(64);
  }

  public BitWriter(int capacity) {
    bytes = new byte[capacity + Long.BYTES];
  }

  public byte[] array() {
    return bytes;
  }

  public int bitLength() {
    return position;
  }

  public int byteLength() {
    return Bits.bytes(position);
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, byteLength());
  }

  public BitWriter clear() {
    position = 0;
    partial = 0;
    return this;
  }

  /** Clears, and gives back the memory that one large message made it take. */
  public void clearAndShrink() {
    clear();
    if (bytes.length > KEPT_BYTES) {
      bytes = new byte[KEPT_BYTES];
    }
  }

  /** Takes back everything after the first {@code bitLength} bits. */
  public void truncate(int bitLength) {
    position = bitLength;
    partial = 0;
    if ((bitLength & 7) != 0) {
      partial = bytes[bitLength >>> 3] & Bits.mask(bitLength & 7);
      bytes[bitLength >>> 3] = (byte) partial;
    }
  }

  /** Fills a field that was written as zeros. At least a byte must have been written after it. */
  public void fillIn(int atBit, int value) {
    int index = atBit >>> 3;
    for (long rest = (long) value << (atBit & 7); rest != 0; rest >>>= 8) {
      bytes[index++] |= (byte) rest;
    }
  }

  public void writeBit(boolean bit) {
    writeWord(bit ? 1 : 0, 1);
  }

  /** Writes the low {@code width} bits of a value, 0 to 64 of them. */
  public void write(long value, int width) {
    if (width <= Bits.WORD_BITS) {
      writeWord(value & ((1L << width) - 1), width);
    } else {
      writeWord(value & 0xFFFFFFFFL, 32);
      writeWord((value >>> 32) & ((1L << (width - 32)) - 1), width - 32);
    }
  }

  /** Writes at most {@link Bits#WORD_BITS} bits of a value that has no higher ones set. */
  public void writeWord(long value, int width) {
    int index = position >>> 3;
    reserve(index);
    int used = position & 7;
    long word = partial | value << used;
    Words.set(bytes, index, word);
    partial = word >>> ((used + width) & ~7);
    position += width;
  }

  /**
   * Writes an unsigned value in groups of seven bits, each with an eighth that says more follow.
   */
  public void writeVar(long value) {
    long word = 0;
    int width = 0;
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      word |= ((rest & 0x7F) | 0x80) << width;
      width += Byte.SIZE;
      if (width == Bits.WORD_BITS) {
        writeWord(word, width);
        word = 0;
        width = 0;
      }
    }
    writeWord(word | rest << width, width + Byte.SIZE);
  }

  /** Writes a value that is usually tiny, as an Exp-Golomb code: 0 takes one bit, 1 and 2 three. */
  public void writeSmall(long value) {
    int extra = Bits.width(value + 1) - 1;
    if (2 * extra < Bits.WORD_BITS) {
      writeWord((((value + 1 - (1L << extra)) << 1) | 1) << extra, 2 * extra + 1);
    } else {
      write(1L << extra, extra + 1);
      write(value + 1, extra);
    }
  }

  public void alignToByte() {
    writeWord(0, -position & 7);
  }

  public void writeBytes(byte[] source, int offset, int length) {
    checkSize(length);
    if ((position & 7) == 0) {
      reserve((position >>> 3) + length);
      System.arraycopy(source, offset, bytes, position >>> 3, length);
      position += length * 8;
    } else {
      copy(source, offset * 8L, length * 8);
    }
  }

  /** Writes a length and then that many bytes. */
  public void writeSized(byte[] source) {
    writeVar(source.length);
    writeBytes(source, 0, source.length);
  }

  public void append(BitWriter other) {
    copy(other.bytes, 0, other.position);
  }

  public void copy(byte[] source, long fromBit, int bitCount) {
    reserve((position + bitCount) >>> 3);
    // Whole words are seven bytes, so neither side's place within a byte changes.
    byte[] target = bytes;
    int used = position & 7;
    int index = position >>> 3;
    long carry = partial;
    int done = 0;
    for (; bitCount - done > Bits.WORD_BITS; done += Bits.WORD_BITS) {
      long word = carry | (BitReader.wordAt(source, fromBit + done) & WORD_MASK) << used;
      Words.set(target, index, word);
      carry = word >>> Bits.WORD_BITS;
      index += Bits.WORD_BITS / Byte.SIZE;
    }
    partial = carry;
    position += done;
    write(BitReader.wordAt(source, fromBit + done), bitCount - done);
  }

  private static void checkSize(int byteCount) {
    if (byteCount > MOST_BYTES) {
      throw new IllegalArgumentException(
          "More than " + MOST_BYTES + " bytes are over every limit on a message");
    }
  }

  private void reserve(int index) {
    if (index + Long.BYTES > bytes.length) {
      checkSize(index);
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, index + Long.BYTES));
    }
  }
}
