package dev.ghostline.internal.state.receive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a client's actors and components what the server's anchors and despawns say. */
@SuppressWarnings("deprecation") // NetType is deprecated for games.
final class ActorBuilder {
  private final Scene scene;
  private final Player player;
  private final Layouts layouts;
  private final Bindings bindings;
  private final References references;
  private final ChangeBatch batch;
  private final Runnable onControllerFailed;
  private long controllerId;

  ActorBuilder(
      Scene scene,
      Player player,
      Layouts layouts,
      Bindings bindings,
      References references,
      ChangeBatch batch,
      Runnable onControllerFailed) {
    this.scene = scene;
    this.player = player;
    this.layouts = layouts;
    this.bindings = bindings;
    this.references = references;
    this.batch = batch;
    this.onControllerFailed = onControllerFailed;
  }

  void expectController(long id) {
    MalformedException.check(
        id != 0 && !Placements.isPlacedId(id),
        "the controller's id is not one that a controller can have");
    controllerId = id;
  }

  /** Lets an actor end even if it is the controller, as that of a replay's followed player does. */
  void releaseController(long id) {
    controllerId = id == controllerId ? 0 : controllerId;
  }

  /** Has an entity's fields set again, with {@code onRep} only for those that then differ. */
  void refresh(Entity entity) {
    for (Part part : entity.parts()) {
      for (PartBinding.Member member : bindings.of(part).members) {
        if (member.shown) {
          member.maybeSame = true;
          batch.enqueue(member);
        }
      }
    }
  }

  /** A client has one controller: its own, which has no owner and comes before all that it owns. */
  private void checkStanding(long id, NetType<?> type, Standing standing) {
    boolean isController = id == controllerId;
    MalformedException.check(
        scene.hooks().isController(type) == isController, "a controller is not this client's one");
    MalformedException.check(
        isController
            ? standing.owned() && standing.ownerId() == 0
            : !standing.owned() || scene.find(controllerId) != null,
        "an actor cannot have that owner");
  }

  /** Takes a standing, and has the hooks run that are due. */
  void adopt(Replica replica, Standing standing) {
    replica.standing = standing;
    Entity entity = replica.entity;
    if (entity != null) {
      checkStanding(entity.id(), entity.root.type(), standing);
      adopt(entity, replica, standing);
    }
  }

  private void adopt(Entity entity, @Nullable Replica replica, Standing standing) {
    boolean changed =
        Ownership.adopt(
            entity, standing.ownerId(), standing.owned() ? player : null, standing.autonomous());
    batch.onRestructured(entity, replica, changed);
  }

  /** Ends what this client has placed where a server of another build has another class. */
  @Nullable Entity unlessSuperseded(@Nullable Entity known, Anchor anchor) {
    if (known == null
        || !known.isPlaced()
        || !scene.followsOtherBuild
        || !anchor.first()
        || known.root.type() == anchor.parts().get(0).type()) {
      return known;
    }
    despawn(known.id(), known, Ending.DESTROYED);
    return null;
  }

  /** Gives a replica an anchor's parts. {@code known} is the entity that has its id here. */
  void restructure(Replica replica, Anchor anchor, long id, @Nullable Entity known) {
    List<Part> removed = new ArrayList<>(0);
    for (int serial : anchor.removedSerials()) {
      MalformedException.check(serial > 0, "an actor is removed from itself");
      ReceivedPart part = replica.bySerial.remove(serial);
      replica.shape = replica.packed.remove(part) ? null : replica.shape;
      if (part != null && part.binding != null) {
        removed.add(part.binding.part);
      }
    }
    for (Anchor.Listed listed : anchor.parts()) {
      MalformedException.check(
          listed.type() == null
              ? replica.bySerial.containsKey(listed.serial())
              : listed.serial() > replica.highestSerial
                  && (listed.serial() == 0 || listed.id() != controllerId),
          "an anchor lists a part that cannot be there");
    }
    if (anchor.first()) {
      NetType<?> type = requireNonNull(anchor.parts().get(0).type());
      checkStanding(id, type, anchor.standing());
      if (known != null && known.root.type() != type) {
        throw new MalformedException(
            "the server has a " + type.javaClass().getName() + " where this client has " + known);
      }
      replica.entity = known;
    }
    if (anchor.first() || replica.entity != null) {
      construct(replica, anchor, id, removed);
    }
    for (Anchor.Listed listed : anchor.parts()) {
      ReceivedPart part =
          listed.type() == null ? replica.bySerial.get(listed.serial()) : add(replica, listed);
      replica.shape = replica.packed.contains(part) ? null : replica.shape;
    }
  }

