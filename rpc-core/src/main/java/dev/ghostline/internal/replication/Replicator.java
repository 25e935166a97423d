package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.Limits;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The server's half of replication that all connections share: it polls each entity once a tick.
 */
public final class Replicator {
  private static final long MOST_RING_BYTES = 4 << 20;
  private static final long MOST_HISTORY_BYTES = 96 << 20;
  private static final long SETTLE_MICROS = 100_000;
  private static final long DORMANCY_CHECK_MICROS = 250_000;

  /**
   * Ticks do not come exactly on time, and one that is a little early should not cost a whole
   * period.
   */
  private static final long EARLY_MICROS = 2_000;

  final Scene scene;
  final UpdateCache updates = new UpdateCache();
  final Prefetcher prefetcher = new Prefetcher();
  final RunWriter runs = new RunWriter(updates, prefetcher);
  final StateSampler sampler;
  final BitWriter scratch = new BitWriter();

  /** The placed actors that are gone, of which every client must hear. */
  final LongArrayList placedGone = new LongArrayList();

  private final Layouts layouts = new Layouts();
  private final Capturer capturer;
  private final int maxStateBytes;
  private final boolean checksDormancy;
  private final Held held = new Held();
  private final List<ActorState> polled = new ArrayList<>();
  private final List<ActorState> dirty = new ArrayList<>();
  private final List<ActorState> settling = new ArrayList<>();
  private long horizonMicros;
  private long settledAt;
  private long dormancyCheckedAt;
  private long historyBytes;

  /**
   * The tick that the next send will end. It starts at 2, so that a placed actor has one before it.
   */
  long tick = 2;

  public Replicator(Scene scene, Diagnostics diagnostics, Limits limits, boolean checksDormancy) {
    this.scene = scene;
    this.checksDormancy = checksDormancy;
    sampler = new StateSampler(diagnostics, updates);
    capturer = new Capturer(scene, limits.nesting());
    maxStateBytes = Terms.ofServer(limits).sendBytes();
  }

  long micros() {
    return scene.serverMicros;
  }

  public void checkParts(List<NetType<?>> types) {
    layouts.of(types);
  }

  public void add(Entity entity) {
    ActorState state =
        new ActorState(entity, layouts.ofParts(entity.parts()), updates.index.takeRow());
    entity.replication = state;
    adoptParts(state);
  }

  /** Takes a placed entity's present state as what the clients' levels hold. */
  public void markPristine(Entity entity) {
    ActorState state = requireNonNull(ActorState.of(entity));
    if (state.watchCount == 0 && entity.owner() == null) {
      Version version = captureAside(state);
      version.tick = tick - 1;
      version.micros = micros();
      version.bytes = 0;
      state.ring.add(version);
      state.newestTick = version.tick;
      state.pristine = true;
    }
  }

  /** Comes after every connection has let go of it. */
  public void remove(Entity entity) {
    ActorState state = requireNonNull(ActorState.of(entity));
    entity.replication = null;
    updates.index.releaseRow(state.row);
    clearHistory(state);
    if (entity.isPlaced()) {
      placedGone.add(entity.id());
    }
  }

  public void forgetPlaced() {
    placedGone.clear();
  }

  public void beforePartsChange(Entity entity) {
    forEachWatch(entity, watch -> watch.view.beforePartsChange(watch));
  }

  public void afterPartsChange(Entity entity) {
    ActorState state = requireNonNull(ActorState.of(entity));
    historyBytes -= state.ring.bytes();
    state.relayout(layouts.ofParts(entity.parts()));
    adoptParts(state);
    endPristine(state);
    forEachWatch(entity, watch -> watch.view.reanchor(watch));
  }

  public void onOwnership(Entity entity) {
    endPristine(requireNonNull(ActorState.of(entity)));
    forEachWatch(entity, watch -> watch.view.onOwnership(watch));
  }

  public void onDirty(Entity entity) {
    ActorState state = ActorState.of(entity);
    if (state != null) {
      state.dirty = true;
      enlistIfDirty(state);
    }
  }

  public void onDormancy(Entity entity) {
    enlist(requireNonNull(ActorState.of(entity)));
  }

  private static void forEachWatch(Entity entity, Consumer<Watch> action) {
    ActorState state = requireNonNull(ActorState.of(entity));
    for (int i = 0; i < state.watchCount; i++) {
      action.accept(state.watches[i]);
    }
  }

