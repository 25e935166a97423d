package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.spi.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a version as its difference from a baseline, or from the line through two.
 *
 * <pre>
 * {1 small(items skipped)} 0   which of the slots at rest, and then the blobs, have changed
 * mode                         0 along the line | 1 0 from the baseline | 1 1 whole; with no line, the last bit alone
 * group ...                    the moving and the changed slots: a width, then up to four residuals of that width
 * blob ...                     the changed blobs
 * </pre>
 *
 * A slot is moving if the two baselines differ in it. Both ends know that, so it costs no bit to
 * say so.
 */
final class DeltaCodec {
  private static final int MOST_IN_GROUP = 4;

  /** A slot this narrow is cheaper whole than as a width and a residual. */
  private static final int NARROW = 6;

  private int[] chosen = new int[16];
  private long[] alongLine = new long[16];
  private long[] fromBaseline = new long[16];
  private int count;
  private boolean wroteLine;
  private boolean wroteWhole;
  private final List<Field> changedBlobs = new ArrayList<>();

  /**
   * {@code older} is null where there is only one baseline; {@code base} is the layout's zero where
   * there is none.
   */
  void write(
      BitWriter out, Projection projection, Version value, Version base, @Nullable Version older) {
    boolean hasLine = writeChoice(out, projection, value, base, older);
    Layout layout = projection.layout;
    if (count > 0) {
      int whole = 1;
      for (int i = 0; i < count; i++) {
        int slot = chosen[i];
        whole += wholeSize(layout.widths[slot], value.slots[slot]);
        fromBaseline[i] = Bits.zigzag(value.slots[slot] - base.slots[slot]);
        alongLine[i] =
            hasLine
                ? Bits.zigzag(
                    value.slots[slot] - predict(slot, value.tick, base, requireNonNull(older)))
                : 0;
      }
      int flat = 1 + writeGroups(null, layout, value, fromBaseline, 0, count);
      boolean line =
          hasLine && writeGroups(null, layout, value, alongLine, 0, count) <= Math.min(flat, whole);
      if (hasLine) {
        out.writeBit(!line);
      }
      if (!line) {
        out.writeBit(whole < flat);
      }
      wroteLine = line;
      wroteWhole = !line && whole < flat;
      if (!wroteWhole) {
        writeGroups(out, layout, value, line ? alongLine : fromBaseline, 0, count);
      } else {
        writeWhole(out, layout, value, 0, count);
      }
    }
    for (int i = 0; i < changedBlobs.size(); i++) {
      writeBlob(out, changedBlobs.get(i), value, base);
    }
  }

  /** Writes a delta only to learn how many bits each slot takes. A group's are shared evenly. */
  void measureSlots(
      BitWriter scratch,
      Projection projection,
      Version value,
      Version base,
      @Nullable Version older,
      double[] bitsBySlot) {
    write(scratch, projection, value, base, older);
    Layout layout = projection.layout;
    Arrays.fill(bitsBySlot, 0, value.slots.length, 0);
    for (int from = 0, to; from < count; from = to) {
      to = wroteWhole ? from + 1 : groupEnd(layout, from);
      double bits =
          wroteWhole
              ? wholeSize(layout.widths[chosen[from]], value.slots[chosen[from]])
              : writeGroups(null, layout, value, wroteLine ? alongLine : fromBaseline, from, to);
      for (int i = from; i < to; i++) {
        bitsBySlot[chosen[i]] = bits / (to - from);
      }
    }
  }

  /** The bits that a blob takes in a delta. The writer must be empty. */
  static int measureBlob(BitWriter scratch, Field field, Version value, Version base) {
    if (value.blobs[field.at()] != base.blobs[field.at()]) {
      writeBlob(scratch, field, value, base);
    }
    return scratch.bitLength();
  }

  private boolean writeChoice(
      BitWriter out, Projection projection, Version value, Version base, @Nullable Version older) {
    start(projection);
    boolean anyMoving = false;
    int skipped = 0;
    for (int slot : projection.slots) {
      if (older != null && base.slots[slot] != older.slots[slot]) {
        anyMoving = true;
        chosen[count++] = slot;
      } else if (value.slots[slot] != base.slots[slot]) {
        skipped = writeSkip(out, skipped);
        chosen[count++] = slot;
      } else {
        skipped++;
      }
    }
    for (Field field : projection.blobs) {
      if (value.blobs[field.at()] != base.blobs[field.at()]) {
        skipped = writeSkip(out, skipped);
        changedBlobs.add(field);
      } else {
        skipped++;
      }
    }
    out.writeBit(false);
    return anyMoving;
  }

  private static int writeSkip(BitWriter out, int skipped) {
    out.writeBit(true);
    out.writeSmall(skipped);
    return 0;
  }

  /** Returns the size in bits. Given no writer, it only measures. */
  private int writeGroups(
      @Nullable BitWriter out, Layout layout, Version value, long[] residuals, int first, int end) {
    int total = 0;
    for (int from = first, to; from < end; from = to) {
      to = groupEnd(layout, from);
      int slotWidth = layout.widths[chosen[from]];
      int codeBits = codeBits(slotWidth);
      int escape = (1 << codeBits) - 1;
      long all = 0;
      int whole = 0;
      for (int i = from; i < to; i++) {
        all |= residuals[i];
        whole += wholeSize(slotWidth, value.slots[chosen[i]]);
      }
      int width = Bits.width(all);
      int each = storedBits(width, to - from);
      boolean asResiduals = width < escape && each * (to - from) <= whole;
      total += codeBits + (asResiduals ? each * (to - from) : whole);
      if (out != null) {
        out.writeWord(asResiduals ? width : escape, codeBits);
        if (asResiduals) {
          for (int i = from; i < to; i++) {
            out.write(residuals[i], each);
          }
        } else {
          writeWhole(out, layout, value, from, to);
        }
      }
    }
    return total;
  }

