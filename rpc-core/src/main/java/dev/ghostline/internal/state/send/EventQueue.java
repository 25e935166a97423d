package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.codec.Despawn;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts what happens to one viewer's actors in a tick into its {@link Outbox}, in an order that
 * keeps the promises: an owner before what it owns, an actor before a call that names it, and
 * nothing after the viewer has lost sight of it. It works while the game does, before the capture.
 */
public final class EventQueue {
  /** How many spawns a tick's unreliable calls may pull forward. A big join then keeps its pace. */
  private static final int MOST_UNRELIABLE_PULLS = 32;

  final Outbox outbox;
  final SpawnQueue spawns;

  /** The last tick in which an actor that the viewer had was taken from it. */
  long despawnTick;

  private final ViewerSender sender;
  private final Replicator shared;
  private final Frame frame;
  private final Sink sink;
  private final Long2ObjectOpenHashMap<Watch> watches = new Long2ObjectOpenHashMap<>();
  private final Envelope envelope = new Envelope();
  private final List<Watch> unannouncedOwners = new ArrayList<>();
  private long pullsTick;
  private int unreliablePulls;

  EventQueue(ViewerSender sender, Replicator shared, Sink sink, BodyPool bodies, Vantage vantage) {
    this.sender = sender;
    this.shared = shared;
    this.sink = sink;
    frame = shared.frame;
    outbox = new Outbox(sink, bodies);
    spawns = new SpawnQueue(vantage);
  }

  /** Whether the viewer may know of an entity, and so name it in a call. */
  public boolean has(Entity entity) {
    Watch watch = watches.get(entity.id());
    return watch != null && (watch.written || entity.isPlaced());
  }

  /** Whether an entity is relevant to the viewer, which has it before any message from now on. */
  public boolean follows(Entity entity) {
    Watch watch = watches.get(entity.id());
    return watch != null && (watch.written || watch.isPristine());
  }

  public void enter(Entity entity) {
    Watch watch = new Watch(sender, frame.stateOf(entity), sender.player);
    watches.put(entity.id(), watch);
    frame.subscribe(watch);
    if (!watch.isPristine()) {
      spawns.add(watch, frame.micros());
    }
  }

  /** With {@code presentIsSecret}, the viewer must not see the entity even as it is right now. */
  public void leave(Entity entity, Ending ending, boolean presentIsSecret) {
    Watch watch = watches.get(entity.id());
    if (ending == Ending.TORN_OFF) {
      require(watch, true);
    }
    if (watch.pending != null && presentIsSecret) {
      watch.pending.kind = Outbox.Kind.CANCELLED;
    } else if (watch.pending != null) {
      freeze(watch);
    } else if (ending == Ending.IRRELEVANT) {
      queueStateOfLastTick(watch);
    }
    // On a travel, the client ends what it has placed by itself.
    if (watch.announced
        || (entity.isPlaced() && ending != Ending.IRRELEVANT && ending != Ending.TRAVEL)) {
      queueDespawn(watch, entity.id(), ending);
      despawnTick = frame.tick();
    }
    watches.remove(entity.id());
    forget(watch);
  }

  /** For a viewer that may not see the present, but could still see what the last tick left. */
  void queueStateOfLastTick(Watch watch) {
    if (watch.pending == null && watch.hasNews() && !watch.actor.isAheadOfItsRows()) {
      queueLastState(watch, watch.sentMask, requireNonNull(watch.sentRow).versionMicros);
    }
  }

  /** Sends what the viewer lacks of an actor that was just captured, and is about to end. */
  void queuePresentState(Watch watch) {
    if (watch.pending == null && (watch.hasNews() || watch.actor.isAheadOf(watch.sentMask))) {
      long mask = watch.sentMask & frame.maskOf(watch.actor, watch.player, watch.standing);
      queueLastState(watch, mask, frame.micros());
    }
  }

  /** Nothing depends on it, so it is left out where it could cost the viewer its connection. */
  private void queueLastState(Watch watch, long mask, long micros) {
    if (sink.isOpen() && sink.hasBacklogToSpare()) {
      BitWriter body = shared.messages.anchor(watch, watch.standing, mask, null, micros);
      if (sender.fits(body)) {
        encodeFrozen(outbox.add(Outbox.Kind.CANCELLED, watch), watch, mask, body);
      }
    }
  }

  private void forget(Watch watch) {
    sender.baselines.remove(watch);
    frame.unsubscribe(watch);
  }

  void queueDespawn(@Nullable Watch about, long id, Ending ending) {
    BitWriter body = shared.scratch.clear();
    new Despawn(ending, frame.micros()).write(body);
    queue(about, Message.DESPAWN, id, body);
  }

  private void queue(@Nullable Watch about, int tag, long target, BitWriter body) {
    if (sink.isOpen()) {
      outbox.addMessage(about, envelope.set(0, tag, target, null), body, null);
    }
  }

  /**
   * Sees to it that the viewer has an entity, if that is relevant to it, before the next message on
   * {@code lane}; with {@code attach}, also its state as of this tick.
   */
  public void require(Entity entity, boolean attach, int lane) {
    Watch watch = watches.get(entity.id());
    if (watch != null) {
      require(watch, attach);
      if (lane != 0) {
        outbox.add(Outbox.Kind.AWAIT, watch);
      }
    }
  }