  private void adoptParts(ActorState state) {
    for (Field field : state.layout.fields) {
      if (field.isCollection()) {
        Part part = state.parts.get(field.part());
        scene.guarded(() -> Stores.of(part, field.property(), held).guard(part::markDirty));
      }
    }
    enlist(state);
  }

  /** Puts an entity on the lists that it belongs on. It drops off them by itself. */
  void enlist(ActorState state) {
    if (!state.inPollList && belongsInPollList(state)) {
      state.inPollList = true;
      polled.add(state);
    }
    enlistIfDirty(state);
  }

  private void enlistIfDirty(ActorState state) {
    if (!state.inDirtyList && belongsInDirtyList(state)) {
      state.inDirtyList = true;
      dirty.add(state);
    }
  }

  private static boolean belongsInPollList(ActorState state) {
    return state.watchCount > 0 && state.layout.polled && !state.entity.exposure.isDormant();
  }

  private static boolean belongsInDirtyList(ActorState state) {
    Exposure exposure = state.entity.exposure;
    return state.watchCount > 0 && (exposure.isForced() || (state.dirty && !exposure.isDormant()));
  }

  /**
   * Looks at every entity that someone sees and that may have changed.
   *
   * @param horizon how long a version may still be needed as a baseline after it was superseded
   */
  public void poll(long horizon) {
    horizonMicros = horizon / Nanos.MICROSECOND;
    int kept = 0;
    for (int i = 0; i < polled.size(); i++) {
      if (i % Prefetcher.GROUP == 0) {
        prefetcher.beforePoll(polled, i);
      }
      ActorState state = polled.get(i);
      state.inPollList = belongsInPollList(state);
      if (state.inPollList) {
        polled.set(kept++, state);
        pollIfDue(state);
      }
    }
    truncate(polled, kept);
    kept = 0;
    for (int i = 0; i < dirty.size(); i++) {
      ActorState state = dirty.get(i);
      if (belongsInDirtyList(state)) {
        pollIfDue(state);
      }
      state.inDirtyList = belongsInDirtyList(state);
      if (state.inDirtyList) {
        dirty.set(kept++, state);
      }
    }
    truncate(dirty, kept);
    if (micros() - settledAt >= SETTLE_MICROS) {
      settle();
    }
    if (checksDormancy && micros() - dormancyCheckedAt >= DORMANCY_CHECK_MICROS) {
      checkDormancy();
    }
  }

  public void endTick() {
    tick++;
    sampler.endTick();
    updates.clear();
    scratch.clearAndShrink();
  }

  private static void truncate(List<ActorState> list, int size) {
    while (list.size() > size) {
      list.remove(list.size() - 1);
    }
  }

  private void pollIfDue(ActorState state) {
    Exposure exposure = state.entity.exposure;
    long period = exposure.period() / Nanos.MICROSECOND;
    if (period == 0
        || exposure.isForced()
        || micros() + Math.min(EARLY_MICROS, period / 8) >= state.nextPollMicros) {
      boolean onSchedule = !exposure.isForced() && micros() - state.nextPollMicros < period;
      state.nextPollMicros = (onSchedule ? state.nextPollMicros : micros()) + period;
      poll(state);
    }
  }

  /**
   * The version to send with a spawn or, if it must be {@code exact}, with a call. Only during a
   * send.
   */
  Version current(ActorState state, boolean exact) {
    Exposure exposure = state.entity.exposure;
    boolean mayHaveChanged = state.dirty || state.layout.polled;
    if (state.ring.size() == 0
        || exposure.isForced()
        || (mayHaveChanged && (exact || !exposure.isDormant()))) {
      poll(state);
    }
    return state.ring.newest();
  }

  private void poll(ActorState state) {
    if (state.polledAt == tick) {
      return;
    }
    state.polledAt = tick;
    state.dirty = false;
    state.entity.exposure.clearForced();
    boolean first = state.ring.size() == 0;
    Version previous = state.latest();
    Version version = captureAside(state);
    long changed = changedAudiences(state.layout, previous, version);
    if (changed == 0 && !first) {
      state.layout.recycle(version);
    } else {
      append(state, previous, version);
      endPristine(state);
      state.owe(changed);
    }
    for (int i = 0; i < state.watchCount && !state.layout.customs.isEmpty(); i++) {
      state.watches[i].view.recheckMask(state.watches[i]);
    }
  }

