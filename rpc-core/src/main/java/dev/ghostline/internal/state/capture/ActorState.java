package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.PartLayout;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.internal.util.Prefetch;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the server has captured of one actor and its components, for all viewers. */
public final class ActorState {
  /** More than a game's actors usually have, and few enough that a new shape is cheap. */
  private static final int MOST_PACKED_PARTS = 16;

  private static final Comparator<PartState> BY_SERIAL =
      Comparator.comparingInt(state -> state.part.serial());

  public final Entity entity;
  public final List<Subscription> subscriptions = new ArrayList<>(0);

  /** The serials of the parts that were removed in this tick, and how many ever were. */
  public final IntArrayList removedSerials = new IntArrayList(0);

  public int removalCount;

  /** Placed, and still as every client's level has it. */
  public boolean pristine;

  /** The actor first, then in the order of their serials. */
  PartState[] packed = {};

  @Nullable LooseParts loose;

  /** The parts with a {@code visibleTo} method, and the bits of the mask that they have taken. */
  List<PartState> withCustoms = List.of();

  private long customBits;

  /** The bits of a mask, other than the custom ones, that make a difference to any part. */
  private long audiences;

  private int polledParts;
  long wholeBytes;

  /** The head of a list. */
  @Nullable Row rows;

  /** Of its last capture, and up to which its journals were last trimmed. */
  long stamp = Stamps.NEVER;

  long trimmedStamp = Stamps.NEVER;

  /** Who may see the changes that its rows lack yet, and those of them that need an overlay. */
  long unpublished;

  long unpublishedOverlays;

  /** Whether a part was pushed since the last capture. */
  boolean pushed;

  boolean inPushedList;
  boolean inPolledList;
  boolean inRequestedList;
  boolean inJournaledList;
  boolean mustBeExact;
  boolean reportedDormant;
  long nextPollMicros;

  /** Whether a part has come or gone since its rows were last published. */
  boolean restructured;

  /** Whether a {@link CaptureObserver} has it looked at, and whether a viewer ever has. */
  boolean observed;

  boolean everSubscribed;

  /** How many of its subscriptions are of another build than the server's own. */
  int adaptedSubscriptions;

  private final Translator translator;

  ActorState(Entity entity, Translator translator) {
    this.entity = entity;
    this.translator = translator;
  }

  /** One of its parts as a build has it; null if that lacks its class. */
  private @Nullable PartState viewOf(PartState part, PeerBuild build) {
    return translator.viewOf(part, build);
  }

  /** Its packed parts as a build has them, without those that it lacks. */
  PartState[] packedFor(PeerBuild build) {
    if (build.isOwn()) {
      return packed;
    }
    PartState[] views = new PartState[packed.length];
    int count = 0;
    for (PartState part : packed) {
      PartState view = viewOf(part, build);
      if (view != null) {
        views[count++] = view;
      }
    }
    return Arrays.copyOf(views, count);
  }

  /** Whether clients of two builds are sent the same bits for it. */
  boolean looksAlikeTo(PeerBuild first, PeerBuild second) {
    if (first == second) {
      return true;
    }
    for (PartState part : packed) {
      if (!first.sharesStateWith(second, part.layout.type)) {
        return false;
      }
    }
    return loose == null
        || loose.classes.stream().allMatch(type -> first.sharesStateWith(second, type));
  }

  void dropTranslations() {
    for (PartState part : packed) {
      part.nextTranslation = null;
    }
    if (loose != null) {
      loose.bySerial.values().forEach(part -> part.nextTranslation = null);
    }
  }

  /** The stamp as of which its values were captured. */
  public long stamp() {
    return stamp;
  }

  /** Whether its rows lack a change that was captured in the middle of this tick. */
  public boolean isAheadOfItsRows() {
    return unpublished != 0;
  }

  /** The same for a change that a mask shows. */
  public boolean isAheadOf(long mask) {
    return (unpublished & mask) != 0;
  }

  public int highestSerial() {
    return loose == null || loose.bySerial.isEmpty()
        ? packed[packed.length - 1].part.serial()
        : loose.bySerial.lastIntKey();
  }

