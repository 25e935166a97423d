package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.state.codec.ByteJournal;
import dev.ghostline.internal.state.codec.ElementJournal;
import dev.ghostline.internal.state.codec.Journal;
import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.OlderLayout;
import dev.ghostline.internal.state.model.PartLayout;
import dev.ghostline.internal.state.model.Projection;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.util.Prefetch;
import dev.ghostline.internal.world.Part;
import org.jspecify.annotations.Nullable;

/** The last captured values of one actor or component, and when each changed. */
public final class PartState {
  private static final int[] NO_CUSTOMS = {};
  private static final Journal<?>[] NO_JOURNALS = {};

  public final Part part;
  public final PartLayout layout;

  /** Whether its slots are in its actor's rows. See {@link LooseParts} for the others. */
  public final boolean packed;

  /** Each slot's value, and then the stamp of its last change. */
  final long[] slots;

  final Journal<?>[] journals;

  /** For each of its {@code visibleTo} methods, the bit in its actor's mask. */
  final int[] customBits;

  /** Only for a loose part: the list of them by their last change, and whether it was pushed. */
  long changedStamp;

  @Nullable PartState older;
  @Nullable PartState newer;
  boolean pushed;

  /** False until its values have been read for the first time. */
  boolean captured;

  /** Null unless these are the values as an older build has them. See {@link Translator}. */
  final @Nullable OlderLayout translation;

  /** A list, from the present values through their translations. */
  @Nullable PartState nextTranslation;

  PartState(Part part, PartLayout layout, boolean packed) {
    this(
        part,
        layout,
        packed,
        layout.customs.isEmpty() ? NO_CUSTOMS : new int[layout.customs.size()],
        null);
  }

  private PartState(
      Part part,
      PartLayout layout,
      boolean packed,
      int[] customBits,
      @Nullable OlderLayout translation) {
    this.customBits = customBits;
    this.translation = translation;
    this.part = part;
    this.layout = layout;
    this.packed = packed;
    slots = new long[2 * layout.widths.length];
    journals = layout.journalCount == 0 ? NO_JOURNALS : new Journal<?>[layout.journalCount];
    for (Field field : layout.fields) {
      if (field.storage() == Field.Storage.ELEMENTS) {
        journals[field.at()] = new ElementJournal();
      } else if (field.storage() != Field.Storage.SLOTS) {
        journals[field.at()] = new ByteJournal(field.storage() == Field.Storage.BYTES);
      }
    }
  }

  /** Adds a translation, which has no values yet but in the journals that it shares. */
  PartState addTranslation(OlderLayout older) {
    PartState view = new PartState(part, older.layout, packed, customBits, older);
    for (Field field : older.layout.fields) {
      if (field.slots() == 0 && older.conversionOf(field) == null) {
        view.journals[field.at()] = journals[layout.fields[field.index()].at()];
      }
    }
    view.nextTranslation = nextTranslation;
    nextTranslation = view;
    return view;
  }

  /** Shows all of its values, if it has any yet. */
  public void show(StateVisitor visitor) {
    for (int i = 0; captured && i < layout.fields.length; i++) {
      show(layout.fields[i], visitor, /* lastChange= */ false);
    }
  }

  void show(Field field, StateVisitor visitor, boolean lastChange) {
    if (field.slots() > 0) {
      visitor.onSlots(part, field, slots, 2 * field.at(), 2);
    } else if (journals[field.at()].changedStamp() != Stamps.NEVER) {
      journals[field.at()].show(part, field, visitor, lastChange);
    }
  }

  void set(int slot, long value, long stamp) {
    if (slots[2 * slot] != value) {
      slots[2 * slot] = value;
      slots[2 * slot + 1] = stamp;
    }
  }

  long changedStampOf(Field field) {
    long stamp = field.slots() == 0 ? journals[field.at()].changedStamp() : Stamps.NEVER;
    for (int i = 0; i < field.slots(); i++) {
      stamp = Math.max(stamp, changedStampOf(field.at() + i));
    }
    return stamp;
  }

  /** For {@link Prefetch}: loads its slots. */
  long touch() {
    return slots.length == 0 ? 0 : slots[slots.length / 2] + slots[slots.length - 1];
  }

  long valueOf(int slot) {
    return slots[2 * slot];
  }

  long changedStampOf(int slot) {
    return slots[2 * slot + 1];
  }

  boolean hasSlotChangedAfter(long stamp, Projection shown) {
    for (int slot : shown.slots) {
      if (changedStampOf(slot) > stamp) {
        return true;
      }
    }
    return false;
  }

  boolean hasJournalChangedAfter(long stamp, Projection shown) {
    for (Field field : shown.journals) {
      if (journals[field.at()].changedStamp() > stamp) {
        return true;
      }
    }
    return false;
  }

  /** Its own mask, given its actor's. They differ in how the custom bits are numbered. */
  public long maskWithin(long actorMask) {
    long mask = actorMask & ~Audiences.CUSTOM;
    for (int i = 0; i < customBits.length; i++) {
      mask |= (actorMask >>> customBits[i] & 1) == 0 ? 0 : Audiences.custom(i);
    }
    return mask & layout.audiences;
  }

  /** The other way round. */
  long toActorMask(long mask) {
    long actorMask = mask & ~Audiences.CUSTOM;
    for (int i = 0; i < customBits.length; i++) {
      actorMask |= (mask & Audiences.custom(i)) == 0 ? 0 : 1L << customBits[i];
    }
    return actorMask;
  }

  /** Lets go of old edits here and in its translations, and returns whether any are left. */
  boolean forgetEditsUpTo(long stamp) {
    boolean anyLeft = false;
    for (PartState view = this; view != null; view = view.nextTranslation) {
      for (Journal<?> journal : view.journals) {
        journal.forgetUpTo(stamp);
        anyLeft |= journal.hasEdits();
      }
    }
    return anyLeft;
  }

  /** An upper bound on what it takes in a spawn. */
  long wholeBytes() {
    // The largest number takes ten bytes, and a part's id, class and framing about sixteen.
    long bytes = 10L * layout.widths.length + 16L * (journals.length + 1);
    for (Journal<?> journal : journals) {
      bytes += journal.wholeBits() / Byte.SIZE;
    }
    return bytes;
  }
}
