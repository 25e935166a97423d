package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.Property;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a packet's changes on a client in phases, so that no hook sees them half done: all fields
 * are set, then the {@code onRep} methods run, then {@code beginPlay} and the ownership hooks.
 */
final class ChangeBatch {
  /** A property whose {@code onRep} or listeners are due. Pooled. */
  private static final class Notice {
    final Held previous = new Held();
    Received.@Nullable Slot slot;
  }

  /** An entity whose parts or owner changed. */
  private record Restructured(Entity entity, Replica replica, boolean ownerChanged) {}

  private final References references;
  private final Scene scene;
  private final Layouts layouts;
  private final Capturer capturer;
  private final StateReader reader;
  private final Held held = new Held();
  private final List<Received> changed = new ArrayList<>();
  private final List<Restructured> restructured = new ArrayList<>();
  private final List<Notice> notices = new ArrayList<>();

  /** For each of the changed parts, where its notices end. */
  private final IntArrayList noticeEnds = new IntArrayList();

  private int noticeCount;

  ChangeBatch(Scene scene, Layouts layouts, References references, int nesting) {
    this.scene = scene;
    this.layouts = layouts;
    this.references = references;
    capturer = new Capturer(scene, nesting);
    reader = new StateReader(references, nesting);
  }

  /**
   * A part's received values. At first use, it keeps the constructor's values that may be needed
   * again.
   */
  Received receivedOf(Part part) {
    if (part.received == null) {
      Received received = new Received(part, layouts.of(List.of(part.type())), this);
      part.received = received;
      for (Received.Slot slot : received.slots) {
        scene.guarded(() -> keepOriginal(received, slot));
      }
    }
    return (Received) part.received;
  }

  private void keepOriginal(Received received, Received.Slot slot) {
    Property property = slot.field.property();
    if (slot.field.isCollection()) {
      EntryStore store = Stores.of(received.part, property, held);
      slot.mirror =
          new CollectionMirror(
              slot, store, capturer.snapshot(store, property), reader, references, scene);
    } else if (property.condition() != Condition.NONE
        && property.kind() == Property.Kind.IN_PLACE) {
      if (received.originals == null) {
        received.originals = received.layout.take();
      }
      capturer.capture(slot.field, received.part, received.layout.zero, received.originals);
    } else if (property.condition() != Condition.NONE) {
      slot.original = new Held();
      property.save(received.part.instance, slot.original);
    }
  }

  /** Follows the references that a level put in a placed part, which the server will never send. */
  void followReferences(Part part) {
    Received received = receivedOf(part);
    for (Received.Slot slot : received.slots) {
      Property property = slot.field.property();
      if (slot.mirror != null && property.mayNameActors()) {
        scene.guarded(slot.mirror::followReferences);
      } else if (property.mayNameActors() && tryCapture(received, slot.field, received.values)) {
        slot.shown = true;
        scene.guarded(() -> property.codec().read(reader.over(slot.field, received.values)));
        references.assign(slot);
      }
    }
  }

  /** Lets go of parts that have left, and has the references to them from elsewhere read again. */
  void release(List<Part> parts) {
    for (Part part : parts) {
      if (part.received instanceof Received received) {
        for (Received.Slot slot : received.slots) {
          references.release(slot);
          if (slot.mirror != null) {
            slot.mirror.release();
          }
        }
      }
    }
    for (Part part : parts) {
      references.onLeft(part.id());
    }
  }

  void enqueue(Received.Slot slot) {
    slot.stale = true;
    Received received = slot.owner();
    if (!received.queued) {
      received.queued = true;
      changed.add(received);
    }
  }

  void onRestructured(Entity entity, Replica replica, boolean ownerChanged) {
    replica.restructured = true;
    restructured.add(new Restructured(entity, replica, ownerChanged));
  }

