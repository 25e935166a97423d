package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Lifecycle;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The client's half of replication: it turns what {@link ClientView} sends into actors. */
public final class Replicas {
  /** One part, as an anchor lists it. */
  private record Listed(NetType<?> type, boolean isNew, long id, int defaultSerial) {}

  private final Scene scene;
  private final Player player;
  private final Layouts layouts = new Layouts();
  private final DeltaCodec codec = new DeltaCodec();
  private final References references;
  private final ChangeBatch batch;
  private final UpdateReceiver updates;
  private int maxBytes;
  private long controllerId;
  private final Runnable onControllerFailed;

  /** {@code onControllerFailed} ends the connection, which is of no use without a controller. */
  public Replicas(Scene scene, Player player, Runnable onControllerFailed) {
    this.onControllerFailed = onControllerFailed;
    this.scene = scene;
    this.player = player;
    references = new References(scene);
    batch = new ChangeBatch(scene, layouts, references, Terms.MOST_NESTING);
    updates = new UpdateReceiver(codec);
  }

  /** Takes the id that the server has promised for this client's controller. */
  public void expectController(long id) {
    MalformedException.check(
        id != 0 && !Lifecycle.isPlacedId(id),
        "the controller's id is not one that a controller can have");
    controllerId = id;
  }

  /**
   * A client has one controller, which is its own, has no owner, and comes before all else that it
   * owns.
   */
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

  /** Takes the limits that were agreed with the server. */
  public void adopt(Terms terms) {
    maxBytes = terms.receiveBytes();
    updates.maxBytes = maxBytes;
  }

  /**
   * Takes an actor that the game has placed here, whose collections the game may no longer edit.
   */
  public void onPlaced(Entity entity) {
    for (Part part : entity.parts()) {
      batch.followReferences(part);
      references.onArrived(part.id());
    }
  }

  /** Reads a packet's state section. False means that the packet must not be acknowledged. */
  public boolean readUpdates(BitReader section, long packetMicros) {
    return updates.readSection(section, packetMicros);
  }

  /** Shows the game everything that has been read. It must come before any call runs. */
  public void commit() {
    batch.commit();
  }

