package dev.ghostline.internal.state.receive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.capture.ValueEncoder;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.util.Prefetch;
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
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
final class ChangeBatch {
  /**
   * A value that names more actors than this is read again only at a full commit. Else n actors
   * that come or go would have it read n times.
   */
  private static final int FEW_REFERENCES = 32;

  /** A property whose {@code onRep} or listeners are due. Pooled. */
  private static final class Notice {
    final Held previous = new Held();
    PartBinding.@Nullable Member member;
  }

  /** An entity whose parts or owner changed. */
  private record Restructured(Entity entity, @Nullable Replica replica, boolean ownerChanged) {}

  /** Set by the receiver. */
  List<ReceiveObserver> observers = List.of();

  private final Prefetch prefetch = new Prefetch();
  private final Scene scene;
  private final ValueEncoder encoder;
  private final StateReader reader;
  private final Encoded before = new Encoded();
  private final Encoded after = new Encoded();
  private final List<PartBinding> changed = new ArrayList<>();
  private final List<PartBinding.Member> postponed = new ArrayList<>();
  private final List<Restructured> restructured = new ArrayList<>();
  private final List<Notice> notices = new ArrayList<>();

  /** For each of the changed parts, where its notices end. */
  private final IntArrayList noticeEnds = new IntArrayList();

  private int noticeCount;

  ChangeBatch(Scene scene, ValueEncoder encoder, StateReader reader) {
    this.scene = scene;
    this.encoder = encoder;
    this.reader = reader;
  }

  void enqueue(PartBinding.Member member) {
    member.stale = true;
    PartBinding binding = member.owner();
    if (binding.staleBits == 0) {
      changed.add(binding);
    }
    binding.staleBits |= member.bit;
  }

  void onTargetChanged(PartBinding.Member member) {
    if (member.referenceCount() <= FEW_REFERENCES) {
      enqueue(member);
    } else if (!member.postponed) {
      member.postponed = true;
      postponed.add(member);
    }
  }

  void onRestructured(Entity entity, @Nullable Replica replica, boolean ownerChanged) {
    if (replica != null) {
      replica.restructured = true;
    }
    restructured.add(new Restructured(entity, replica, ownerChanged));
  }

  /** A commit that leaves nothing out. */
  void commitFully() {
    for (int i = 0; i < postponed.size(); i++) {
      if (postponed.get(i).postponed) {
        enqueue(postponed.get(i));
      }
    }
    postponed.clear();
    commit();
  }

  void commit() {
    if (changed.isEmpty() && restructured.isEmpty()) {
      return;
    }
    int count = changed.size();
    for (int i = 0; i < observers.size(); i++) {
      showTo(observers.get(i));
    }
    try {
      for (int i = 0; i < count; i++) {
        if (i % Prefetch.GROUP == 0) {
          prefetch(i, Math.min(count, i + Prefetch.GROUP));
        }
        setFields(changed.get(i));
      }
      for (int i = 0; i < count; i++) {
        notify(changed.get(i), i == 0 ? 0 : noticeEnds.getInt(i - 1), noticeEnds.getInt(i));
      }
      for (int i = 0; i < restructured.size() && !scene.isHalted(); i++) {
        Restructured entry = restructured.get(i);
        if (entry.replica() != null) {
          entry.replica().restructured = false;
        }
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

  private void showTo(ReceiveObserver observer) {
    for (int i = 0; i < restructured.size(); i++) {
      if (restructured.get(i).replica() != null) {
        observer.onRestructured(restructured.get(i).entity());
      }
    }
    for (int i = 0; i < changed.size(); i++) {
      for (PartBinding.Member member : changed.get(i).members) {
        if (member.stale) {
          member.show(observer);
        }
      }
    }
  }

  private void prefetch(int from, int to) {
    long loaded = 0;
    for (int i = from; i < to; i++) {
      PartBinding binding = changed.get(i);
      loaded += binding.inDeclarationOrder.length + binding.part.serial();
      loaded +=
          Prefetch.touch(binding.part.instance)
              + Prefetch.touch(binding.part.entity().root.instance);
    }
    prefetch.keep(loaded);
  }

  private void setFields(PartBinding binding) {
    long staleBits = binding.staleBits;
    binding.staleBits = 0;
    for (int i = 0; i < binding.inDeclarationOrder.length; i++) {
      PartBinding.Member member = binding.inDeclarationOrder[i];
      if ((staleBits & PartBinding.bitAt(i)) != 0 && member.stale && !binding.part.isEnding()) {
        member.stale = false;
        member.postponed = false;
        if (noticeCount == notices.size()) {
          notices.add(new Notice());
        }
        Notice notice = notices.get(noticeCount);
        if (setField(binding.part, member, notice.previous)) {
          notice.member = member;
          noticeCount++;
        }
        member.maybeSame = false;
        member.lostTarget = false;
      }
    }
    noticeEnds.add(noticeCount);
  }

  /** Returns whether anyone must hear of it. */
  private boolean setField(Part part, PartBinding.Member member, Held previous) {
    Property property = member.field.property();
    try {
      if (property.kind() == Property.Kind.COLLECTION) {
        return member.mirror != null && member.mirror.apply();
      }
      if (!property.hasOnRep()) {
        load(part, member);
        return false;
      }
      property.save(part.instance, previous);
      boolean comparable = member.maybeSame && !member.lostTarget && tryTake(before, part, member);
      load(part, member);
      return !comparable || !tryTake(after, part, member) || !before.sameAs(after, member.field);
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      // Typically a record that refuses a null reference. It is read again when the actor arrives.
      reader.references.assign(member);
      scene.errors().report(e);
      return false;
    }
  }

  /** The game may have put anything in its own copy of a field, even what cannot be sent. */
  private boolean tryTake(Encoded into, Part part, PartBinding.Member member) {
    try {
      into.take(encoder, member.field, part);
      return true;
    } catch (Throwable unsendable) {
      return false;
    }
  }

  private void load(Part part, PartBinding.Member member) {
    Field field = member.field;
    if (!member.shown && member.original != null) {
      field.property().restore(part.instance, member.original);
      reader.references.release(member);
      return;
    }
    field
        .property()
        .read(
            part.instance,
            member.shown
                ? reader.over(field, member.owner().received)
                : reader.over(field, requireNonNull(member.encodedOriginal)));
    reader.references.assign(member);
  }

  private void notify(PartBinding binding, int from, int to) {
    Part part = binding.part;
    for (int i = from; i < to; i++) {
      Notice notice = notices.get(i);
      PartBinding.Member member = requireNonNull(notice.member);
      try {
        if (member.mirror != null && !scene.isHalted()) {
          member.mirror.tellListeners();
        }
        if (member.field.property().hasOnRep() && !scene.isHalted()) {
          member.field.property().runOnRep(part.instance, notice.previous);
        }
      } catch (Throwable error) {
        scene.errors().report(error);
      }
      notice.member = null;
      notice.previous.object = null;
    }
    try {
      if (!part.isEnding() && binding.received.binding != null && !scene.isHalted()) {
        scene.hooks().updated(part);
      }
    } catch (Throwable error) {
      scene.errors().report(error);
    }
  }
}
