package dev.ghostline.marshal;

/**
 * Where a {@link Marshaler} reads what it wrote to a {@link ValueWriter}. Valid only during that
 * call. Game thread.
 */
public interface ValueReader {
  /** Reads a {@link Primitive#BOOLEAN}. */
  boolean readBoolean();

  /** Reads a {@link Primitive#INT}. */
  int readInt();

  /** Reads a {@link Primitive#LONG}. */
  long readLong();

  /** Reads a {@link Primitive#FLOAT}. */
  float readFloat();

  /** Reads a {@link Primitive#DOUBLE}. */
  double readDouble();

  /** Reads a number that was written with the same quantizer. */
  double readQuantized(Quantizer quantizer);

  /** Reads text. */
  String readString();

  /** Reads bytes. */
  byte[] readBytes();

  /**
   * Reads how many elements follow. The count is checked against the limits and the data at hand,
   * so it is safe to allocate for.
   */
  int readCount();

  /** Whether this reads {@linkplain ValueWriter#isSave a save}. */
  default boolean isSave() {
    return false;
  }
}