  /** Handles a message of replication; returns false if it is of another kind. */
  public boolean handle(Message message) {
    Part known = scene.find(message.target);
    MalformedException.check(
        message.tag < Message.ANCHOR
            || message.tag > Message.DESPAWN
            || known == null
            || known.serial() == 0,
        "a component is named as an actor");
    Entity entity = known == null ? null : known.entity();
    Replica replica = entity == null ? null : Replica.of(entity);
    // Each change of owner or parts gets its own hooks, in order.
    if (replica != null && replica.restructured && message.tag != Message.STATE) {
      commit();
    }
    switch (message.tag) {
      case Message.ANCHOR -> readAnchor(message.body, message.target, entity);
      case Message.DESPAWN -> {
        int code = message.body.readInt(3);
        MalformedException.check(code < ClientView.ENDINGS.size(), "a despawn has no known reason");
        despawn(message.target, entity, ClientView.ENDINGS.get(code));
      }
      case Message.STATE -> {
        if (replica != null) {
          updates.readMessage(message.body, replica);
        }
      }
      case Message.OWNER -> {
        if (entity != null && replica != null) {
          Standing standing = Standing.read(message.body);
          checkStanding(entity.id(), entity.root.type(), standing);
          adopt(entity, replica, standing);
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Ends an actor of the level that is being left. */
  public void leaveBehind(Entity entity) {
    if (entity.isLocal()) {
      scene.lifecycle().end(entity, Ending.TRAVEL);
    } else {
      despawn(entity.id(), entity, Ending.TRAVEL);
    }
  }

  private void adopt(Entity entity, Replica replica, Standing standing) {
    boolean changed =
        Ownership.adopt(
            entity, standing.ownerId(), standing.owned() ? player : null, standing.autonomous());
    batch.onRestructured(entity, replica, changed);
  }

  private void readAnchor(BitReader in, long id, @Nullable Entity known) {
    Standing standing = Standing.read(in);
    long tick = in.readCounter();
    long micros = in.readCounter();
    int slot = in.readBit() ? in.readSmall(updates.highestSlot()) : -1;
    long age = slot < 0 ? 0 : in.readSmall();
    MalformedException.check(id != 0 && age < tick, "an anchor has no id or no tick");
    long versionMicros = age == 0 ? micros : micros - in.readCounter();
    List<Listed> listed = readParts(in, id);
    Layout layout =
        layouts.of(listed.stream().<NetType<?>>map(Listed::type).collect(Backports.toList()));
    Projection projection = layout.project(in.readVar() << 1 | Layout.EVERYONE);
    Version version = layout.take();
    version.copyValues(layout.zero);
    version.tick = tick - age;
    version.micros = versionMicros;
    codec.read(in, projection, version, layout.zero, null, maxBytes);
    for (int i = 0; i < listed.size(); i++) {
      if (listed.get(i).isNew()) {
        codec.read(in, layout.initialOf(i, projection.mask), version, layout.zero, null, maxBytes);
      }
    }
    checkStanding(id, listed.get(0).type(), standing);
    Replica replica = materialize(known, listed, standing);
    if (replica.entity != null) {
      show(replica, listed, projection, version);
    }
    if (slot < 0) {
      layout.recycle(version);
      return;
    }
    if (replica.ring != null) {
      replica.ring.clear();
    }
    replica.ring = new VersionRing(layout);
    replica.ring.add(version);
    replica.projection = projection;
    replica.projectedAt = tick;
    replica.anchoredAt = tick;
    updates.assign(slot, replica);
  }

  private List<Listed> readParts(BitReader in, long actorId) {
    int count = 1 + in.readSmall(in.remaining() / 8);
    List<Listed> listed = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      NetType<?> type = scene.types().read(in);
      MalformedException.check(
          type.isSpawnable() && scene.hooks().isActor(type) == (i == 0),
          "an anchor names a class that cannot be there");
      boolean isNew = in.readBit();
      long id = i == 0 ? actorId : in.readVar();
      MalformedException.check(
          i == 0 || (id != 0 && id != controllerId), "a component has no id of its own");
      listed.add(new Listed(type, isNew, id, i > 0 && isNew ? in.readSmall(Integer.MAX_VALUE) : 0));
    }
    return listed;
  }

  /**
   * Makes the entity and its components what an anchor lists. If a constructor throws, the replica
   * has no entity.
   */
  private Replica materialize(@Nullable Entity known, List<Listed> listed, Standing standing) {
    Listed actor = listed.get(0);
    if (known != null && known.root.type() != actor.type()) {
      throw new MalformedException(
          "the server has a "
              + actor.type().javaClass().getName()
              + " where this client has "
              + known);
    }
    Entity entity = known;
    try {
      if (entity == null) {
        entity =
            scene
                .lifecycle()
                .constructReplica(
                    actor.type(), actor.id(), actor.id() == controllerId ? player : null);
        references.onArrived(actor.id());
      }
      List<Part> parts = new ArrayList<>();
      for (Listed each : listed) {
        parts.add(partOf(entity, each));
      }
      Replica replica = requireNonNullElse(Replica.of(entity), new Replica(entity));
      entity.replication = replica;
      adopt(entity, replica, standing);
      for (Part part : entity.parts()) {
        if (!parts.contains(part)) {
          removeComponent(part);
        }
      }
      if (known == null) {
        scene.lifecycle().announce(entity);
      }
      replica.parts = parts.stream().map(batch::receivedOf).collect(Backports.toList());
      return replica;
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      scene.errors().report(e);
      if (actor.id() == controllerId) {
        onControllerFailed.run();
      } else if (entity != null) {
        despawn(entity.id(), entity, Ending.DISCONNECTED);
      }
      return new Replica(null);
    }
  }

  private Part partOf(Entity entity, Listed listed) {
    Part part = scene.find(listed.id());
    if (part == null) {
      part =
          scene
              .lifecycle()
              .replicaComponent(entity, listed.type(), listed.id(), listed.defaultSerial());
      references.onArrived(listed.id());
    }
    MalformedException.check(
        part.entity() == entity && part.type() == listed.type(),
        "an id stands for two different things");
    return part;
  }

  private void removeComponent(Part part) {
    scene.lifecycle().endComponent(part);
    batch.release(List.of(part));
  }

  private static void show(
      Replica replica, List<Listed> listed, Projection projection, Version version) {
    UpdateReceiver.apply(replica, projection, version);
    for (Field field : projection.layout.fields) {
      if ((field.audience() & projection.mask) == 0) {
        Received received = replica.parts.get(field.part());
        if (field.isInitial() && listed.get(field.part()).isNew()) {
          received.take(field, version);
        } else {
          received.hide(field.index());
        }
      }
    }
  }

  private void despawn(long id, @Nullable Entity entity, Ending ending) {
    MalformedException.check(
        id != controllerId, "the controller cannot go while its connection lasts");
    if (Lifecycle.isPlacedId(id) && ending != Ending.IRRELEVANT) {
      scene.lifecycle().notePlacedGone(id);
    }
    if (entity == null) {
      return;
    }
    commit();
    Replica replica = Replica.of(entity);
    entity.replication = null;
    if (replica != null) {
      replica.entity = null;
      replica.parts = List.of();
    }
    if (entity.isPlaced() && ending == Ending.IRRELEVANT) {
      keepAsScenery(entity, requireNonNullElse(replica, new Replica(null)));
      return;
    }
    List<Part> parts = entity.parts();
    if (ending != Ending.TORN_OFF) {
      scene.lifecycle().end(entity, ending);
    }
    batch.release(parts);
    if (ending == Ending.TORN_OFF) {
      scene.lifecycle().makeLocal(entity);
      scene.guarded(() -> scene.hooks().tornOff(entity));
    }
  }

  /**
   * A placed actor is part of the level, so it stays when it is no longer relevant, with its public
   * values.
   */
  private void keepAsScenery(Entity entity, Replica replica) {
    for (Part part : entity.parts()) {
      Received received = batch.receivedOf(part);
      for (Field field : received.layout.fields) {
        if (field.property().condition() != Condition.NONE) {
          received.hide(field.index());
        }
      }
    }
    adopt(entity, replica, Standing.NONE);
    commit();
  }
}
