package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.state.capture.ValueEncoder;
import dev.ghostline.internal.state.codec.Despawn;
import dev.ghostline.internal.state.codec.StateVisitor;
import dev.ghostline.internal.state.model.Dialect;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.Projection;
import dev.ghostline.internal.state.model.RowShape;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.internal.world.SceneListener;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The client's half of replication: it turns one viewer's stream into actors. Its source hands it
 * each packet's section, then the packet's messages, and then calls {@link #endPacket}.
 */
public final class Receiver implements SceneListener {
  private final Scene scene;
  private final Layouts layouts = new Layouts();
  private final References references;
  private final ChangeBatch batch;
  private final Bindings bindings;
  private final StateReader reader;
  final ActorBuilder actors;
  private final UpdateReceiver updates = new UpdateReceiver();
  private final Confirmations confirmations = new Confirmations();
  private final Long2ObjectOpenHashMap<Replica> replicas = new Long2ObjectOpenHashMap<>();

  private Dialect dialect;

  /** Of the packet being read: whether all of its updates were taken, and its section's tick. */
  private boolean tookAll = true;

  private long sectionTick = Long.MAX_VALUE;

  /** {@code onControllerFailed} ends the connection, which is of no use without a controller. */
  public Receiver(Scene scene, Player player, int nesting, Runnable onControllerFailed) {
    this.scene = scene;
    references = new References(scene);
    ValueEncoder encoder = new ValueEncoder(scene, nesting);
    dialect = Dialect.own(scene.types());
    reader = new StateReader(references, nesting);
    batch = new ChangeBatch(scene, encoder, reader);
    bindings = new Bindings(scene, layouts, encoder, reader, batch);
    actors =
        new ActorBuilder(scene, player, layouts, bindings, references, batch, onControllerFailed);
  }

  /** Takes the id that the server has promised for this client's controller. */
  public void expectController(long id) {
    actors.expectController(id);
  }

  /** Takes what a server of another build has said of itself, before any of its state. */
  public void adopt(Dialect adapted) {
    dialect = adapted;
    scene.followsOtherBuild = true;
    layouts.adopt(adapted);
    reader.followOtherBuild();
    bindings.renew();
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Replaces the observers. A new one is shown nothing of what has arrived so far. */
  public void setObservers(List<? extends ReceiveObserver> observers) {
    batch.observers = List.copyOf(observers);
  }

  /** Shows all that was last sent of a part. */
  public void show(Part part, StateVisitor visitor) {
    for (PartBinding.Member member : bindings.of(part).members) {
      member.show(visitor);
    }
  }

  @Override
  public void onPartRemoved(Part part) {
    batch.observers.forEach(observer -> observer.onPartRemoved(part));
  }

  /** Takes the agreed limit on the size of a value. */
  public void limitTo(int bytes) {
    updates.mostBytes = bytes;
  }

  /** Takes an actor that the game has placed here, whose collections it may no longer edit. */
  @Override
  public void onPlaced(Entity entity) {
    for (Part part : entity.parts()) {
      bindings.followReferences(part);
      references.onArrived(part.id());
    }
  }

  @Override
  public void onRemove(Entity entity, Ending ending) {
    entity.parts().forEach(bindings::release);
  }

  @Override
  public boolean isSent(Entity entity) {
    return replicas.containsKey(entity.id());
  }

  @Override
  public long confirmedMicros(Entity entity) {
    Replica replica = replicas.get(entity.id());
    if (replica != null && replica.row != null && !replica.frozen) {
      entity.confirmedMicros =
          Math.max(entity.confirmedMicros, confirmations.confirmedMicros(replica.shownTick));
    }
    return Math.max(entity.confirmedMicros, entity.updateMicros);
  }

  /** Reads a packet's state section. False means that the packet must not be acknowledged. */
  public boolean readSection(BitReader section, long packetNumber, long packetMicros) {
    UpdateReceiver.Outcome outcome = updates.readSection(section, packetMicros);
    tookAll = outcome == UpdateReceiver.Outcome.READ;
    sectionTick = updates.tick;
    if (updates.packetsInFlight >= 0) {
      confirmations.onClaim(packetNumber, updates.micros, updates.packetsInFlight);
    }
    return outcome != UpdateReceiver.Outcome.SPOILED;
  }

  /**
   * Comes after a packet's messages.
   *
   * @param kept whether the source has kept all the bytes of its lanes
   * @param caughtUp whether every byte of the main lane that has arrived has been handled
   */
  public void endPacket(long packetNumber, boolean kept, boolean caughtUp) {
    if (tookAll && kept) {
      confirmations.onPacket(packetNumber, sectionTick);
    }
    if (caughtUp) {
      confirmations.conclude();
    }
    tookAll = true;
    sectionTick = Long.MAX_VALUE;
  }

  /** Shows the game what has been read. */
  public void commit() {
    batch.commit();
  }

  /** The same, with the values that name many actors. It must come before any call runs. */
  public void commitFully() {
    batch.commitFully();
  }

  /** Handles a message of replication; returns false if it is of another kind. */
  public boolean handle(Message message) {
    if (message.tag < Message.ANCHOR || message.tag > Message.DESPAWN) {
      return false;
    }
    Part part = scene.find(message.target);
    MalformedException.check(
        part == null || part.serial() == 0, "a component is named as an actor");
    Entity entity = part == null ? null : part.entity();
    Replica replica = replicas.get(message.target);

    // Each change of owner or parts gets its own hooks, in order.
    if (replica != null && replica.restructured && message.tag != Message.STATE) {
      commit();
    }
    if (message.tag == Message.ANCHOR) {
      readAnchor(message.body, message.target, entity);
    } else if (message.tag == Message.DESPAWN) {
      Despawn despawn = Despawn.read(message.body);
      if (entity != null) {
        entity.confirmedMicros = despawn.micros();
      }
      despawn(message.target, entity, despawn.ending());
    } else if (replica != null && message.tag == Message.STATE) {
      readState(message.body, replica);
    } else if (replica != null) {
      actors.adopt(replica, Standing.read(message.body));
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

  private void despawn(long id, @Nullable Entity entity, Ending ending) {
    forget(id);
    actors.despawn(id, entity, ending);
  }

  private void forget(long id) {
    Replica replica = replicas.remove(id);
    if (replica != null) {
      updates.abandon(replica);
    }
  }

  private void readState(BitReader in, Replica replica) {
    long versionTick = in.readCounter();
    long micros = in.readCounter();
    if (versionTick > replica.shownTick) {
      replica.readOverlay(in, updates.mostBytes);
      replica.onShown(versionTick, micros);
    }
  }

  private void readAnchor(BitReader in, long id, @Nullable Entity known) {
    Anchor anchor = Anchor.read(in, id, scene, dialect);
    if (anchor.first()) {
      forget(id);
      replicas.put(id, new Replica());
    }
    Replica replica = replicas.get(id);
    MalformedException.check(replica != null, "an anchor is for an actor that never spawned");
    if (anchor.changesParts()) {
      actors.restructure(replica, anchor, id, actors.unlessSuperseded(known, anchor));
    } else if (!anchor.standing().equals(replica.standing)) {
      actors.adopt(replica, anchor.standing());
    }
    for (Anchor.Listed listed : anchor.parts()) {
      replica.bySerial.get(listed.serial()).beginMask(listed.mask(), listed.type() != null);
    }
    replica.readOverlay(in, updates.mostBytes);
    for (Anchor.Listed listed : anchor.parts()) {
      replica.bySerial.get(listed.serial()).endMask();
    }
    replica.onShown(anchor.versionTick(), anchor.micros());
    if (anchor.first() && replica.entity != null) {
      replica.entity.arrivals++;
    }
    replica.frozen = anchor.rowNumber() == Anchor.NO_ROW;
    if (!replica.frozen) {
      updates.anchor(
          replica, shapeOf(replica), anchor.rowNumber(), anchor.tick(), anchor.versionTick());
    }
  }

  private RowShape shapeOf(Replica replica) {
    if (replica.shape == null) {
      List<Projection> parts = new ArrayList<>(replica.packed.size());
      replica.packed.forEach(part -> parts.add(part.shown));
      replica.shape = layouts.shapeOf(parts);
    }
    return replica.shape;
  }
}
