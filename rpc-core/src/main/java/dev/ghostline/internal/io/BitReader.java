package dev.ghostline.internal.io;

import dev.ghostline.internal.platform.Words;

/** Reads what a {@link BitWriter} wrote. Reading past the end throws {@link MalformedException}. */
public final class BitReader {
  private static final byte[] NOTHING = {};

  private byte[] bytes = NOTHING;

  /** In bits, and long because a lane's array may be over 256 MiB. */
  private long position;

  private long end;

  public BitReader wrap(byte[] source, int offset, int length) {
    return wrapBits(source, offset * 8L, Math.multiplyExact(length, 8));
  }

  public BitReader wrapBits(byte[] source, long fromBit, int bitCount) {
    bytes = source;
    position = fromBit;
    end = fromBit + bitCount;
    return this;
  }

  /** Reads the next {@code bitCount} bits of another reader, which moves past them. */
  public BitReader take(BitReader other, int bitCount) {
    long start = other.position;
    other.skip(bitCount);
    return wrapBits(other.bytes, start, bitCount);
  }

  public byte[] array() {
    return bytes;
  }

  /** The index in {@link #array()} of the byte that is read next. */
  public int index() {
    return (int) (position >>> 3);
  }

  public int remaining() {
    return (int) (end - position);
  }

  /** Moves to where {@link #remaining} once had this value. */
  public void setRemaining(int bitCount) {
    position = end - bitCount;
  }

  public void skip(int bitCount) {
    if (bitCount < 0 || bitCount > end - position) {
      throw new MalformedException("the data ends too early");
    }
    position += bitCount;
  }

  public void alignToByte() {
    skip((int) (-position & 7));
  }

  public boolean readBit() {
    return read(1) != 0;
  }

  /** Reads 0 to 64 bits. */
  public long read(int width) {
    long start = position;
    skip(width);
    if (width <= Bits.WORD_BITS) {
      return wordAt(bytes, start) & ((1L << width) - 1);
    }
    return ((wordAt(bytes, start) & 0xFFFFFFFFL) | wordAt(bytes, start + 32) << 32)
        & Bits.mask(width);
  }

  /** Reads at most 31 bits. */
  public int readInt(int width) {
    return (int) read(width);
  }

  public long readVar() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      long group = read(8);
      value |= (group & 0x7F) << shift;
      if (group < 0x80) {
        return value;
      }
    }
    throw new MalformedException("a number is longer than 64 bits");
  }

  /** Reads a counter or a time: small enough that sums and differences of them cannot overflow. */
  public long readCounter() {
    long value = readVar();
    MalformedException.check(value >>> 53 == 0, "a counter is out of range");
    return value;
  }

  /** Reads a variable-length number that must lie in {@code 0..max}. */
  public int readVar(int max) {
    return atMost(readVar(), max);
  }

  public long readSmall() {
    int extra = Long.numberOfTrailingZeros(wordAt(bytes, position));
    MalformedException.check(extra < 53, "a number is out of range");
    skip(extra + 1);
    return (1L << extra | read(extra)) - 1;
  }

  /** Reads a small number that must lie in {@code 0..max}. */
  public int readSmall(int max) {
    return atMost(readSmall(), max);
  }

  public byte[] readBytes(int length) {
    checkHolds(length);
    byte[] result = new byte[length];
    readBytes(result, 0, length);
    return result;
  }

  public void readBytes(byte[] target, int offset, int length) {
    checkHolds(length);
    long start = position;
    skip(length * 8);
    if ((start & 7) == 0) {
      System.arraycopy(bytes, (int) (start >>> 3), target, offset, length);
      return;
    }
    for (int i = 0; i < length; i++) {
      target[offset + i] = (byte) wordAt(bytes, start + i * 8L);
    }
  }

  /** Reads what {@link BitWriter#writeSized} wrote. */
  public byte[] readSized(int maxLength) {
    return readBytes(readVar(maxLength));
  }

  /** Compares in bytes, since a huge length in bits would overflow. */
  private void checkHolds(int byteCount) {
    MalformedException.check(
        byteCount >= 0 && byteCount <= remaining() / 8, "the data ends too early");
  }

  private static int atMost(long value, int max) {
    MalformedException.check(value >= 0 && value <= max, "a number is out of range");
    return (int) value;
  }

  /** At least 56 bits from a bit position, with zeros past the end of the array. */
  static long wordAt(byte[] source, long bit) {
    int index = (int) (bit >>> 3);
    if (index + Long.BYTES <= source.length) {
      return Words.get(source, index) >>> (bit & 7);
    }
    long word = 0;
    for (int i = source.length - 1; i >= index; i--) {
      word = word << 8 | (source[i] & 0xFF);
    }
    return word >>> (bit & 7);
  }
}