  /** Captures the present state into a version that is not in the ring. */
  Version captureAside(ActorState state) {
    Layout layout = state.layout;
    Version previous = state.latest();
    Version version = layout.take();
    version.tick = tick;
    version.micros = micros();
    capturer.capture(layout, state.parts, previous, version);
    if (layout.blobCount > 0) {
      enforceSize(layout, previous, version);
    }
    return version;
  }

  private void enforceSize(Layout layout, Version previous, Version version) {
    long total = 10L * layout.widths.length + 16L * (layout.blobCount + layout.types.size());
    for (Object blob : version.blobs) {
      total += wireBytes(blob);
    }
    for (int i = 0; i < layout.fields.length && total > maxStateBytes; i++) {
      Field field = layout.fields[i];
      long growth =
          field.isBlob()
              ? wireBytes(version.blobs[field.at()]) - wireBytes(previous.blobs[field.at()])
              : 0;
      if (growth > 0) {
        capturer.report(
            field.property(),
            "makes its actor's state "
                + total
                + " bytes, over the limit of "
                + maxStateBytes
                + "; clients keep its last value",
            null);
        field.copy(previous, field, version);
        total -= growth;
      }
    }
  }

  private static long wireBytes(@Nullable Object blob) {
    return blob instanceof Snapshot snapshot
        ? snapshot.wireBytes
        : blob instanceof Blob plain ? plain.bytes.length : 0;
  }

  private static long changedAudiences(Layout layout, Version previous, Version version) {
    long changed = 0;
    for (Field field : layout.fields) {
      if ((changed & field.audience()) == 0 && field.differs(previous, version)) {
        changed |= field.audience();
      }
    }
    return changed;
  }

  private void append(ActorState state, Version previous, Version version) {
    version.bytes = 64 + Long.BYTES * version.slots.length;
    for (int i = 0; i < version.blobs.length; i++) {
      Object blob = version.blobs[i];
      if (blob != previous.blobs[i]) {
        version.bytes +=
            blob instanceof Snapshot snapshot
                ? 4 * snapshot.elements.length
                : (int) wireBytes(blob);
      }
    }
    state.ring.add(version);
    state.newestTick = version.tick;
    state.carriedOver = null;
    state.encoded = null;
    historyBytes += version.bytes;
    trim(state);
    if (!state.inSettleList && state.ring.size() > 1) {
      state.inSettleList = true;
      settling.add(state);
    }
  }

  /** Drops the versions that nobody should need. A connection that does gets the entity whole. */
  private void trim(ActorState state) {
    VersionRing ring = state.ring;
    while (ring.size() > 1
        && (micros() - ring.get(1).micros > horizonMicros
            || ring.size() > VersionRing.MOST
            || (ring.size() > 2
                && (ring.bytes() > MOST_RING_BYTES || historyBytes > MOST_HISTORY_BYTES)))) {
      historyBytes -= ring.get(0).bytes;
      ring.removeOldest();
    }
  }

  private void clearHistory(ActorState state) {
    historyBytes -= state.ring.bytes();
    state.ring.clear();
  }

  private void settle() {
    settledAt = micros();
    int kept = 0;
    for (int i = 0; i < settling.size(); i++) {
      ActorState state = settling.get(i);
      trim(state);
      state.ring.shrink();
      state.inSettleList = state.ring.size() > 1;
      if (state.inSettleList) {
        settling.set(kept++, state);
      }
    }
    truncate(settling, kept);
  }

  private static void endPristine(ActorState state) {
    if (state.pristine) {
      state.pristine = false;
      for (int i = 0; i < state.watchCount; i++) {
        state.watches[i].view.queueSpawn(state.watches[i]);
      }
    }
  }

  private void checkDormancy() {
    dormancyCheckedAt = micros();
    for (Entity entity : scene.entities(Object.class)) {
      ActorState state = ActorState.of(entity);
      if (state == null
          || !entity.exposure.isDormant()
          || entity.exposure.isForced()
          || state.ring.size() == 0
          || state.reportedDormant) {
        continue;
      }
      Version version = captureAside(state);
      List<Property> changed =
          Stream.of(state.layout.fields)
              .filter(field -> field.differs(state.ring.newest(), version))
              .map(Field::property)
              .collect(Backports.toList());
      state.layout.recycle(version);
      if (!changed.isEmpty()) {
        state.reportedDormant = true;
        scene
            .errors()
            .report(
                new IllegalStateException(
                    entity
                        + " changed "
                        + changed
                        + " while dormant, so clients do not see it. Call flushDormancy() after the"
                        + " change."));
      }
    }
  }
}
