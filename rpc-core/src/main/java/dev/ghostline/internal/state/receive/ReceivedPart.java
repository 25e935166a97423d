package dev.ghostline.internal.state.receive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.ByteCopy;
import dev.ghostline.internal.state.codec.DeltaCodec;
import dev.ghostline.internal.state.codec.ElementCopy;
import dev.ghostline.internal.state.codec.JournalCopy;
import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.PartLayout;
import dev.ghostline.internal.state.model.Projection;
import dev.ghostline.internal.world.Part;
import org.jspecify.annotations.Nullable;

/**
 * The values that the server last sent for one actor or component. What the game writes to its
 * fields does not touch them, and a reference can be read from them again when its target comes or
 * goes.
 */
final class ReceivedPart {
  final PartLayout layout;
  final long[] slots;
  final JournalCopy[] journals;

  /** Null if the game has no object for it, because a constructor threw. */
  @Nullable PartBinding binding;

  /** The replica that it was last listed in. */
  @Nullable Replica replica;

  Projection shown;

  /** During an anchor that changes its mask: the slots so far, and what was shown before. */
  private long @Nullable [] arriving;

  private long maskBefore;

  ReceivedPart(PartLayout layout) {
    this.layout = layout;
    shown = layout.project(0);
    slots = new long[layout.widths.length];
    journals = new JournalCopy[layout.journalCount];
    for (Field field : layout.fields) {
      if (field.storage() == Field.Storage.ELEMENTS) {
        journals[field.at()] = new ElementCopy();
      } else if (field.storage() != Field.Storage.SLOTS) {
        journals[field.at()] = new ByteCopy(field.storage() == Field.Storage.BYTES);
      }
    }
  }

  /** Comes before the overlay of an anchor that lists it. */
  void beginMask(long mask, boolean isNew) {
    maskBefore = isNew ? 0 : shown.mask;
    shown = layout.project(isNew ? mask | Audiences.INITIAL : mask);
    arriving = slots.clone();
    for (int slot : shown.slots) {
      arriving[slot] = layout.fieldsBySlot[slot].isShownBy(maskBefore) ? slots[slot] : 0;
    }
  }

  /** Comes after that overlay. */
  void endMask() {
    long[] arrived = requireNonNull(arriving);
    arriving = null;
    for (Field field : layout.fields) {
      if (!field.isShownBy(shown.mask)) {
        hide(field);
      } else if (field.slots() > 0) {
        boolean changed = false;
        for (int slot = field.at(); slot < field.at() + field.slots(); slot++) {
          changed |= slots[slot] != arrived[slot];
          slots[slot] = arrived[slot];
        }
        take(field, changed);
      }
    }
    shown = layout.project(shown.mask & ~Audiences.INITIAL);
  }

  /** Reads its share of an overlay. */
  void readOverlay(BitReader in, int mostBytes) {
    Field taken = null;
    long item = -1;
    for (long skipped; (skipped = DeltaCodec.readSkip(in)) >= 0; ) {
      item += skipped + 1;
      MalformedException.check(
          item < shown.slots.length + shown.journals.length,
          "an update names a property that its actor does not have");
      if (item >= shown.slots.length) {
        Field field = shown.journals[(int) item - shown.slots.length];
        take(field, journals[field.at()].read(in, mostBytes));
        continue;
      }
      int slot = shown.slots[(int) item];
      long value = DeltaCodec.readSlot(in, layout.widths[slot]);
      if (arriving != null) {
        arriving[slot] = value;
      } else {
        taken = set(slot, value, taken);
      }
    }
  }

  /** Takes its slots from those of a row, and returns where they end there. */
  int takeFrom(long[] row, int from) {
    Field taken = null;
    int at = from;
    for (int slot : shown.slots) {
      taken = set(slot, row[at++], taken);
    }
    return at;
  }

  /** The other way round. */
  int copyTo(long[] row, int from) {
    int at = from;
    for (int slot : shown.slots) {
      row[at++] = slots[slot];
    }
    return at;
  }

  /** Returns the last field that has changed, which need not be taken again for its next slot. */
  @SuppressWarnings("ReferenceEquality") // A layout has one object for each field.
  private @Nullable Field set(int slot, long value, @Nullable Field taken) {
    if (slots[slot] == value) {
      return taken;
    }
    slots[slot] = value;
    Field field = layout.fieldsBySlot[slot];
    if (field != taken) {
      take(field, true);
    }
    return field;
  }

  void take(Field field, boolean changed) {
    if (binding == null || !binding.take(field, changed)) {
      if (field.storage() == Field.Storage.ELEMENTS) {
        ((ElementCopy) journals[field.at()]).unseen.clear();
      }
    }
  }

  /** Shows a field's value as it was last sent. */
  void show(Part part, Field field, StateVisitor visitor) {
    if (field.slots() > 0) {
      visitor.onSlots(part, field, slots, field.at(), 1);
    } else if (journals[field.at()] instanceof ByteCopy copy) {
      visitor.onBytes(part, field, copy.bytes(), copy.bits());
    } else {
      visitor.onElements(part, field, ((ElementCopy) journals[field.at()]).elements());
    }
  }

  void hide(Field field) {
    if (binding != null) {
      binding.hide(field);
    }
  }
}
