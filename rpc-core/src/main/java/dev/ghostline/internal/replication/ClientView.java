package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.lane.PooledBody;
import dev.ghostline.internal.link.lane.SendLane;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The server's half of replication for one connection: what the client has, and what it must hear
 * next.
 */
public final class ClientView {
  /** What a view needs of its connection. */
  public interface Host {
    /** How much an entity matters to this client. */
    double weight(Entity entity);

    /** Whether the backlog is so far below its limits that more may be queued at will. */
    boolean hasBacklogToSpare();

    boolean isOpen();

    void close(DisconnectReason reason);
  }

  /**
   * How many spawns a tick's unreliable calls may pull forward. Past that, a big join keeps its
   * pace.
   */
  private static final int MOST_UNRELIABLE_PULLS = 32;

  /** The codes of a DESPAWN's reason. */
  static final List<Ending> ENDINGS =
      List.of(
          Ending.DESTROYED, Ending.IRRELEVANT, Ending.TORN_OFF, Ending.DISCONNECTED, Ending.TRAVEL);

  final Baselines baselines = new Baselines();
  final StateMessages stateMessages;
  final int largestUpdateBits;
  final Player player;

  private final Replicator replicator;
  private final Link link;
  private final Host host;
  private final int maxMessageBytes;
  private final Long2ObjectOpenHashMap<Watch> watches = new Long2ObjectOpenHashMap<>();
  private final Outbox outbox;
  private final SpawnQueue spawns = new SpawnQueue(this);
  private final UpdateSender sender;
  private final Consumer<Outbox.Op> stateWriter = this::writeState;
  private final Envelope envelope = new Envelope();
  private final List<Watch> unannouncedOwners = new ArrayList<>();
  private int placedGoneSent;
  private int unreliablePulls;

  /** Where the last paced message ends on lane 0, and its size with the spawns that it pulled. */
  private long lastPacedEnd;

  private long lastPacedBytes;

  public ClientView(
      Replicator replicator, Player player, Link link, BodyPool bodies, Terms terms, Host host) {
    this.replicator = replicator;
    this.player = player;
    this.link = link;
    this.host = host;

    maxMessageBytes = terms.sendBytes();
    largestUpdateBits = (terms.datagramBytes() - Limits.DATAGRAM_OVERHEAD - 40) * 8;
    outbox = new Outbox(link, bodies);
    stateMessages = new StateMessages(this, replicator, baselines, link.lanes());
    sender = new UpdateSender(this, replicator, baselines, link.lanes().main());
    link.setStateListener(baselines);
  }

  /** Whether the client may know of an entity, and so name it in a call. */
  public boolean has(Entity entity) {
    Watch watch = watches.get(entity.id());
    return watch != null && (watch.written || entity.isPlaced());
  }

  public void enter(Entity entity) {
    ActorState state = requireNonNull(ActorState.of(entity));
    Watch watch = new Watch(this, state);
    watches.put(entity.id(), watch);
    state.add(watch);
    replicator.enlist(state);
    if (!state.pristine) {
      queueSpawn(watch);
    }
  }

  /**
   * {@code presentIsSecret} says that the client must not see the entity even as it is right now.
   */
  public void leave(Entity entity, Ending ending, boolean presentIsSecret) {
    Watch watch = watches.get(entity.id());
    if (ending == Ending.TORN_OFF) {
      require(watch, true);
    }
    if (presentIsSecret && watch.pending != null) {
      watch.pending.kind = Outbox.Kind.CANCELLED;
    } else {
      freeze(watch);
    }
    // On a travel, the client ends what it has placed by itself.
    if (watch.announced
        || (entity.isPlaced() && ending != Ending.IRRELEVANT && ending != Ending.TRAVEL)) {
      queueDespawn(entity.id(), ending);
    }
    watches.remove(entity.id());
    forget(watch);
  }

  public void forgetPlaced() {
    placedGoneSent = 0;
  }

  private void forget(Watch watch) {
    watch.gone = true;
    watch.state.remove(watch);
    if (watch.slot >= 0) {
      baselines.release(watch.slot);
    }
  }

  private void queueDespawn(long id, Ending ending) {
    BitWriter out = replicator.scratch.clear();
    out.write(ENDINGS.indexOf(ending), 3);
    queueMessage(Message.DESPAWN, id, out);
  }

  void queueSpawn(Watch watch) {
    spawns.add(watch, replicator.micros());
  }

