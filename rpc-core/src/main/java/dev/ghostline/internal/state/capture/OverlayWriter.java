package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.state.codec.DeltaCodec;
import dev.ghostline.internal.state.codec.Journal;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Projection;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an overlay: the present value of whatever changed after a stamp. It needs no baseline, and
 * is right for a client that has the actor as of that stamp or any later one.
 *
 * <pre>
 * overlay = {1 small(serials skipped) part} 0
 * part    = {1 small(items skipped) (slot, whole | journal)} 0    the items are its visible slots, then its journals
 * </pre>
 */
@SuppressWarnings("deprecation") // Property is deprecated for games.
public final class OverlayWriter {
  /** Hears how many bits each value took. */
  public interface Meter {
    void onValue(Part part, Property property, double bits);
  }

  private final List<PartState> parts = new ArrayList<>();
  private @Nullable Meter meter;
  private int lastSerial;
  private int skipped;
  private boolean partIsOpen;

  public void setMeter(@Nullable Meter meter) {
    this.meter = meter;
  }

  /**
   * Writes what changed in a row after a tick, leaving out the row's own slots if a delta has them.
   * Returns false, leaving rubbish, if the writer would get longer than {@code endBit}.
   */
  public boolean writeUpdate(BitWriter out, Row row, long tick, boolean afterDelta, int endBit) {
    long since = Stamps.endOf(tick);
    row.actor.listParts(since, row.build, parts);
    begin();
    boolean fits = true;
    for (int i = 0; fits && i < parts.size(); i++) {
      PartState part = parts.get(i);
      long mask = part.maskWithin(row.mask);
      fits = write(out, part, mask, mask, since, !(afterDelta && part.packed), endBit);
    }
    parts.clear();
    finish(out);
    return fits;
  }

  public void begin() {
    lastSerial = -1;
  }

  /**
   * Adds a part, after those with lower serials. What the client could not see before goes whole,
   * and a slot of that is left out if it is 0.
   */
  public void write(BitWriter out, PartState part, long maskBefore, long mask, long sinceStamp) {
    write(out, part, maskBefore, mask, sinceStamp, /* withSlots= */ true, Integer.MAX_VALUE);
  }

  public void finish(BitWriter out) {
    out.writeBit(false);
  }

  private boolean write(
      BitWriter out,
      PartState part,
      long maskBefore,
      long mask,
      long sinceStamp,
      boolean withSlots,
      int endBit) {
    Projection shown = part.layout.project(mask);
    partIsOpen = false;
    skipped = withSlots ? 0 : shown.slots.length;
    for (int i = 0; withSlots && i < shown.slots.length; i++) {
      int slot = shown.slots[i];
      Field field = part.layout.fieldsBySlot[slot];
      boolean needed =
          field.isShownBy(maskBefore)
              ? part.changedStampOf(slot) > sinceStamp
              : part.valueOf(slot) != 0;
      if (pick(out, part, needed)) {
        int start = out.bitLength();
        DeltaCodec.writeSlot(out, part.layout.widths[slot], part.valueOf(slot));
        measure(part, field, out.bitLength() - start);
      }
    }
    for (Field field : shown.journals) {
      Journal<?> journal = part.journals[field.at()];
      long since = field.isShownBy(maskBefore) ? sinceStamp : Stamps.NEVER;
      if (pick(out, part, journal.changedStamp() > since)) {
        int start = out.bitLength();
        if (!journal.write(out, since, endBit)) {
          return false;
        }
        measure(part, field, out.bitLength() - start);
      }
    }
    if (partIsOpen) {
      out.writeBit(false);
    }
    return out.bitLength() <= endBit;
  }

  /** Moves past an item, and names it if it is needed. */
  private boolean pick(BitWriter out, PartState part, boolean needed) {
    if (!needed) {
      skipped++;
      return false;
    }
    if (!partIsOpen) {
      partIsOpen = true;
      out.writeBit(true);
      out.writeSmall(part.part.serial() - lastSerial - 1);
      lastSerial = part.part.serial();
    }
    out.writeBit(true);
    out.writeSmall(skipped);
    skipped = 0;
    return true;
  }

  private void measure(PartState part, Field field, int bits) {
    if (meter != null) {
      meter.onValue(part.part, field.property(), bits);
    }
  }
}