  void commit() {
    if (changed.isEmpty() && restructured.isEmpty()) {
      return;
    }
    int count = changed.size();
    try {
      for (int i = 0; i < count; i++) {
        setFields(changed.get(i));
      }
      for (int i = 0; i < count; i++) {
        notify(changed.get(i).part, i == 0 ? 0 : noticeEnds.getInt(i - 1), noticeEnds.getInt(i));
      }
      for (int i = 0; i < restructured.size() && !scene.isHalted(); i++) {
        Restructured entry = restructured.get(i);
        entry.replica().restructured = false;
        if (entry.ownerChanged()) {
          scene.lifecycle().ownerChanged(entry.entity());
        }
        scene.lifecycle().begin(entry.entity());
      }
    } finally {
      // A hook that placed an actor may have queued more, for the next commit.
      if (changed.size() == count) {
        changed.clear();
      } else {
        changed.subList(0, count).clear();
      }
      restructured.clear();
      noticeEnds.clear();
      noticeCount = 0;
    }
  }

  private void setFields(Received received) {
    received.queued = false;
    for (Received.Slot slot : received.inDeclarationOrder) {
      if (slot.stale && !received.part.isEnding()) {
        slot.stale = false;
        if (noticeCount == notices.size()) {
          notices.add(new Notice());
        }
        Notice notice = notices.get(noticeCount);
        if (setField(received, slot, notice.previous)) {
          notice.slot = slot;
          noticeCount++;
        }
        slot.maybeSame = false;
        slot.lostTarget = false;
      }
    }
    noticeEnds.add(noticeCount);
  }

  /** Returns whether anyone must hear of it. */
  private boolean setField(Received received, Received.Slot slot, Held previous) {
    Field field = slot.field;
    try {
      if (field.isCollection()) {
        return slot.mirror != null
            && slot.mirror.apply(slot.shown ? (Snapshot) received.values.blobs[field.at()] : null);
      }
      if (!field.property().hasOnRep()) {
        load(received, slot);
        return false;
      }
      field.property().save(received.part.instance, previous);
      if (!slot.maybeSame || slot.lostTarget) {
        load(received, slot);
        return true;
      }
      return loadAndCompare(received, slot);
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      // Typically a record that refuses a null reference. It is read again when the actor arrives.
      references.assign(slot);
      scene.errors().report(e);
      return false;
    }
  }

  private boolean loadAndCompare(Received received, Received.Slot slot) {
    Layout layout = received.layout;
    Version before = layout.take();
    Version after = layout.take();
    boolean comparable = tryCapture(received, slot.field, before);
    load(received, slot);
    boolean differs =
        !comparable
            || !tryCapture(received, slot.field, after)
            || slot.field.differs(before, after);
    layout.recycle(before);
    layout.recycle(after);
    return differs;
  }

  /** The game may have put anything in its own copy of a field, even what cannot be sent. */
  private boolean tryCapture(Received received, Field field, Version into) {
    try {
      capturer.capture(field, received.part, received.layout.zero, into);
      return true;
    } catch (Throwable e) {
      return false;
    }
  }

  private void load(Received received, Received.Slot slot) {
    Property property = slot.field.property();
    if (slot.shown || slot.original == null) {
      property.read(
          received.part.instance,
          reader.over(
              slot.field, slot.shown ? received.values : requireNonNull(received.originals)));
      references.assign(slot);
    } else {
      property.restore(received.part.instance, slot.original);
      references.release(slot);
    }
  }

  private void notify(Part part, int from, int to) {
    for (int i = from; i < to; i++) {
      Notice notice = notices.get(i);
      Received.Slot slot = requireNonNull(notice.slot);
      try {
        if (slot.mirror != null && !scene.isHalted()) {
          slot.mirror.tellListeners();
        }
        if (slot.field.property().hasOnRep() && !scene.isHalted()) {
          slot.field.property().runOnRep(part.instance, notice.previous);
        }
      } catch (Throwable error) {
        scene.errors().report(error);
      }
      notice.slot = null;
      notice.previous.object = null;
    }
    try {
      if (!part.isEnding() && !scene.isHalted()) {
        scene.hooks().updated(part);
      }
    } catch (Throwable error) {
      scene.errors().report(error);
    }
  }
}