  void require(Watch watch, boolean attach) {
    if (watch.announced) {
      if (attach && watch.pending == null && watch.actor.hasProperties()) {
        mark(Outbox.Kind.ATTACH, watch);
      }
    } else if (attach || !watch.isPristine()) {
      requireOwners(watch);
      announce(watch);
    }
  }

  /** Owners come before what they own. A loop, since a chain may be longer than the stack. */
  private void requireOwners(Watch watch) {
    for (Entity owner = watch.actor.entity.owner(); owner != null; owner = owner.owner()) {
      Watch above = watches.get(owner.id());
      if (above == null || above.announced || above.isPristine()) {
        break;
      }
      unannouncedOwners.add(above);
    }
    while (!unannouncedOwners.isEmpty()) {
      announce(unannouncedOwners.remove(unannouncedOwners.size() - 1));
    }
  }

  private void announce(Watch watch) {
    watch.announced = true;
    watch.standing = Standing.of(watch.actor.entity, watch.player);
    mark(Outbox.Kind.ANCHOR, watch);
  }

  private void mark(Outbox.Kind kind, Watch watch) {
    watch.pending = outbox.add(kind, watch);
    frame.requestExact(watch.actor);
  }

  /** Queues one of the engine's own messages on the main lane. */
  public void queueMessage(int tag, long target, BitWriter body) {
    queue(null, tag, target, body);
  }

  /** Queues a reliable message. {@code sharedBody} is the same, if other viewers get it too. */
  public void queueMessage(Envelope address, BitWriter body, @Nullable PooledBody sharedBody) {
    if (sink.isOpen()) {
      outbox.addMessage(null, address, body, sharedBody);
    } else {
      sink.drop(address);
    }
  }

  /**
   * Queues an unreliable call, and returns false if the viewer will not have its entity in time.
   */
  public boolean queueUnreliable(
      Entity entity, Envelope address, BitWriter body, @Nullable PooledBody sharedBody) {
    Watch watch = watches.get(entity.id());
    if (watch == null) {
      return false;
    }
    if (!watch.announced && !watch.isPristine()) {
      unreliablePulls = pullsTick == frame.tick() ? unreliablePulls + 1 : 1;
      pullsTick = frame.tick();
      if (unreliablePulls > MOST_UNRELIABLE_PULLS) {
        return false;
      }
      require(watch, false);
    }
    outbox.addUnreliable(address, body, sharedBody);
    return true;
  }

  void onOwnership(Watch watch) {
    Standing standing = Standing.of(watch.actor.entity, watch.player);
    if (!watch.announced) {
      if (standing.owned()) {
        require(watch, false);
      }
      return;
    }
    if (standing.equals(watch.standing)) {
      return;
    }
    boolean seesTheSame = watch.actor.maskFor(standing) == watch.actor.maskFor(watch.standing);
    requireOwners(watch);
    watch.standing = standing;
    if (seesTheSame) {
      standing.write(shared.scratch.clear());
      queue(watch, Message.OWNER, watch.actor.entity.id(), shared.scratch);
    } else {
      freeze(watch);
      mark(Outbox.Kind.ANCHOR, watch);
    }
  }

  /** What is queued must have the parts that it was queued for, unless nothing has followed it. */
  void beforePartsChange(Watch watch) {
    if (watch.pending != null && !outbox.isLast(watch.pending)) {
      freeze(watch);
    }
  }

  /** Queues an anchor, because the actor's parts or what the viewer may see of it have changed. */
  void reanchor(Watch watch) {
    if (watch.pending != null) {
      watch.pending.kind = Outbox.Kind.ANCHOR;
    } else if (watch.announced) {
      mark(Outbox.Kind.ANCHOR, watch);
    }
  }

  /** Encodes a marked state as it is at this moment, since the viewer is about to see less. */
  private void freeze(Watch watch) {
    Outbox.Op op = watch.pending;
    if (op == null) {
      return;
    }
    watch.pending = null;
    op.kind = Outbox.Kind.CANCELLED;
    // The game's rule may have turned since the state was marked, and secrecy wins over the call.
    if (!sink.isDiscarded()
        && (op.standing.owned() || !sender.vantage.isRuledOut(watch.actor.entity))) {
      frame.captureNow(watch.actor);
      long mask = frame.maskOf(watch.actor, watch.player, op.standing);
      BitWriter body = shared.messages.anchor(watch, op.standing, mask, null, frame.micros());
      if (sender.checkFits(watch, body)) {
        encodeFrozen(op, watch, mask, body);
      }
    }
  }

  private void encodeFrozen(Outbox.Op op, Watch watch, long mask, BitWriter body) {
    shared.messages.onQueued(watch, mask);
    watch.frozenTick = frame.tick();
    outbox.encode(op, envelope.set(0, Message.ANCHOR, watch.actor.entity.id(), null), body, null);
  }

  /** Encodes all marked state, since no capture will come for it. */
  void freezeAll() {
    for (long id : watches.keySet().toLongArray()) {
      freeze(watches.get(id));
    }
  }

  void forgetAll() {
    watches.values().forEach(this::forget);
    watches.clear();
  }
}
