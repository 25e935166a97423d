package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.model.History;
import dev.ghostline.internal.state.model.RowShape;
import dev.ghostline.spi.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Writes a version of a row as its difference from a baseline, or from the line through two.
 *
 * <pre>
 * delta   = 0 group ...               only the moving slots changed, and they are coded along the line
 *         | 1 changed mode group ...
 * changed = {1 small(items skipped)} 0   the slots at rest that changed; one more item says that an overlay follows
 * mode    = off the line:1, if there is a line and an item | whole:1, if off the line; none if no slot follows
 * group   = a width, then up to four residuals of that width
 * </pre>
 *
 * A slot is moving if the two baselines differ in it. Both ends know that, so it costs no bit to
 * say so. Versions are offsets in the array of a {@link History}.
 */
@SuppressWarnings("deprecation") // Shape is deprecated for games.
public final class DeltaCodec {
  private static final int MOST_IN_GROUP = 4;

  /** A slot this narrow is cheaper whole than as a width and a residual. */
  private static final int NARROW_BITS = 6;

  /**
   * For each slot that is written: its index, its value, and its residual in each mode. A read
   * keeps the older baseline in the values.
   */
  private int[] chosen = {};

  private long[] values = {};
  private long[] alongLine = {};
  private long[] fromBaseline = {};
  private int count;

  /** Whether the delta being written lists any item as changed. */
  private boolean listsItems;

  /** For each group of chosen slots: where it ends, its size whole, and its code in each mode. */
  private int[] groupEnds = {};

  private int[] wholeBits = {};
  private int[] lineCodes = {};
  private int[] baselineCodes = {};
  private int groupCount;

  /** The codes of the mode that was last written, or null if its slots went whole. */
  private int @Nullable [] writtenCodes;

  /** Writes the newest version. {@code older} is {@link History#NONE} if there is one baseline. */
  public void write(BitWriter out, History row, int base, int older, boolean overlayFollows) {
    RowShape shape = row.shape;
    boolean hasLine = writeChoice(out, row, base, older, overlayFollows);
    groupCount = 0;
    if (count == 0) {
      out.writeBit(false);
      return;
    }
    int lineBits = 0;
    int baselineBits = 1;
    int allWholeBits = 1;
    for (int from = 0, to; from < count; from = to) {
      to = groupEnd(shape, from);
      int slotWidth = shape.widths[chosen[from]];
      long line = 0;
      long baseline = 0;
      int whole = 0;
      for (int i = from; i < to; i++) {
        line |= alongLine[i];
        baseline |= fromBaseline[i];
        whole += wholeSize(slotWidth, values[i]);
      }
      int lineCodeBits = codeBits(slotWidth, /* onLine= */ true);
      int codeBits = codeBits(slotWidth, /* onLine= */ false);
      int lineCode = codeFor(line, lineCodeBits, to - from, whole);
      int baselineCode = codeFor(baseline, codeBits, to - from, whole);
      lineBits += groupBits(lineCode, lineCodeBits, to - from, whole);
      baselineBits += groupBits(baselineCode, codeBits, to - from, whole);
      allWholeBits += whole;
      lineCodes[groupCount] = lineCode;
      baselineCodes[groupCount] = baselineCode;
      wholeBits[groupCount] = whole;
      groupEnds[groupCount++] = to;
    }
    if (hasLine && lineBits <= Math.min(baselineBits, allWholeBits)) {
      out.writeWord(0, listsItems ? 2 : 1);
      writeGroups(out, shape, lineCodes, alongLine);
      return;
    }
    if (!listsItems) {
      out.writeBit(true);
    }
    out.writeBit(false);
    if (hasLine && listsItems) {
      out.writeBit(true);
    }
    out.writeBit(allWholeBits < baselineBits);
    if (allWholeBits < baselineBits) {
      writtenCodes = null;
      writeWhole(out, shape, 0, count);
    } else {
      writeGroups(out, shape, baselineCodes, fromBaseline);
    }
  }

  /** Adds the bits that each slot took in the last delta written. A group's are shared evenly. */
  public void addBitsOfSlots(RowShape shape, double[] bitsBySlot) {
    for (int group = 0, from = 0; group < groupCount; from = groupEnds[group++]) {
      int size = groupEnds[group] - from;
      double bits =
          writtenCodes == null
              ? wholeBits[group]
              : groupBits(
                  writtenCodes[group],
                  codeBits(shape.widths[chosen[from]], writtenCodes == lineCodes),
                  size,
                  wholeBits[group]);
      for (int i = from; i < from + size; i++) {
        bitsBySlot[chosen[i]] += bits / size;
      }
    }
  }