  /** Runs the game's constructors. If one throws, the replica is left without an entity. */
  private void construct(Replica replica, Anchor anchor, long id, List<Part> removed) {
    boolean isNew = replica.entity == null;
    try {
      if (isNew) {
        NetType<?> type = requireNonNull(anchor.parts().get(0).type());
        replica.entity =
            scene.lifecycle().constructReplica(type, id, id == controllerId ? player : null);
        references.onArrived(id);
      }
      Entity entity = requireNonNull(replica.entity);
      Set<Part> listedParts = new HashSet<>();
      boolean shifted = false;
      for (Anchor.Listed listed : anchor.parts()) {
        if (listed.type() != null) {
          shifted = shifted || isShifted(entity, listed);
          listedParts.add(partOf(entity, listed, shifted));
        }
      }
      adopt(replica, anchor.standing());
      if (anchor.first()) {
        entity.parts().stream().filter(part -> !listedParts.contains(part)).forEach(removed::add);
      }
      for (Part part : removed) {
        scene.lifecycle().endComponent(part);
        bindings.release(part);
      }
      if (isNew) {
        scene.lifecycle().announce(entity);
      }
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      scene.errors().report(e);
      Entity failed = replica.entity;
      replica.entity = null;
      if (id == controllerId) {
        onControllerFailed.run();
      } else {
        despawn(id, failed, Ending.DISCONNECTED);
      }
    }
  }

  /**
   * A patch can change what a constructor adds and leave the schema as it was, so that no ordinals
   * are sent. From the first serial that does not match, components are then paired by class alone.
   */
  private static boolean isShifted(Entity entity, Anchor.Listed listed) {
    if (!listed.isDefault() || listed.ordinal() != Anchor.NO_ORDINAL) {
      return false;
    }
    Part part = entity.root;
    while (part != null && part.serial() < listed.serial()) {
      part = part.next();
    }
    return part == null || part.type() != listed.type();
  }

  private Part partOf(Entity entity, Anchor.Listed listed, boolean shifted) {
    NetType<?> type = requireNonNull(listed.type());
    Part part = scene.find(listed.id());
    if (part == null) {

      part =
          scene
              .lifecycle()
              .replicaComponent(
                  entity,
                  type,
                  listed.id(),
                  listed.isDefault() ? component -> shifted || listed.names(component) : null);
      references.onArrived(listed.id());
    }
    MalformedException.check(
        part.entity() == entity && part.type() == type, "an id stands for two different things");
    return part;
  }

  private ReceivedPart add(Replica replica, Anchor.Listed listed) {
    Part constructed = replica.entity == null ? null : scene.find(listed.id());
    ReceivedPart part =
        constructed == null
            ? new ReceivedPart(layouts.of(requireNonNull(listed.type())))
            : bindings.of(constructed).received;
    MalformedException.check(part.replica != replica, "an id stands for two different things");
    part.replica = replica;
    replica.bySerial.put(listed.serial(), part);
    replica.highestSerial = listed.serial();
    if (listed.packed()) {
      replica.packed.add(part);
    }
    return part;
  }

  void despawn(long id, @Nullable Entity entity, Ending ending) {
    MalformedException.check(
        id != controllerId, "the controller cannot go while its connection lasts");
    if (Placements.isPlacedId(id) && ending != Ending.IRRELEVANT) {
      scene.placements().noteGone(id);
    }
    if (entity != null) {
      batch.commit();
    }
    for (ReceiveObserver observer : batch.observers) {
      observer.onDespawn(id, ending);
    }
    if (entity == null) {
      return;
    }
    if (entity.isPlaced() && ending == Ending.IRRELEVANT) {
      keepAsScenery(entity);
    } else if (ending == Ending.TORN_OFF) {
      batch.commitFully();
      entity.parts().forEach(bindings::release);
      scene.lifecycle().makeLocal(entity);
      scene.guarded(() -> scene.hooks().tornOff(entity));
    } else {
      if (ending == Ending.IRRELEVANT) {
        scene.placements().beforeOutOfSight(entity);
      }
      scene.lifecycle().end(entity, ending);
    }
  }

  /** A placed actor is part of the level, so it stays, with its public values. */
  private void keepAsScenery(Entity entity) {
    for (Part part : entity.parts()) {
      PartBinding binding = bindings.of(part);
      for (Field field : binding.received.layout.fields) {
        binding.hide(field);
      }
    }
    adopt(entity, null, Standing.NONE);
    batch.commit();
  }
}
