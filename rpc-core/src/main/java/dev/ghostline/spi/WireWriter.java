package dev.ghostline.spi;

import dev.ghostline.internal.description.ExactValues;
import dev.ghostline.marshal.Quantizer;
import org.jspecify.annotations.Nullable;

/**
 * Turns Java values into integers of known widths. A subclass decides where those go: into the bits
 * of a call, or the slots of a version. Game thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public abstract class WireWriter {
  final MarshalerWriter forMarshalers = new MarshalerWriter(this);
  ValueRules rules = ValueRules.LENIENT;
  ExactValues.@Nullable Sink exact;
  private boolean nonFiniteAllowed;
  private int depth;

  /** For the engine alone. */
  protected WireWriter() {}

  /** Starts a new sequence of values under these rules. */
  protected final void restart(ValueRules rules) {
    this.rules = rules;
    nonFiniteAllowed = false;
    depth = 0;
  }

  /** Writes an unsigned integer of a fixed width. */
  protected abstract void putBits(long value, int width);

  /** Writes a signed integer of any size. */
  protected abstract void putVarying(long value);

  /** Writes bytes, without their length. */
  protected abstract void putBytes(byte[] bytes);

  /** Fills the place of an absent value that would have been this many integers. */
  protected abstract void putAbsent(int slots);

  /** Writes a reference to an actor or component, as one integer of any size. */
  protected abstract void putReference(@Nullable NetObject target);

  /** For the engine's writer of saves. */
  @SuppressWarnings("exports")
  protected final void writeExactlyTo(ExactValues.Sink sink) {
    exact = sink;
  }

  /** Writes as {@link Codecs#BOOLEAN} does, without boxing. */
  public final void writeBoolean(boolean value) {
    putBits(value ? 1 : 0, 1);
  }

  /** Writes as {@link Codecs#BYTE} does, without boxing. */
  public final void writeByte(byte value) {
    putBits(value & 0xFF, 8);
  }

  /** Writes as {@link Codecs#SHORT} does, without boxing. */
  public final void writeShort(short value) {
    putBits(value & 0xFFFF, 16);
  }

  /** Writes as {@link Codecs#CHAR} does, without boxing. */
  public final void writeChar(char value) {
    putBits(value, 16);
  }

  /** Writes as {@link Codecs#INT} does, without boxing. */
  public final void writeInt(int value) {
    putVarying(value);
  }

  /** Writes as {@link Codecs#LONG} does, without boxing. */
  public final void writeLong(long value) {
    putVarying(value);
  }

  /** Writes as {@link Codecs#FLOAT} does, without boxing. */
  public final void writeFloat(float value) {
    checkFinite(value);
    putBits(Float.floatToIntBits(value) & 0xFFFFFFFFL, 32);
  }

  /** Writes as {@link Codecs#DOUBLE} does, without boxing. */
  public final void writeDouble(double value) {
    checkFinite(value);
    putBits(Double.doubleToLongBits(value), 64);
  }

  /** Writes any {@code @Quantized} number. */
  public final void writeQuantized(double value, Quantizer quantizer) {
    if (exact == null) {
      putBits(quantizer.encode(value), quantizer.bits());
    } else {
      exact.putReal(value);
    }
  }

  /** A double does not hold every long. */
  final void writeQuantizedInteger(long value, Quantizer quantizer) {
    if (exact == null) {
      writeQuantized((double) value, quantizer);
    } else {
      exact.putInteger(value);
    }
  }

  /** Brackets a parameter that is {@code @AllowNonFinite}. */
  public final void allowNonFinite(boolean allowed) {
    nonFiniteAllowed = allowed;
  }

  private void checkFinite(double value) {
    if (!Double.isFinite(value) && rules.fromClient() && !nonFiniteAllowed) {
      throw new IllegalArgumentException(
          "A client may not send " + value + " unless the parameter is @AllowNonFinite");
    }
  }

  /** Writes a length in bytes, which the size of the message bounds unless it is declared. */
  final void writeLength(int length, int declaredMax) {
    if (declaredMax != Codecs.NO_MAX_LENGTH && length > declaredMax) {
      throw new IllegalArgumentException(
          "A length of " + length + " is over its @MaxLength of " + declaredMax);
    }
    putVarying(length);
  }

  final void writeCount(int count, int declaredMax) {
    if (declaredMax == Codecs.NO_MAX_LENGTH && count > rules.maxElements()) {
      throw new IllegalArgumentException(
          "A collection of "
              + count
              + " elements is over the limit of "
              + rules.maxElements()
              + " from a client; raise it with @MaxLength");
    }
    writeLength(count, declaredMax);
  }

  final void enter() {
    if (++depth > rules.maxNesting()) {
      throw new IllegalArgumentException(
          "A value is nested deeper than the limit of " + rules.maxNesting());
    }
  }

  final void exit() {
    depth--;
  }
}
