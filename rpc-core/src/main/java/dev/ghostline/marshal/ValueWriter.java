package dev.ghostline.marshal;

/** Where a {@link Marshaler} writes. Valid only during that call. Game thread. */
public interface ValueWriter {
  /** Writes a {@link Primitive#BOOLEAN}. */
  void writeBoolean(boolean value);

  /** Writes a {@link Primitive#INT}. */
  void writeInt(int value);

  /** Writes a {@link Primitive#LONG}. */
  void writeLong(long value);

  /** Writes a {@link Primitive#FLOAT}. */
  void writeFloat(float value);

  /** Writes a {@link Primitive#DOUBLE}. */
  void writeDouble(double value);

  /** Writes a number in the bits of its quantizer. */
  void writeQuantized(double value, Quantizer quantizer);

  /** Writes text. Needs a variable signature. */
  void writeString(String value);

  /** Writes bytes. Needs a variable signature. */
  void writeBytes(byte[] value);

  /** Writes how many elements follow, each of at least one value. Needs a variable signature. */
  void writeCount(int count);

  /**
   * Whether this writes a save. That keeps each number as it is given, and does not hold the
   * marshaler to its signature. So one that packs a value for the wire can write all of it here.
   */
  default boolean isSave() {
    return false;
  }
}