  private void writeWhole(BitWriter out, Layout layout, Version value, int from, int to) {
    for (int i = from; i < to; i++) {
      int width = layout.widths[chosen[i]];
      if (width == Shape.VARYING) {
        out.writeVar(Bits.zigzag(value.slots[chosen[i]]));
      } else {
        out.write(value.slots[chosen[i]], width);
      }
    }
  }

  private static void writeBlob(BitWriter out, Field field, Version value, Version base) {
    Object now = value.blobs[field.at()];
    Object before = base.blobs[field.at()];
    if (field.isCollection()) {
      CollectionDelta.write(
          (Snapshot) requireNonNullElse(before, Snapshot.EMPTY),
          (Snapshot) requireNonNull(now),
          out);
    } else {
      ((Blob) requireNonNull(now)).writeAgainst((Blob) requireNonNullElse(before, Blob.EMPTY), out);
    }
  }

  /**
   * Overwrites what changed in {@code value}, which has its tick and holds the baseline's values.
   */
  void read(
      BitReader in,
      Projection projection,
      Version value,
      Version base,
      @Nullable Version older,
      int maxBytes) {
    boolean hasLine = readChoice(in, projection, base, older);
    Layout layout = projection.layout;
    if (count > 0) {
      boolean line = hasLine && !in.readBit();
      if (!line && in.readBit()) {
        readWhole(in, layout, value, 0, count);
      } else {
        readGroups(in, layout, value, base, line ? older : null);
      }
    }
    for (int i = 0; i < changedBlobs.size(); i++) {
      Field field = changedBlobs.get(i);
      Object before = base.blobs[field.at()];
      value.blobs[field.at()] =
          field.isCollection()
              ? CollectionDelta.read(
                  (Snapshot) requireNonNullElse(before, Snapshot.EMPTY), in, maxBytes)
              : Blob.readAgainst((Blob) requireNonNullElse(before, Blob.EMPTY), in, maxBytes);
    }
  }

  private boolean readChoice(
      BitReader in, Projection projection, Version base, @Nullable Version older) {
    start(projection);
    boolean anyMoving = false;
    long toSkip = readSkip(in);
    for (int slot : projection.slots) {
      if (older != null && base.slots[slot] != older.slots[slot]) {
        anyMoving = true;
        chosen[count++] = slot;
      } else if (toSkip-- == 0) {
        chosen[count++] = slot;
        toSkip = readSkip(in);
      }
    }
    for (Field field : projection.blobs) {
      if (toSkip-- == 0) {
        changedBlobs.add(field);
        toSkip = readSkip(in);
      }
    }
    MalformedException.check(toSkip < 0, "an update names a property that its actor does not have");
    return anyMoving;
  }

  private static long readSkip(BitReader in) {
    return in.readBit() ? in.readSmall() : -1;
  }

  private void readGroups(
      BitReader in, Layout layout, Version value, Version base, @Nullable Version older) {
    for (int from = 0, to; from < count; from = to) {
      to = groupEnd(layout, from);
      int slotWidth = layout.widths[chosen[from]];
      int codeBits = codeBits(slotWidth);
      int width = in.readInt(codeBits);
      if (width == (1 << codeBits) - 1) {
        readWhole(in, layout, value, from, to);
        continue;
      }
      int each = storedBits(width, to - from);
      long mask = slotWidth == Shape.VARYING ? -1 : Bits.mask(slotWidth);
      for (int i = from; i < to; i++) {
        int slot = chosen[i];
        long residual = in.read(each) | (each < width ? 1L << each : 0);
        value.slots[slot] =
            (older == null ? base.slots[slot] : predict(slot, value.tick, base, older))
                    + Bits.unzigzag(residual)
                & mask;
      }
    }
  }

  private void readWhole(BitReader in, Layout layout, Version value, int from, int to) {
    for (int i = from; i < to; i++) {
      int width = layout.widths[chosen[i]];
      value.slots[chosen[i]] =
          width == Shape.VARYING ? Bits.unzigzag(in.readVar()) : in.read(width);
    }
  }

  private void start(Projection projection) {
    count = 0;
    changedBlobs.clear();
    if (chosen.length < projection.slots.length) {
      chosen = new int[projection.slots.length];
      alongLine = new long[chosen.length];
      fromBaseline = new long[chosen.length];
    }
  }

  private int groupEnd(Layout layout, int from) {
    int to = from + 1;
    while (to < count
        && to - from < MOST_IN_GROUP
        && layout.groups[chosen[to]] == layout.groups[chosen[from]]) {
      to++;
    }
    return to;
  }

  /** Overflow wraps the same way on both ends, so it costs bits but never correctness. */
  private static long predict(int slot, long tick, Version base, Version older) {
    long step = (base.slots[slot] - older.slots[slot]) * (tick - base.tick);
    long span = base.tick - older.tick;
    return base.slots[slot] + (span == 1 ? step : step / span);
  }

  /** The size of a group's width. Its highest value says that the slots follow whole. */
  private static int codeBits(int slotWidth) {
    if (slotWidth == Shape.VARYING) {
      return 5;
    }
    return slotWidth <= NARROW ? 0 : slotWidth <= 20 ? 4 : slotWidth <= 40 ? 5 : 6;
  }

  /** A residual that is alone in its group has its top bit set, so that bit is left out. */
  private static int storedBits(int width, int groupSize) {
    return groupSize == 1 ? Math.max(0, width - 1) : width;
  }

  private static int wholeSize(int slotWidth, long value) {
    return slotWidth == Shape.VARYING ? Bits.varSize(Bits.zigzag(value)) : slotWidth;
  }
}
