package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Conversion} reads: packed bits, or the slots of a value of fixed shape. Reused.
 */
public final class ValueSource {
  /** Where the components of the records that are being reordered start. */
  final IntArrayList marks = new IntArrayList();

  /** The most elements of a collection that has no {@code @MaxLength}. */
  int maxElements;

  boolean allowsNonFinite;

  /** Whether the source's {@code @MaxLength} holds, and not the target's. */
  boolean keepsLengths;

  private final BitReader bits = new BitReader();
  private long @Nullable [] slots;
  private int next;
  private int nestingLeft;

  /** Starts on what the server has encoded itself. */
  public ValueSource overBits(byte[] bytes, int fromBit, int toBit) {
    bits.wrapBits(bytes, fromBit, toBit - fromBit);
    return start(null);
  }

  public ValueSource overSlots(long[] values) {
    return start(values);
  }

  /** Takes the rest of a client's message, under the limits on what a client sends. */
  public ValueSource fromClient(BitReader body, int collectionElements, int nesting) {
    bits.take(body, body.remaining());
    start(null);
    maxElements = collectionElements;
    nestingLeft = nesting;
    allowsNonFinite = false;
    return this;
  }

  /** Says that what it was just started on is a server's word, but comes from a file. */
  public ValueSource stored(int nesting) {
    nestingLeft = nesting;
    keepsLengths = true;
    return this;
  }

  private ValueSource start(long @Nullable [] values) {
    slots = values;
    next = 0;
    marks.clear();
    maxElements = Integer.MAX_VALUE;
    nestingLeft = Integer.MAX_VALUE;
    allowsNonFinite = true;
    keepsLengths = false;
    return this;
  }

  /** Throws unless at most the padding of a byte is left. */
  public void checkFinished() {
    MalformedException.check(bits.remaining() < Byte.SIZE, "a message is longer than its values");
  }

  /** Reads an integer of a width, which may be {@link ValueType#VARYING}. */
  long read(int width) {
    if (slots != null) {
      return slots[next++];
    }
    return width == ValueType.VARYING ? Bits.unzigzag(bits.readVar()) : bits.read(width);
  }

  long readReference() {
    return slots != null ? slots[next++] : bits.readVar();
  }

  int readChoice(int alternatives) {
    long choice = read(Bits.choiceWidth(alternatives));
    MalformedException.check(choice < alternatives, "an enum constant or a subtype is unknown");
    return (int) choice;
  }

  /** Reads a length or a count. Each element takes at least a bit. */
  int readLength() {
    long length = read(ValueType.VARYING);
    MalformedException.check(
        length >= 0 && length <= bits.remaining(), "a length is more than the data could hold");
    return (int) length;
  }

  byte[] readBytes(int length) {
    return bits.readBytes(length);
  }

  /** Passes the slots of a value that is null. */
  void skipAbsent(int slotCount) {
    next += slotCount;
  }

  int position() {
    return slots != null ? next : -bits.remaining();
  }

  void seek(int position) {
    if (slots != null) {
      next = position;
    } else {
      bits.setRemaining(-position);
    }
  }

  void enter() {
    MalformedException.check(--nestingLeft >= 0, "a value is nested too deeply");
  }

  void exit() {
    nestingLeft++;
  }
}
