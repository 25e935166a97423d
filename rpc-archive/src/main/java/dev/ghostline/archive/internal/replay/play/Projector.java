package dev.ghostline.archive.internal.replay.play;

import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.state.receive.DirectReceiver;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import dev.ghostline.internal.world.Scene;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a client's actors what a {@link ReplayState} says, a frame at a time or all at once. */
final class Projector {
  private final OfflineClient client;
  private final Scene scene;
  private final DirectReceiver receiver;
  private final ValueUpgrader values;
  private final @Nullable ClassBridge[] bridges;

  /** For each actor that the world has been given, its parts by their ids. */
  private final Long2ObjectOpenHashMap<Long2ObjectOpenHashMap<DirectReceiver.Target>> shown =
      new Long2ObjectOpenHashMap<>();

  /** The placed actors that may no longer be as the level made them. */
  private final LongOpenHashSet altered = new LongOpenHashSet();

  private final List<PartRecord> added = new ArrayList<>();

  /** The player whose actors are locally owned, or 0. */
  long followed;

  Projector(OfflineClient client, Catalog catalog) {
    this.client = client;
    scene = client.scene;
    bridges = ClassBridge.between(catalog, scene.types());
    receiver = client.direct;
    values = new ValueUpgrader(scene.errors());
  }

  /** Shows the frame that a state is in, whose last one has been shown. */
  void showFrame(ReplayState state) {
    show(state, state.touched);
    for (int i = 0; i < state.happenings.size() && !scene.isHalted(); i++) {
      if (state.happenings.get(i) instanceof Happening.Call call) {
        run(call);
      } else if (state.happenings.get(i) instanceof Happening.End end) {
        end(state, end);
      }
    }
    client.receiver.commitFully();
  }

  /**
   * Shows a state that is between two frames, in a world that has been {@linkplain #clear cleared}.
   */
  void showWhole(ReplayState state, Ending ofPlacedGone) {
    scene.placements().goneIds().clear();
    for (long id : client.placings.keySet().toLongArray()) {
      if (scene.find(id) == null && !state.placedGone.contains(id)) {
        scene.guarded(client.placings.get(id));
      }
    }
    state.placedGone.forEach((long id) -> despawn(id, ofPlacedGone));
    show(state, List.copyOf(state.actors()));
  }

  /** Ends all that was shown, but for the placed actors which a state has too. */
  void clear(ReplayState next) {
    List<Entity> entities = scene.entities(Object.class);
    for (int i = entities.size() - 1; i >= 0 && !scene.isHalted(); i--) {
      long id = entities.get(i).id();
      if (entities.get(i).isPlaced() && next.actor(id) != null) {
        // Its player may be another now.
        disown(id);
      } else if (shown.containsKey(id) || altered.remove(id)) {
        despawn(id, Ending.TRAVEL);
      }
    }
    shown.keySet().forEach((long id) -> receiver.forget(id));
    shown.clear();
  }

  private void disown(long id) {
    if (shown.containsKey(id)) {
      receiver.update(id, Standing.NONE, 0);
      client.receiver.commit();
    }
  }

  /** Ends an actor of the level that is being left. */
  void leaveBehind(Entity entity) {
    altered.remove(entity.id());
    if (entity.isLocal()) {
      scene.lifecycle().end(entity, Ending.TRAVEL);
    } else {
      despawn(entity.id(), Ending.TRAVEL);
    }
  }

  private void show(ReplayState state, List<ActorRecord> actors) {
    // A controller comes before what it owns.
    ActorRecord controller = state.actor(followed);
    if (controller != null && !shown.containsKey(followed)) {
      show(controller);
    }
    for (int i = 0; i < actors.size() && !scene.isHalted(); i++) {
      show(actors.get(i));
    }
    client.receiver.commitFully();
  }

