package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the server keeps of one entity for all connections: its versions, and who has it. */
final class ActorState {
  private static final Watch[] NO_WATCHES = {};
  private static final Baselines[] NO_BASELINES = {};
  private static final int[] NO_SLOTS = {};

  final Entity entity;

  /** Its place in the {@link SpanIndex}. */
  final int row;

  Layout layout;
  List<Part> parts;
  VersionRing ring;

  /** The tick of the ring's newest version, kept here because every update reads it. */
  long newestTick;

  /**
   * The connections to which it is relevant. The other two arrays repeat what a change must reach.
   */
  Watch[] watches = NO_WATCHES;

  private Baselines[] baselines = NO_BASELINES;
  private int[] slots = NO_SLOTS;
  int watchCount;

  /** Placed, and still as every client's level has it. */
  boolean pristine;

  /** The latest values from before its parts changed, until the ring has a version again. */
  @Nullable Version carriedOver;

  boolean dirty;
  boolean inDirtyList;
  boolean inPollList;
  boolean inSettleList;
  boolean reportedDormant;
  long polledAt;
  long nextPollMicros;

  /**
   * The encodings of its newest version that were made in the cache's generation {@code encodedIn}.
   */
  @Nullable Update encoded;

  long encodedIn;

  ActorState(Entity entity, Layout layout, int row) {
    this.entity = entity;
    this.row = row;
    this.layout = layout;
    parts = entity.parts();
    ring = new VersionRing(layout);
  }

  static @Nullable ActorState of(Entity entity) {
    return (ActorState) entity.replication;
  }

  /** The values last captured, which stand in for any that cannot be captured now. */
  Version latest() {
    return ring.size() > 0 ? ring.newest() : requireNonNullElse(carriedOver, layout.zero);
  }

  /** Moves to the entity's present parts. The history goes, since it has the old shape. */
  void relayout(Layout next) {
    Version carried = next.take();
    carried.copyValues(next.zero);
    for (int from = 0, to = 0; from < layout.fields.length && to < next.fields.length; from++) {
      // Parts keep their order, and new ones come last.
      if (parts.get(layout.fields[from].part()) == entity.parts().get(next.fields[to].part())) {
        layout.fields[from].copy(latest(), next.fields[to++], carried);
      }
    }
    ring.clear();
    carriedOver = carried;
    layout = next;
    parts = entity.parts();
    ring = new VersionRing(next);
  }

  void add(Watch watch) {
    if (watchCount == watches.length) {
      int capacity = Math.max(2, watchCount * 2);
      watches = Arrays.copyOf(watches, capacity);
      baselines = Arrays.copyOf(baselines, capacity);
      slots = Arrays.copyOf(slots, capacity);
    }
    put(watchCount++, watch);
  }

  void remove(Watch watch) {
    put(watch.indexInState, watches[--watchCount]);
    Arrays.fill(watches, watchCount, watchCount + 1, null);
    Arrays.fill(baselines, watchCount, watchCount + 1, null);
  }

  void put(int index, Watch watch) {
    watch.indexInState = index;
    watches[index] = watch;
    baselines[index] = watch.view.baselines;
    slots[index] = watch.slot;
  }

  /** For the {@link Prefetcher}. */
  int touchWatches() {
    return baselines.length + slots.length;
  }

  /** Owes the newest version to those whose masks show any of these audiences. */
  void owe(long audiences) {
    boolean toAll = (audiences & Layout.EVERYONE) != 0;
    for (int i = 0; i < watchCount; i++) {
      if (slots[i] >= 0 && (toAll || (watches[i].mask & audiences) != 0)) {
        baselines[i].owed.add(slots[i]);
      }
    }
  }
}
