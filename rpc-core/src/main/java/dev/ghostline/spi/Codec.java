package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads one wire type. Immutable, and shared by all threads. Every value takes at least
 * one bit, so a reader can check a count against the data at hand.
 *
 * @param <T> the Java type
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public abstract class Codec<T extends @Nullable Object> {
  Codec() {}

  /**
   * Writes a value.
   *
   * @throws IllegalArgumentException if it is null and may not be, or breaks a limit
   */
  public final void write(@Nullable T value, WireWriter out) {
    if (value == null) {
      writeNull(out);
    } else {
      writeValue(value, out);
    }
  }

  /** Writes a value whose type the caller has lost. */
  @SuppressWarnings("unchecked")
  public final void writeObject(@Nullable Object value, WireWriter out) {
    write((T) value, out);
  }

  /** Reads a value. Null only from a nullable codec or for a reference that does not resolve. */
  public abstract @Nullable T read(WireReader in);

  /** Overwrites the value of a final field. Only for the codec of an {@code InPlaceMarshaler}. */
  public void readInto(T target, WireReader in) {
    throw new UnsupportedOperationException("This type cannot be read in place");
  }

  abstract void writeValue(T value, WireWriter out);

  void writeNull(WireWriter out) {
    throw new IllegalArgumentException(
        "A value is null, but its type is not @Nullable: " + Shape.of(this).signature());
  }

  abstract ValueType describe(Shape shape);
}