  private void show(ActorRecord actor) {
    Long2ObjectOpenHashMap<DirectReceiver.Target> targets = shown.get(actor.id);
    if (targets == null && !belongs(actor)) {
      return;
    }
    for (int i = 0; i < actor.parts.size(); i++) {
      PartRecord part = actor.parts.get(i);
      DirectReceiver.Target target = targets == null ? null : targets.get(part.id);
      if (target == null && bridges[part.layout.number] != null) {
        added.add(part);
      } else if (target != null) {
        // The followed controller is shown twice in its first frame, and no edit may be made twice.
        for (int property = part.changed.nextSetBit(0);
            property >= 0;
            property = part.changed.nextSetBit(property + 1)) {
          values.set(part, property, bridgeOf(part), target, /* afresh= */ actor.id == followed);
        }
      }
    }
    Standing standing = standingOf(actor);
    if (!added.isEmpty()) {
      add(actor, standing);
    }
    receiver.update(actor.id, standing, actor.updateMicros);
  }

  /** A client has no controller but its own, nor an actor that ends in the tick of its spawn. */
  private boolean belongs(ActorRecord actor) {
    PartRecord root = actor.root();
    boolean isStillborn =
        root.isNew && root.ending != null && root.ending != Ending.TORN_OFF && !actor.wasCalled;
    return bridges[root.layout.number] != null
        && !isStillborn
        && (!root.layout.isController || actor.id == followed);
  }

  private ClassBridge bridgeOf(PartRecord part) {
    return requireNonNull(bridges[part.layout.number]);
  }

  private Standing standingOf(ActorRecord actor) {
    if (actor.root().layout.isController) {
      return new Standing(0, true, true);
    }
    Part controller = actor.player == followed ? scene.find(followed) : null;
    return Standing.of(
        actor.ownerId, controller != null && controller.entity().isController(), false);
  }

  private void add(ActorRecord actor, Standing standing) {
    List<DirectReceiver.NewPart> parts = new ArrayList<>(added.size());
    added.forEach(
        part ->
            parts.add(
                new DirectReceiver.NewPart(
                    part.id, bridgeOf(part).type, part.isDefault, part.ordinal)));
    List<DirectReceiver.Target> made = receiver.add(actor.id, standing, actor.updateMicros, parts);
    Long2ObjectOpenHashMap<DirectReceiver.Target> targets =
        shown.computeIfAbsent(actor.id, unused -> new Long2ObjectOpenHashMap<>(added.size()));
    for (int i = 0; i < made.size(); i++) {
      PartRecord part = added.get(i);
      targets.put(part.id, made.get(i));
      for (int property = 0; property < part.layout.propertyCount(); property++) {
        values.set(part, property, bridgeOf(part), made.get(i), /* afresh= */ true);
      }
    }
    added.clear();
    if (Placements.isPlacedId(actor.id)) {
      altered.add(actor.id);
    }
  }

  private void run(Happening.Call call) {
    ClassBridge bridge = bridges[call.type().number];
    ClassBridge.Member member = bridge == null ? null : bridge.calls[call.number()];
    Part target = scene.find(call.target());
    if (bridge == null
        || member == null
        || target == null
        || target.type() != bridge.type
        || (call.isForOwner() && target.entity().owningPlayer() == null)) {
      return;
    }
    byte[] arguments = values.argumentsOf(call, member.conversion());
    client.receiver.commitFully();
    if (arguments != null && !scene.isHalted()) {
      client.deliver(
          call.target(), bridge.type.methods().get(member.number()), call.micros(), arguments);
    }
  }

  private void end(ReplayState state, Happening.End end) {
    PartRecord part = state.part(end.id());
    if (part == null || part.layout.isActor) {
      despawn(end.id(), end.ending());
      return;
    }
    Long2ObjectOpenHashMap<DirectReceiver.Target> targets = shown.get(part.actor.id);
    DirectReceiver.Target target = targets == null ? null : targets.remove(part.id);
    if (target != null) {
      receiver.removeComponent(part.actor.id, target);
      client.receiver.commit();
    }
  }

  private void despawn(long id, Ending ending) {
    if (shown.remove(id) != null || Placements.isPlacedId(id)) {
      receiver.despawn(id, ending, scene.serverMicros);
    }
  }
}
