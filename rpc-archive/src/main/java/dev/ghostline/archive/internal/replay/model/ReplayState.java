package dev.ghostline.archive.internal.replay.model;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Placements;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recorded world at one frame, with what that frame changed. Tapes, files and filters all write
 * into one of these, and encoders, filters and replays all read from one.
 *
 * <p>A frame has two steps, as a client's packet does: first all spawns and values, and then the
 * calls and ends in their order. So what ends stays here until {@link #endFrame}. Whatever cannot
 * be throws {@link MalformedException}.
 */
public final class ReplayState {
  private static final int HAPPENING_BYTES = 128;
  private static final int GONE_BYTES = 64;

  public final Catalog catalog;

  /** The ids of the level's placed actors that have been destroyed. */
  public final LongLinkedOpenHashSet placedGone = new LongLinkedOpenHashSet();

  /** Of this frame. */
  public final List<ActorRecord> touched = new ArrayList<>();

  public final List<Happening> happenings = new ArrayList<>();

  /** The server's time, and the usual time between its ticks. */
  public long micros;

  public long tickMicros;

  /**
   * The time that the values which are set next are from. A client's may be older than its frame.
   */
  public long valuesMicros;

  public long epoch;
  public String level = "";

  /**
   * The player through whose eyes it was recorded, or 0; and how far behind they saw the others.
   */
  public long followed;

  public long viewLagMicros;

  final MemoryBudget memory;
  private final Long2ObjectLinkedOpenHashMap<ActorRecord> actors =
      new Long2ObjectLinkedOpenHashMap<>();
  private final Long2ObjectOpenHashMap<PartRecord> parts = new Long2ObjectOpenHashMap<>();
  private long frameBytes;

  public ReplayState(Catalog catalog, MemoryBudget memory) {
    this.catalog = catalog;
    this.memory = memory;
  }

  /** In the order of their spawning. */
  public Collection<ActorRecord> actors() {
    return actors.values();
  }

  public @Nullable ActorRecord actor(long id) {
    return actors.get(id);
  }

  public @Nullable PartRecord part(long id) {
    return parts.get(id);
  }

  /** Ends the last frame, if that has not been done. */
  public void beginFrame(long frameMicros) {
    endFrame();
    micros = frameMicros;
    valuesMicros = frameMicros;
  }

  public void travel(long toEpoch, String toLevel) {
    epoch = toEpoch;
    level = toLevel;
    memory.charge(-(long) GONE_BYTES * placedGone.size());
    placedGone.clear();
  }

  public PartRecord addActor(long id, ClassLayout layout) {
    ActorRecord actor = new ActorRecord(id);
    PartRecord root = add(actor, id, layout, false, 0);
    actors.put(id, actor);
    if (placedGone.remove(id)) {
      memory.charge(-GONE_BYTES);
    }
    onValues(actor);
    return root;
  }

  /** Adds the actor itself, or a component. */
  public PartRecord add(
      ActorRecord actor, long id, ClassLayout layout, boolean isDefault, int ordinal) {
    MalformedException.check(id > 0 && !parts.containsKey(id), "an id stands for two things");
    MalformedException.check(
        layout.description.spawnable() && layout.isActor == actor.parts.isEmpty(),
        "it has a class where that cannot be");
    PartRecord part = new PartRecord(this, id, layout, actor, isDefault, ordinal);
    actor.parts.add(part);
    parts.put(id, part);
    touch(actor);
    return part;
  }

  public void setStanding(ActorRecord actor, long ownerId, long player) {
    if (actor.ownerId != ownerId || actor.player != player) {
      actor.ownerId = ownerId;
      actor.player = player;
      actor.standingChanged = true;
      touch(actor);
    }
  }

  /** Has this frame's readers look at an actor. */
  public void touch(ActorRecord actor) {
    if (!actor.touched) {
      actor.touched = true;
      touched.add(actor);
    }
  }

  void onValues(ActorRecord actor) {
    actor.updateMicros = valuesMicros;
    touch(actor);
  }

  public void call(Happening.Call call) {
    chargeFrame(HAPPENING_BYTES + (long) call.arguments().length);
    happenings.add(call);
    PartRecord target = parts.get(call.target());
    if (target != null) {
      target.actor.wasCalled = true;
    }
  }

  /** Does nothing for what is ending already, nor for what is neither here nor placed. */
  public void end(long id, Ending ending) {
    PartRecord part = parts.get(id);
    if (part == null ? Placements.isPlacedId(id) : part.ending == null) {
      chargeFrame(HAPPENING_BYTES);
      happenings.add(new Happening.End(id, ending));
      if (part != null) {
        part.ending = ending;
        touch(part.actor);
      }
    }
  }

  void chargeFrame(long bytes) {
    memory.charge(bytes);
    frameBytes += bytes;
  }

  /** Removes what has ended, and forgets what has changed. */
  public void endFrame() {
    for (int i = 0; i < happenings.size(); i++) {
      if (happenings.get(i) instanceof Happening.End end
          && isGone(end)
          && placedGone.add(end.id())) {
        memory.charge(GONE_BYTES);
      }
    }
    happenings.clear();
    for (int i = 0; i < touched.size(); i++) {
      endFrame(touched.get(i));
    }
    touched.clear();
    memory.charge(-frameBytes);
    frameBytes = 0;
  }

  private boolean isGone(Happening.End end) {
    return Placements.isPlacedId(end.id())
        && end.isForGood()
        && (actors.containsKey(end.id()) || !parts.containsKey(end.id()));
  }

  private void endFrame(ActorRecord actor) {
    actor.touched = false;
    actor.standingChanged = false;
    boolean ends = actor.root().ending != null;
    int kept = 0;
    for (int i = 0; i < actor.parts.size(); i++) {
      PartRecord part = actor.parts.get(i);
      if (ends || part.ending != null) {
        parts.remove(part.id);
        part.release();
      } else {
        part.endFrame();
        actor.parts.set(kept++, part);
      }
    }
    Lists.truncate(actor.parts, kept);
    if (ends) {
      actors.remove(actor.id);
    }
  }

  /** The same world, with all that only the server knows. It must be between two frames. */
  public ReplayState copy() {
    ReplayState copy = new ReplayState(catalog, MemoryBudget.unlimited());
    copy.beginFrame(micros);
    copy.tickMicros = tickMicros;
    copy.travel(epoch, level);
    copy.placedGone.addAll(placedGone);
    actors.values().forEach(copy::addCopyOf);
    copy.endFrame();
    return copy;
  }

  private void addCopyOf(ActorRecord source) {
    ActorRecord actor = addActor(source.id, source.root().layout).actor;
    setStanding(actor, source.ownerId, source.player);
    actor.isAutonomous = source.isAutonomous;
    actor.admitted = source.admitted == null ? null : source.admitted.clone();
    for (PartRecord from : source.parts) {
      PartRecord part =
          from == source.root()
              ? actor.root()
              : add(actor, from.id, from.layout, from.isDefault, from.ordinal);
      part.sights = from.sights == null ? null : from.sights.clone();
      for (int property = from.known.nextSetBit(0);
          property >= 0;
          property = from.known.nextSetBit(property + 1)) {
        part.copy(from, property);
      }
    }
  }
}