  /** Leaves the list of items open, and returns whether any slot is moving. */
  private boolean writeChoice(
      BitWriter out, History row, int base, int older, boolean overlayFollows) {
    int slots = start(row.shape);
    long[] ring = row.array();
    int[] varying = row.varying();
    int version = row.newest();
    int before = older == History.NONE ? base : older;
    long ticks = ring[version] - ring[base];
    long span = ring[base] - ring[before];
    listsItems = false;
    boolean anyMoving = false;
    // The slots that are moving or listed, and those that a listing has skipped.
    int passed = 0;
    int chosenCount = 0;
    for (int column = 1; column <= varying.length; column++) {
      int slot = varying[column - 1];
      long value = ring[version + column];
      long change = value - ring[base + column];
      long step = ring[base + column] - ring[before + column];
      if (step != 0) {
        anyMoving = true;
        passed++;
      } else if (change != 0) {
        writeSkip(out, slot - passed);
        passed = slot + 1;
      } else {
        continue;
      }
      chosen[chosenCount] = slot;
      values[chosenCount] = value;
      fromBaseline[chosenCount] = Bits.zigzag(change);
      alongLine[chosenCount++] = Bits.zigzag(change - extrapolate(step, ticks, span));
    }
    count = chosenCount;
    if (overlayFollows) {
      writeSkip(out, slots - passed);
    }
    return anyMoving;
  }

  private void writeSkip(BitWriter out, int skipped) {
    if (!listsItems) {
      listsItems = true;
      out.writeBit(true);
    }
    out.writeBit(true);
    out.writeSmall(skipped);
  }

  private void writeGroups(BitWriter out, RowShape shape, int[] codes, long[] residuals) {
    writtenCodes = codes;
    for (int group = 0, from = 0; group < groupCount; from = groupEnds[group++]) {
      int to = groupEnds[group];
      int codeBits = codeBits(shape.widths[chosen[from]], codes == lineCodes);
      int each = storedBits(codes[group], to - from);
      if (codes[group] == escape(codeBits)) {
        out.writeWord(codes[group], codeBits);
        writeWhole(out, shape, from, to);
      } else if (codeBits + each * (to - from) <= Bits.WORD_BITS) {
        long word = 0;
        for (int i = to - 1; i >= from; i--) {
          word = word << each | (residuals[i] & ((1L << each) - 1));
        }
        out.writeWord(word << codeBits | codes[group], codeBits + each * (to - from));
      } else {
        out.writeWord(codes[group], codeBits);
        for (int i = from; i < to; i++) {
          out.write(residuals[i], each);
        }
      }
    }
  }

  private void writeWhole(BitWriter out, RowShape shape, int from, int to) {
    for (int i = from; i < to; i++) {
      writeSlot(out, shape.widths[chosen[i]], values[i]);
    }
  }

  /** Writes a slot whole. */
  public static void writeSlot(BitWriter out, int width, long value) {
    if (width == Shape.VARYING) {
      out.writeVar(Bits.zigzag(value));
    } else {
      out.write(value, width);
    }
  }

  public static long readSlot(BitReader in, int width) {
    return width == Shape.VARYING ? Bits.unzigzag(in.readVar()) : in.read(width);
  }

  /** Reads the slots of a tick's version into an array, and returns whether an overlay follows. */
  public boolean read(BitReader in, History row, long tick, int base, int older, long[] into) {
    RowShape shape = row.shape;
    int slots = start(shape);
    int before = older == History.NONE ? base : older;
    row.copy(base, into);
    row.copy(before, values);
    boolean hasLine = false;
    boolean plain = !in.readBit();
    long toSkip = plain ? -1 : readSkip(in);
    boolean hasItems = toSkip >= 0;
    for (int slot = 0; slot < slots; slot++) {
      if (into[slot] != values[slot]) {
        hasLine = true;
        chosen[count++] = slot;
      } else if (toSkip-- == 0) {
        chosen[count++] = slot;
        toSkip = readSkip(in);
      }
    }
    boolean overlayFollows = toSkip == 0;
    MalformedException.check(
        (overlayFollows ? readSkip(in) : toSkip) < 0,
        "an update names a property that its actor does not have");
    if (count == 0) {
      return overlayFollows;
    }
    boolean onLine = plain || (hasLine && hasItems && !in.readBit());
    if (onLine) {
      long ticks = tick - row.array()[base];
      long span = row.array()[base] - row.array()[before];
      for (int i = 0; i < count; i++) {
        int slot = chosen[i];
        into[slot] += extrapolate(into[slot] - values[slot], ticks, span);
      }
    } else if (in.readBit()) {
      readWhole(in, shape, into, 0, count);
      return overlayFollows;
    }
    addResiduals(in, shape, onLine, into);
    return overlayFollows;
  }