  /**
   * Sees to it that the client has an entity, if that is relevant to it, before the next message on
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

  private void require(Watch watch, boolean attach) {
    if (watch.announced) {
      if (attach && watch.pending == null && mayHaveNews(watch)) {
        watch.pending = outbox.add(Outbox.Kind.ATTACH, watch);
      }
    } else if (attach || !watch.state.pristine) {
      requireOwners(watch);
      announce(watch);
    }
  }

  /** Owners come before what they own. A loop, since a chain may be longer than the stack. */
  private void requireOwners(Watch watch) {
    for (Entity owner = watch.state.entity.owner(); owner != null; owner = owner.owner()) {
      Watch above = watches.get(owner.id());
      if (above == null || above.announced || above.state.pristine) {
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
    watch.standing = Standing.of(watch.state.entity, player);
    watch.pending = outbox.add(Outbox.Kind.ANCHOR, watch);
  }

  private static boolean mayHaveNews(Watch watch) {
    return watch.state.layout.fields.length > 0;
  }

  /** Queues one of the engine's own messages on lane 0. */
  public void queueMessage(int tag, long target, BitWriter body) {
    queueMessage(envelope.set(0, tag, target, null), body, null);
  }

  /** Queues a reliable message. {@code shared} is the same body, if other clients get it too. */
  public void queueMessage(Envelope address, BitWriter body, @Nullable PooledBody shared) {
    if (host.isOpen()) {
      outbox.addMessage(null, address, body, shared);
    } else {
      link.lanes().drop(address);
    }
  }

  /**
   * Queues an unreliable call, and returns false if the client will not have its entity in time.
   */
  public boolean queueUnreliable(
      Entity entity, Envelope address, BitWriter body, @Nullable PooledBody shared) {
    Watch watch = watches.get(entity.id());
    if (watch == null) {
      return false;
    }
    if (!watch.announced && !watch.state.pristine) {
      if (unreliablePulls++ >= MOST_UNRELIABLE_PULLS) {
        return false;
      }
      require(watch, false);
    }
    outbox.addUnreliable(address, body, shared);
    return true;
  }

  void onOwnership(Watch watch) {
    Standing standing = Standing.of(watch.state.entity, player);
    if (!watch.announced) {
      if (standing.owned()) {
        require(watch, false);
      }
      return;
    }
    if (standing.equals(watch.standing)) {
      return;
    }
    Layout layout = watch.state.layout;
    boolean seesTheSame =
        layout.maskFor(standing.owned(), standing.autonomous())
            == layout.maskFor(watch.standing.owned(), watch.standing.autonomous());
    requireOwners(watch);
    watch.standing = standing;
    if (seesTheSame) {
      BitWriter out = replicator.scratch.clear();
      standing.write(out);
      if (host.isOpen()) {
        outbox.addMessage(
            watch, envelope.set(0, Message.OWNER, watch.state.entity.id(), null), out, null);
      }
    } else {
      freeze(watch);
      watch.pending = outbox.add(Outbox.Kind.ANCHOR, watch);
    }
  }

  /**
   * What is queued must be encoded with the parts that it was queued for, unless nothing has
   * followed it.
   */
  void beforePartsChange(Watch watch) {
    if (watch.pending != null && !outbox.isLast(watch.pending)) {
      freeze(watch);
    }
  }

  /**
   * Sends the entity whole again, because its parts or what the client may see of it have changed.
   */
  void reanchor(Watch watch) {
    if (watch.pending != null) {
      watch.pending.kind = Outbox.Kind.ANCHOR;
    } else if (watch.announced) {
      watch.pending = outbox.add(Outbox.Kind.ANCHOR, watch);
    }
  }

  void recheckMask(Watch watch) {
    if (watch.slot >= 0 && watch.pending == null && maskOf(watch, watch.standing) != watch.mask) {
      reanchor(watch);
    }
  }

  private void freeze(Watch watch) {
    Outbox.Op op = watch.pending;
    watch.pending = null;
    if (op != null) {
      op.kind = Outbox.Kind.CANCELLED;
      if (!link.isDiscarded()) {
        BitWriter body = stateMessages.freeze(watch, op.standing);
        if (checkFits(watch, body)) {
          outbox.encode(
              op, envelope.set(0, Message.ANCHOR, watch.state.entity.id(), null), body, null);
        }
      }
    }
  }

  long maskOf(Watch watch, Standing standing) {
    Layout layout = watch.state.layout;
    long mask = layout.maskFor(standing.owned(), standing.autonomous());
    for (int i = 0; i < layout.customs.size(); i++) {
      Field field = layout.customs.get(i);
      if (replicator.scene.ask(field, watch.state.parts.get(field.part()), player)) {
        mask |= field.audience();
      }
    }
    return mask;
  }

  double weight(Entity entity) {
    return host.weight(entity);
  }

  boolean fits(BitWriter message) {
    return message.byteLength() <= maxMessageBytes + Message.ENVELOPE_BYTES;
  }

  boolean checkFits(Watch watch, BitWriter message) {
    if (!fits(message)) {
      host.close(
          new DisconnectReason(
              DisconnectReason.Kind.LIMIT_EXCEEDED,
              "the state of "
                  + watch.state.entity
                  + " is "
                  + message.byteLength()
                  + " bytes, over this client's limit of "
                  + maxMessageBytes));
    }
    return fits(message);
  }

  /**
   * Moves the tick's messages to the lanes, during a send and after the poll; or frees them, if the
   * link is discarded.
   */
  public void flush() {
    if (link.isDiscarded()) {
      outbox.discard();
    } else if (!outbox.isEmpty()) {
      outbox.flush(stateWriter);
    }
  }

  private void writeState(Outbox.Op op) {
    Watch watch = requireNonNull(op.watch);
    if (op.kind == Outbox.Kind.ANCHOR) {
      stateMessages.writeAnchor(watch, op.standing, true);
    } else {
      stateMessages.writeAttached(watch, op.standing);
    }
    watch.pending = null;
  }

  /** Spends the tick's budget: first a share on spawns, then the rest on choosing updates. */
  public void plan(int budgetBytes) {
    flush();
    unreliablePulls = 0;
    SendLane lane = link.lanes().main();
    if (hasSpawnsWaiting()) {
      spawns.sort(replicator.micros());
      long share = baselines.owed.count() > 0 ? budgetBytes / 2 : budgetBytes;
      // Even when calls fill the lane, one spawn at a time gets in among them.
      boolean mayGo = budgetBytes > 0 && lane.sent() >= lastPacedEnd;
      for (long start = lane.written();
          (mayGo || lane.unsent() < share) && mayPace() && spawnNext();
          start = lane.written()) {
        mayGo = false;
        onPaced(start);
      }
    }
    sender.choose(budgetBytes - (int) Math.min(lane.unsent(), budgetBytes / 2));
  }

  /**
   * Whether a spawn or a large update may join lane 0 now. These can wait, so they must never be
   * what overflows a backlog: near a limit they go one at a time.
   */
  boolean mayPace() {
    return host.isOpen() && (host.hasBacklogToSpare() || pacedBytes() == 0);
  }

  /** Notes that a paced message was written to lane 0, from that offset on. */
  void onPaced(long start) {
    lastPacedEnd = link.lanes().main().written();
    lastPacedBytes = lastPacedEnd - start;
  }

  /** What is unacknowledged of the last paced message. The limit on the backlog leaves it out. */
  public long pacedBytes() {
    return Math.max(0, Math.min(lastPacedBytes, lastPacedEnd - link.lanes().main().acknowledged()));
  }

  private boolean hasSpawnsWaiting() {
    return !spawns.isEmpty() || placedGoneSent < replicator.placedGone.size();
  }

  private boolean spawnNext() {
    if (placedGoneSent < replicator.placedGone.size()) {
      queueDespawn(replicator.placedGone.getLong(placedGoneSent++), Ending.DESTROYED);
      return true;
    }
    Watch watch = spawns.poll();
    if (watch == null) {
      return false;
    }
    requireOwners(watch);
    flush();
    watch.announced = true;
    watch.standing = Standing.of(watch.state.entity, player);
    stateMessages.writeAnchor(watch, watch.standing, false);
    return true;
  }

  public boolean hasUpdates() {
    return sender.hasMore();
  }

  public boolean wasLimited() {
    return sender.wasLimited() || hasSpawnsWaiting();
  }

  public void writeUpdates(BitWriter out, int limitBits, SentPacket packet) {
    sender.write(out, limitBits, packet, packet.sentMicros());
    replicator.sampler.onSection(this, packet, out.bitLength());
  }

  /**
   * Lets go of every entity. What the game has already said still goes out, if the link can carry
   * it.
   */
  public void close() {
    long[] ids = watches.keySet().toLongArray();
    for (long id : ids) {
      freeze(watches.get(id));
    }
    flush();
    for (long id : ids) {
      forget(watches.get(id));
    }
    watches.clear();
    link.setStateListener(null);
  }
}
