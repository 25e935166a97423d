package dev.ghostline.spi;

import dev.ghostline.internal.description.ExactValues;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.marshal.Quantizer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a {@link WireWriter} wrote back into Java values, and trusts none of it. Game thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public abstract class WireReader {
  final MarshalerReader forMarshalers = new MarshalerReader(this);
  ValueRules rules = ValueRules.LENIENT;

  /** The objects of {@code @Borrowed} parameters. */
  @Nullable IdentityHashMap<Codec<?>, @Nullable Object> lent;

  ExactValues.@Nullable Source exact;
  private boolean nonFiniteAllowed;
  private int depth;

  /** For the engine alone. */
  protected WireReader() {}

  /** Starts a new sequence of values under these rules. */
  protected final void restart(ValueRules rules) {
    this.rules = rules;
    nonFiniteAllowed = false;
    depth = 0;
  }

  /** Reads an unsigned integer of a fixed width. */
  protected abstract long takeBits(int width);

  /** Reads a signed integer of any size. */
  protected abstract long takeVarying();

  /** Reads bytes. */
  protected abstract byte[] takeBytes(int length);

  /** Passes the place of an absent value that would have been this many integers. */
  protected abstract void takeAbsent(int slots);

  /** Reads a reference, which is null if it names nothing that this side has. */
  protected abstract @Nullable NetObject takeReference(boolean nullable);

  /** How many bits are left. */
  protected abstract int remainingBits();

  /** For the engine's reader of saves. */
  @SuppressWarnings("exports")
  protected final void readExactlyFrom(ExactValues.Source source) {
    exact = source;
  }

  /** Reads what {@link WireWriter#writeBoolean} wrote. */
  public final boolean readBoolean() {
    return takeBits(1) != 0;
  }

  /** Reads what {@link WireWriter#writeByte} wrote. */
  public final byte readByte() {
    return (byte) takeBits(8);
  }

  /** Reads what {@link WireWriter#writeShort} wrote. */
  public final short readShort() {
    return (short) takeBits(16);
  }

  /** Reads what {@link WireWriter#writeChar} wrote. */
  public final char readChar() {
    return (char) takeBits(16);
  }

  /** Reads what {@link WireWriter#writeInt} wrote. */
  public final int readInt() {
    long value = takeVarying();
    MalformedException.check(value == (int) value, "an int is out of range");
    return (int) value;
  }

  /** Reads what {@link WireWriter#writeLong} wrote. */
  public final long readLong() {
    return takeVarying();
  }

  /** Reads what {@link WireWriter#writeFloat} wrote. */
  public final float readFloat() {
    float value = Float.intBitsToFloat((int) takeBits(32));
    checkFinite(value);
    return value;
  }

  /** Reads what {@link WireWriter#writeDouble} wrote. */
  public final double readDouble() {
    double value = Double.longBitsToDouble(takeBits(64));
    checkFinite(value);
    return value;
  }

  /** Reads a {@code @Quantized} float or double. */
  public final double readQuantized(Quantizer quantizer) {
    if (exact != null) {
      return exact.takeNumber().doubleValue();
    }
    long code = takeBits(quantizer.bits());
    MalformedException.check(code <= quantizer.maxCode(), "a quantized number is out of range");
    return quantizer.decode(code);
  }

  /** Reads a {@code @Quantized} byte, short, char, int or long. */
  public final long readQuantizedInteger(Quantizer quantizer) {
    return exact != null ? exact.takeNumber().longValue() : Math.round(readQuantized(quantizer));
  }

  /** Brackets a parameter that is {@code @AllowNonFinite}. */
  public final void allowNonFinite(boolean allowed) {
    nonFiniteAllowed = allowed;
  }

  private void checkFinite(double value) {
    MalformedException.check(
        Double.isFinite(value) || !rules.fromClient() || nonFiniteAllowed,
        "a number is NaN or infinite");
  }

  /** Reads which of {@code count} alternatives follows. */
  final int readChoice(int count) {
    long choice = takeBits(Bits.choiceWidth(count));
    MalformedException.check(choice < count, "an enum constant or a subtype is unknown");
    return (int) choice;
  }

  /** Reads the length of something whose elements take at least {@code elementBits} each. */
  final int readLength(int declaredMax, int elementBits) {
    long length = takeVarying();
    MalformedException.check(
        length >= 0 && length <= remainingBits() / elementBits,
        "a length is more than the data could hold");
    MalformedException.check(
        declaredMax == Codecs.NO_MAX_LENGTH || length <= declaredMax || rules.fromOtherBuild(),
        "a length is over its @MaxLength");
    return (int) length;
  }

  final int readCount(int declaredMax, int elementBits) {
    int count = readLength(declaredMax, elementBits);
    MalformedException.check(
        declaredMax != Codecs.NO_MAX_LENGTH || count <= rules.maxElements(),
        "a collection has too many elements");
    return count;
  }

  final void enter() {
    MalformedException.check(++depth <= rules.maxNesting(), "a value is nested too deeply");
  }

  final void exit() {
    depth--;
  }
}
