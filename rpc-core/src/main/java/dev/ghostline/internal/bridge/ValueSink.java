package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Conversion} writes: packed bits, or the slots of a value of fixed shape. Reused.
 */
public final class ValueSink {
  private @Nullable BitWriter bits;
  private long[] slots = {};
  private int next;
  private long mostBits;

  /** Above 0 while values are read only to get past them. */
  private int mutes;

  /**
   * Appends to a writer, and throws {@link MisfitException} once that has more than so many bytes.
   */
  public ValueSink intoBits(BitWriter writer, int mostBytes) {
    bits = writer;
    mostBits = (long) mostBytes * Byte.SIZE;
    mutes = 0;
    return this;
  }

  public ValueSink intoSlots(long[] values) {
    bits = null;
    slots = values;
    next = 0;
    mutes = 0;
    return this;
  }

  /** Runs a conversion for the sake of its reading alone. */
  void discard(Conversion conversion, ValueSource in) {
    mutes++;
    conversion.apply(in, this);
    mutes--;
  }

  boolean isDiscarding() {
    return mutes > 0;
  }

  /** Fails for a value that the target cannot take, unless it is being discarded anyway. */
  void checkFits(boolean fits, String problem) {
    MisfitException.check(fits || mutes > 0, problem);
  }

  /** Writes an integer of a width, which may be {@link ValueType#VARYING}. */
  void write(long value, int width) {
    if (width == ValueType.VARYING) {
      writeVar(value, Bits.zigzag(value));
    } else if (mutes == 0 && bits == null) {
      slots[next++] = value & Bits.mask(width);
    } else if (mutes == 0 && bits != null) {
      bits.write(value, width);
      checkSize(bits);
    }
  }

  void writeReference(long id) {
    writeVar(id, id);
  }

  private void writeVar(long asSlot, long asBits) {
    if (mutes == 0 && bits == null) {
      slots[next++] = asSlot;
    } else if (mutes == 0 && bits != null) {
      bits.writeVar(asBits);
      checkSize(bits);
    }
  }

  /** Defaults can make a short message long, so this cannot wait for its end. */
  private void checkSize(BitWriter written) {
    MisfitException.check(written.bitLength() <= mostBits, "it is over the limit on a message");
  }

  /** Writes a length and then the bytes. */
  void writeBytes(byte[] bytes) {
    write(bytes.length, ValueType.VARYING);
    for (byte each : bytes) {
      write(each, Byte.SIZE);
    }
  }

  /** Writes a null whose value would have had so many slots. */
  void writeNull(int slotCount) {
    write(0, 1);
    if (mutes == 0 && bits == null) {
      Arrays.fill(slots, next, next + slotCount, 0);
      next += slotCount;
    }
  }
}