  public boolean hasProperties() {
    return loose != null || packed.length > 1 || packed[0].layout.fields.length > 0;
  }

  /** The bits that a standing sets in a mask of this actor. */
  public long maskFor(Standing standing) {
    return standing.audiences() & audiences;
  }

  /** For {@link Prefetch}: loads what a capture will need. */
  long touch() {
    long loaded = rows == null ? 0 : rows.touchNext();
    for (PartState part : packed) {
      loaded += part.part.serial() + part.touch();
    }
    return adaptedSubscriptions == 0 ? loaded : loaded + touchTranslations();
  }

  private long touchTranslations() {
    long loaded = 0;
    for (Row row = rows; row != null; row = row.next) {
      loaded += row.touchNext();
      for (PartState part : row.parts) {
        loaded += part.touch();
      }
    }
    return loaded;
  }

  /** Whether anyone wants its changes. */
  boolean isSeen() {
    return observed || !subscriptions.isEmpty();
  }

  /** Its parts that have a {@code visibleTo} method. */
  public List<PartState> partsWithCustoms() {
    return withCustoms;
  }

  boolean isPolled() {
    return polledParts > 0;
  }

  int customCount() {
    return Long.bitCount(customBits);
  }

  PartState add(Part part, PartLayout layout) {
    boolean hasRoom =
        packed.length < MOST_PACKED_PARTS && (loose == null || loose.bySerial.isEmpty());
    PartState state = new PartState(part, layout, hasRoom || part.isDefault());
    if (state.packed) {
      packed = Arrays.copyOf(packed, packed.length + 1);
      packed[packed.length - 1] = state;
    } else {
      loose = loose == null ? new LooseParts() : loose;
      loose.add(state);
    }
    for (int i = 0; i < state.customBits.length; i++) {
      state.customBits[i] = Long.numberOfTrailingZeros(~customBits & Audiences.CUSTOM);
      customBits |= 1L << state.customBits[i];
    }
    if (state.customBits.length > 0) {
      withCustoms = new ArrayList<>(withCustoms);
      withCustoms.add(state);
    }
    audiences |= layout.audiences & ~Audiences.CUSTOM;
    polledParts += layout.polled ? 1 : 0;
    wholeBytes += state.wholeBytes();
    return state;
  }

  PartState remove(Part part) {
    PartState state;
    if (loose != null && loose.bySerial.containsKey(part.serial())) {
      state = loose.remove(part);
    } else {
      state = Stream.of(packed).filter(each -> each.part == part).findFirst().get();
      packed = Stream.of(packed).filter(each -> each.part != part).toArray(PartState[]::new);
    }
    if (state.customBits.length > 0) {
      customBits &= ~state.toActorMask(Audiences.CUSTOM);
      withCustoms.remove(state);
    }
    polledParts -= state.layout.polled ? 1 : 0;
    wholeBytes -= state.wholeBytes();
    removedSerials.add(part.serial());
    removalCount++;
    return state;
  }

  void onPushed(Part part) {
    pushed = true;
    PartState state = loose == null ? null : loose.bySerial.get(part.serial());
    if (loose != null && state != null) {
      loose.onPushed(state);
    }
  }

  /**
   * Lists, by serial, the packed parts and the loose ones that were added or changed after a stamp.
   */
  void listParts(long sinceStamp, List<PartState> into) {
    into.clear();
    for (PartState part : packed) {
      into.add(part);
    }
    if (loose != null) {
      for (PartState part = loose.lastChanged;
          part != null && part.changedStamp > sinceStamp;
          part = part.older) {
        into.add(part);
      }
      into.sort(BY_SERIAL);
    }
  }

  /** The same, as a build has them and without those that it lacks. */
  public void listParts(long sinceStamp, PeerBuild build, List<PartState> into) {
    listParts(sinceStamp, into);
    if (!build.isOwn()) {
      int kept = 0;
      for (int i = 0; i < into.size(); i++) {
        PartState view = viewOf(into.get(i), build);
        if (view != null) {
          into.set(kept++, view);
        }
      }
      Lists.truncate(into, kept);
    }
  }
}
