package dev.ghostline.internal.state.capture;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.state.codec.Journal;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads an actor's properties into its {@link ActorState}. One that cannot be written is reported,
 * and keeps its last value.
 */
@SuppressWarnings("deprecation") // Property is deprecated for games.
final class Capturer {
  /** A field that found no room, and may once those after it have shrunk. */
  private record Crowded(PartState part, Field field) {}

  final Translator translator;

  /** Set by the frame. */
  List<CaptureObserver> observers = List.of();

  private final Scene scene;
  private final ValueEncoder encoder;
  private final JournalCapturer journals;
  private final int mostStateBytes;
  private final List<Crowded> crowded = new ArrayList<>();

  /** Each is reported once, since it would fail again on every tick. */
  private final Set<Property> reported = new HashSet<>();

  Capturer(Scene scene, Layouts layouts, int nesting, int mostStateBytes) {
    translator = new Translator(layouts, this::report);
    this.scene = scene;
    this.mostStateBytes = mostStateBytes;
    encoder = new ValueEncoder(scene, nesting);
    journals = new JournalCapturer(encoder);
  }

  /** Has a part's collections mark it as pushed when the game edits them. */
  void guardCollections(PartState state) {
    for (Field field : state.layout.fields) {
      if (field.property().kind() == Property.Kind.COLLECTION) {
        scene.guarded(() -> encoder.storeOf(field, state.part).guard(state.part::markDirty));
      }
    }
  }

  /** With {@code thorough}, it also looks at the loose parts that were not pushed. */
  void capture(ActorState actor, long stamp, boolean thorough) {
    actor.stamp = stamp;
    actor.pushed = false;
    for (PartState part : actor.packed) {
      capture(actor, part);
    }
    if (actor.loose != null) {
      captureLoose(actor, actor.loose, thorough);
    }
    for (int i = 0; i < crowded.size(); i++) {
      capture(actor, crowded.get(i).part(), crowded.get(i).field(), /* lastTry= */ true);
    }
    if (!crowded.isEmpty()) {
      crowded.clear();
    }
  }

  private void captureLoose(ActorState actor, LooseParts loose, boolean thorough) {
    if (thorough) {
      loose.bySerial.values().forEach(loose::onPushed);
    }
    int kept = 0;
    for (int i = 0; i < loose.polled.size(); i++) {
      PartState part = loose.polled.get(i);
      if (!part.part.isRemoved()) {
        loose.polled.set(kept++, part);
        capture(actor, part);
      }
    }
    Lists.truncate(loose.polled, kept);
    for (int i = 0; i < loose.pushed.size(); i++) {
      PartState part = loose.pushed.get(i);
      part.pushed = false;
      if (loose.has(part)) {
        capture(actor, part);
        if (part.changedStamp == Stamps.NEVER) {
          loose.onChanged(part, actor.stamp);
        }
      }
    }
    loose.pushed.clear();
  }

  private void capture(ActorState actor, PartState part) {
    for (Field field : part.layout.fields) {
      capture(actor, part, field, /* lastTry= */ false);
    }
    if (!part.captured) {
      part.captured = true;
      for (int i = 0; i < observers.size(); i++) {
        part.show(observers.get(i));
      }
    }
  }

  private void capture(ActorState actor, PartState part, Field field, boolean lastTry) {
    try {
      if (field.slots() > 0
          ? captureSlots(actor, part, field)
          : captureJournal(actor, part, field)) {
        onChanged(actor, part, field);
      }
    } catch (Throwable e) {
      if (e instanceof JournalCapturer.TooLargeException && !lastTry) {
        crowded.add(new Crowded(part, field));
      } else {
        report(field.property(), e);
        if (lastTry && !part.packed) {
          // Like a packed part, it is tried again with the actor's next capture.
          requireNonNull(actor.loose).onPushed(part);
        }
      }
    }
  }

  private boolean captureSlots(ActorState actor, PartState part, Field field) {
    long[] present = encoder.slotsOf(field, part.part);
    long[] slots = part.slots;
    boolean changed = false;
    for (int i = 0, at = 2 * field.at(); i < field.slots(); i++, at += 2) {
      if (slots[at] != present[i]) {
        slots[at] = present[i];
        slots[at + 1] = actor.stamp;
        changed = true;
      }
    }
    return changed;
  }

  private boolean captureJournal(ActorState actor, PartState part, Field field) {
    Journal<?> journal = part.journals[field.at()];
    long bytesBefore = journal.wholeBits() / Byte.SIZE;
    long roomBits = (mostStateBytes - actor.wholeBytes) * Byte.SIZE;
    boolean changed = journals.capture(field, part.part, journal, actor.stamp, roomBits);
    actor.wholeBytes += journal.wholeBits() / Byte.SIZE - bytesBefore;
    return changed;
  }

  private void onChanged(ActorState actor, PartState part, Field field) {
    translator.onChanged(part, field, actor.stamp);
    for (int i = 0; i < observers.size() && part.captured; i++) {
      part.show(field, observers.get(i), /* lastChange= */ true);
    }
    long audience = part.toActorMask(field.audience());
    actor.unpublished |= audience;
    if (!part.packed || field.slots() == 0) {
      actor.unpublishedOverlays |= audience;
    }
    if (!part.packed) {
      requireNonNull(actor.loose).onChanged(part, actor.stamp);
    }
  }

  private void report(Property property, Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      scene.errors().reportLater(cause);
    } else if (reported.add(property)) {
      scene
          .errors()
          .reportLater(
              cause instanceof JournalCapturer.TooLargeException tooLarge
                  ? new IllegalStateException(
                      property
                          + " makes its actor's state "
                          + (mostStateBytes + tooLarge.excessBytes)
                          + " bytes, over the limit of "
                          + mostStateBytes
                          + "; clients keep its last value")
                  : new IllegalStateException(
                      property
                          + " cannot be sent, and clients keep its last value: "
                          + cause.getMessage(),
                      cause));
    }
  }

  /** The properties of a part that the game has changed since the last capture. */
  List<Property> uncaptured(PartState part) {
    List<Property> changed = new ArrayList<>();
    for (Field field : part.layout.fields) {
      try {
        if (differs(part, field)) {
          changed.add(field.property());
        }
      } catch (Throwable e) {
        report(field.property(), e);
      }
    }
    return changed;
  }

  private boolean differs(PartState part, Field field) {
    if (field.slots() == 0) {
      return journals.differs(field, part.part, part.journals[field.at()]);
    }
    long[] present = encoder.slotsOf(field, part.part);
    return IntStream.range(0, field.slots())
        .anyMatch(i -> present[i] != part.valueOf(field.at() + i));
  }
}
