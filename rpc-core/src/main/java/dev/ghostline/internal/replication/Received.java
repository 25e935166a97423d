package dev.ghostline.internal.replication;

import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.Held;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The values that the server last sent for one actor or component. What the game writes to its
 * fields does not touch them, and a reference can be read from them again when its target comes or
 * goes.
 */
final class Received {
  /** One property's bookkeeping. */
  final class Slot extends References.Holder {
    final Field field;

    /** Whether the server's value is in force, rather than the constructor's. */
    boolean shown;

    /** Whether the field must be set at the next commit. */
    boolean stale;

    /**
     * Whether the next setting may leave the field as it is, so that {@code onRep} must look first.
     */
    boolean maybeSame;

    /**
     * Whether it names something that has left, which is a change even if the same id comes back.
     */
    boolean lostTarget;

    /** The constructor's value, for a property that can be hidden again. */
    @Nullable Held original;

    @Nullable CollectionMirror mirror;

    Slot(Field field) {
      this.field = field;
    }

    Received owner() {
      return Received.this;
    }

    @Override
    void onTargetChanged(boolean left) {
      maybeSame = true;
      lostTarget |= left;
      batch.enqueue(this);
    }
  }

  final Part part;
  final Layout layout;
  final Version values;
  final Slot[] slots;

  /** The same, parents first and then as they stand in the source. */
  final Slot[] inDeclarationOrder;

  private final ChangeBatch batch;

  /** The constructor's values, for the properties that are overwritten in place. */
  @Nullable Version originals;

  boolean queued;

  Received(Part part, Layout layout, ChangeBatch batch) {
    this.part = part;
    this.layout = layout;
    this.batch = batch;
    values = new Version(layout.widths.length, layout.blobCount);
    slots = new Slot[layout.fields.length];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = new Slot(layout.fields[i]);
    }
    inDeclarationOrder = slots.clone();
    for (int first = 0, end = 0; first < slots.length; first = end) {
      while (end < slots.length
          && slots[end].field.property().declarer() == slots[first].field.property().declarer()) {
        end++;
      }
      Arrays.sort(
          inDeclarationOrder,
          first,
          end,
          Comparator.comparingInt(slot -> slot.field.property().declarationOrder()));
    }
  }

  /** Takes a property's value from a version of the whole entity, if it is new. */
  void take(Field source, Version version) {
    Slot slot = slots[source.index()];
    Field own = slot.field;
    if (source.isBlob() && version.blobs[source.at()] == null) {
      return;
    }
    if (slot.shown
        && (source.isBlob()
            ? Blob.same(version.blobs[source.at()], values.blobs[own.at()])
            : sameSlots(version.slots, source.at(), own))) {
      return;
    }
    source.copy(version, own, values);
    slot.maybeSame = !slot.shown || slot.stale || own.property().mayNameActors();
    slot.shown = true;
    batch.enqueue(slot);
  }

  private boolean sameSlots(long[] source, int from, Field own) {
    for (int i = 0; i < own.slots(); i++) {
      if (source[from + i] != values.slots[own.at() + i]) {
        return false;
      }
    }
    return true;
  }

  /** Sends a property back to its constructor's value, because this client may no longer see it. */
  void hide(int index) {
    Slot slot = slots[index];
    if (slot.shown && !slot.field.isInitial()) {
      slot.shown = false;
      slot.maybeSame = true;
      batch.enqueue(slot);
    }
  }
}