  /** Reads the next entry of a list of picked items: how many to skip, or -1 at its end. */
  public static long readSkip(BitReader in) {
    return in.readBit() ? in.readSmall() : -1;
  }

  private void addResiduals(BitReader in, RowShape shape, boolean onLine, long[] into) {
    for (int from = 0, to; from < count; from = to) {
      to = groupEnd(shape, from);
      int slotWidth = shape.widths[chosen[from]];
      int codeBits = codeBits(slotWidth, onLine);
      int code = in.readInt(codeBits);
      if (code == escape(codeBits)) {
        readWhole(in, shape, into, from, to);
        continue;
      }
      int each = storedBits(code, to - from);
      long mask = slotWidth == Shape.VARYING ? -1 : Bits.mask(slotWidth);
      for (int i = from; i < to; i++) {
        long residual = in.read(each) | (each < code ? 1L << each : 0);
        into[chosen[i]] = (into[chosen[i]] + Bits.unzigzag(residual)) & mask;
      }
    }
  }

  private void readWhole(BitReader in, RowShape shape, long[] into, int from, int to) {
    for (int i = from; i < to; i++) {
      into[chosen[i]] = readSlot(in, shape.widths[chosen[i]]);
    }
  }

  /** Returns the number of slots. */
  private int start(RowShape shape) {
    int slots = shape.widths.length;
    count = 0;
    if (chosen.length < slots) {
      chosen = new int[slots];
      values = new long[slots];
      alongLine = new long[slots];
      fromBaseline = new long[slots];
      groupEnds = new int[slots];
      wholeBits = new int[slots];
      lineCodes = new int[slots];
      baselineCodes = new int[slots];
    }
    return slots;
  }

  private int groupEnd(RowShape shape, int from) {
    int group = shape.groups[chosen[from]];
    int end = Math.min(count, from + MOST_IN_GROUP);
    int to = from + 1;
    while (to < end && shape.groups[chosen[to]] == group) {
      to++;
    }
    return to;
  }

  /**
   * How far a slot moves in {@code ticks}, if it moved by {@code step} in {@code span}. Overflow
   * wraps the same way on both ends, so it costs bits but never correctness.
   */
  private static long extrapolate(long step, long ticks, long span) {
    return span <= 1 ? step * ticks : span == 2 ? step * ticks / 2 : step * ticks / span;
  }

  /** A group's code: the width of its residuals, unless its slots are cheaper whole. */
  private static int codeFor(long residuals, int codeBits, int groupSize, int wholeBits) {
    int width = Bits.width(residuals);
    return width < escape(codeBits) && storedBits(width, groupSize) * groupSize <= wholeBits
        ? width
        : escape(codeBits);
  }

  private static int groupBits(int code, int codeBits, int groupSize, int wholeBits) {
    return codeBits
        + (code == escape(codeBits) ? wholeBits : storedBits(code, groupSize) * groupSize);
  }

  private static int codeBits(int slotWidth, boolean onLine) {
    if (slotWidth == Shape.VARYING) {
      // A line that misses by more than 14 bits is of little use.
      return onLine ? 4 : 6;
    }
    return slotWidth <= NARROW_BITS ? 0 : slotWidth <= 20 ? 4 : slotWidth <= 40 ? 5 : 6;
  }

  /** The code which says that a group's slots follow whole. */
  private static int escape(int codeBits) {
    return (1 << codeBits) - 1;
  }

  /** A residual that is alone in its group has its top bit set, so that bit is left out. */
  private static int storedBits(int width, int groupSize) {
    return groupSize == 1 ? Math.max(0, width - 1) : width;
  }

  private static int wholeSize(int slotWidth, long value) {
    return slotWidth == Shape.VARYING ? Bits.varSize(Bits.zigzag(value)) : slotWidth;
  }
}
