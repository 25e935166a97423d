package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.BodyPool;
import dev.ghostline.internal.link.lane.Envelope;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends a captured {@link Frame} to one viewer, and runs none of the game's code. In each tick its
 * sink calls {@link #flush}, {@link #plan}, {@link #writeSection} for each packet, and {@link
 * #finish}. Other viewers may flush in between, but must not plan.
 */
public final class ViewerSender {
  /** The end of a batch that is being written. */
  private static final long OPEN = Long.MAX_VALUE;

  public final EventQueue events;

  final Player player;
  final Frame frame;
  final Vantage vantage;
  final Baselines baselines = new Baselines();

  /** Whether it has any of the actors of one call of {@code World.together}. */
  boolean hasMember;

  private final Replicator shared;
  private final Sink sink;
  private final UpdateSender updates;
  private final Outbox.StateWriter stateWriter =
      new Outbox.StateWriter() {
        @Override
        public void beforeMessageAbout(Watch watch) {
          if (watch.inBatch) {
            anchorBatch();
          }
        }

        @Override
        public void writeMarked(Outbox.Op op) {
          writeState(op);
        }
      };
  private final Envelope envelope = new Envelope();

  /** The actors whose latest changes it must show at once. */
  private final List<Watch> batch = new ArrayList<>();

  /** All that were anchored since that batch began, members or not. */
  private final List<Watch> anchoredInBatch = new ArrayList<>();

  /** Where the last batch ends on the main lane. */
  private long batchEnd;

  private boolean batchIsAnchored = true;
  private int placedGoneSent;

  /** Where the last paced spawn and the last large update end on the main lane. */
  private long spawnEnd;

  private long largeEnd;

  /** The size of the later of the two, with the spawns that it pulled. */
  private long pacedBytes;

  public ViewerSender(
      Replicator shared, Player player, Sink sink, BodyPool bodies, Vantage vantage) {
    this.shared = shared;
    this.player = player;
    this.sink = sink;
    this.vantage = vantage;
    frame = shared.frame;
    events = new EventQueue(this, shared, sink, bodies, vantage);
    updates = new UpdateSender(this, shared, baselines, sink);
  }

  /** The level has been left, and with it the list of its actors that are gone. */
  public void forgetPlaced() {
    placedGoneSent = 0;
  }

  void addToBatch(Watch watch) {
    if (!watch.inBatch) {
      watch.inBatch = true;
      if (watch.blockView != null) {
        // Only tentative rows are looked at one by one before they are sent.
        watch.blockView.tentative |= requireNonNull(watch.sentRow).bit();
      }
      batch.add(watch);
      events.require(watch, false);
    }
  }

  /** Takes the frame's changes, and moves the tick's messages to the sink. */
  public void flush() {
    baselines.advance(frame, shared.scratchBlocks);
    if (batch.isEmpty() || sink.isDiscarded() || batchMayWait()) {
      flushOutbox();
      return;
    }
    sink.beginBatch();
    batchEnd = OPEN;
    batchIsAnchored = false;
    flushOutbox();
    anchorBatch();
    // Some had to wait for their own place in the outbox, and may have had only a STATE there.
    for (int i = 0; i < batch.size(); i++) {
      anchorIfBehind(batch.get(i));
      batch.get(i).inBatch = false;
    }
    batch.clear();
    sink.endBatch();
    batchEnd = sink.written();
    // An anchor that has arrived is no baseline yet: the viewer handles none until it has them all.
    for (int i = 0; i < anchoredInBatch.size(); i++) {
      anchoredInBatch.get(i).anchorEnd = batchEnd;
    }
    anchoredInBatch.clear();
  }

  /**
   * Until the last batch has left, the next one only gathers members. So changes that outrun the
   * line merge, and pile up nowhere. A message about a member cannot wait.
   */
  private boolean batchMayWait() {
    return sink.sent() < batchEnd
        && events.despawnTick != frame.tick()
        && !events.outbox.isAboutBatch();
  }

  /** Moves what is queued to the sink; or frees it, if that is discarded. */
  public void flushOutbox() {
    if (sink.isDiscarded()) {
      events.outbox.discard();
    } else if (!events.outbox.isEmpty()) {
      events.outbox.flush(stateWriter);
    }
  }

  /** Comes before any member's state, so that even a call in between finds them all changed. */
  private void anchorBatch() {
    for (int i = 0; !batchIsAnchored && i < batch.size(); i++) {
      Watch watch = batch.get(i);
      boolean onlyValuesChange =
          watch.frozenTick != frame.tick()
              && (watch.pending == null || watch.pending.kind == Outbox.Kind.ATTACH);
      if (onlyValuesChange) {
        anchorIfBehind(watch);
      }
    }
    batchIsAnchored = true;
  }

  /** An update that is on its way does not do, since later ones could overtake the batch. */
  private void anchorIfBehind(Watch watch) {
    if (watch.blockView != null && !watch.blockView.isCurrent(requireNonNull(watch.sentRow))) {
      writeAnchor(watch, watch.sentStanding);
    }
  }

  private void writeState(Outbox.Op op) {
    Watch watch = requireNonNull(op.watch);
    watch.pending = null;
    if (op.kind == Outbox.Kind.ANCHOR) {
      writeAnchor(watch, op.standing);
    } else if (watch.hasNews()) {
      Row row = requireNonNull(watch.sentRow);
      write(watch, Message.STATE, shared.messages.state(watch, row), row);
    }
  }

  private void writeAnchor(Watch watch, Standing standing) {
    Row row = requireNonNull(watch.row());
    BitWriter body = shared.messages.anchor(watch, standing, row.mask, row, row.versionMicros);
    write(watch, Message.ANCHOR, body, row);
    watch.anchorEnd = watch.messageEnd;
    watch.sentStanding = standing;
    baselines.anchor(watch, row);
    if (batchEnd == OPEN) {
      anchoredInBatch.add(watch);
    }
  }

  private void write(Watch watch, int tag, BitWriter body, Row row) {
    shared.messages.onQueued(watch, row.mask);
    if (checkFits(watch, body)) {
      envelope.set(0, tag, watch.actor.entity.id(), null);
      sink.write(envelope, body.array(), body.byteLength(), null);
    }
    watch.messageEnd = sink.written();
  }

  boolean fits(BitWriter message) {
    return message.byteLength() <= sink.mostMessageBytes() + Message.ENVELOPE_BYTES;
  }

  boolean checkFits(Watch watch, BitWriter message) {
    if (!fits(message)) {
      sink.close(
          new DisconnectReason(
              DisconnectReason.Kind.LIMIT_EXCEEDED,
              "the state of "
                  + watch.actor.entity
                  + " is "
                  + message.byteLength()
                  + " bytes, over this client's limit of "
                  + sink.mostMessageBytes()));
    }
    return fits(message);
  }

  /** Spends the tick's budget: first a share on spawns, then the rest on choosing updates. */
  public void plan(int budgetBytes) {
    if (hasSpawnsWaiting()) {
      events.spawns.sort(frame.micros());
      long shareBytes = baselines.owesAny() ? budgetBytes / 2 : budgetBytes;
      // Even when calls fill the lane, one spawn at a time gets in among them.
      boolean mayGo = budgetBytes > 0 && sink.sent() >= spawnEnd;
      for (long start = sink.written();
          (mayGo || unsentBytes() < shareBytes) && mayPace() && spawnNext();
          start = sink.written()) {
        mayGo = false;
        spawnEnd = sink.written();
        pacedBytes = spawnEnd - start;
      }
    }
    updates.plan(budgetBytes - (int) Math.min(unsentBytes(), budgetBytes / 2));
  }

  private long unsentBytes() {
    return sink.written() - sink.sent();
  }

  /**
   * Whether a spawn or a large update may join the main lane now. These can wait, so they must
   * never be what overflows a backlog: near a limit they go one at a time.
   */
  private boolean mayPace() {
    return sink.isOpen() && (sink.hasBacklogToSpare() || pacedBytes() == 0);
  }

  /** What is unacknowledged of the last paced message. The limit on the backlog leaves it out. */
  public long pacedBytes() {
    return Math.max(0, Math.min(pacedBytes, Math.max(spawnEnd, largeEnd) - sink.acknowledged()));
  }

  /** Sends an update that fits no packet as an anchor, and returns its size; 0 if it must wait. */
  long sendLarge(Watch watch, int budgetBytes) {
    // No more than leaves soon, so that state which changes faster than the line piles up nowhere.
    if (!mayPace() || (unsentBytes() >= budgetBytes && sink.sent() < largeEnd)) {
      return 0;
    }
    long start = sink.written();
    writeAnchor(watch, watch.standing);
    largeEnd = sink.written();
    pacedBytes = largeEnd - start;
    return pacedBytes;
  }

  private boolean hasSpawnsWaiting() {
    return !events.spawns.isEmpty() || owesPlacedGone();
  }

  private boolean owesPlacedGone() {
    return placedGoneSent < shared.placedGone.size() && player.heldBehindMicros == 0;
  }

  private boolean spawnNext() {
    if (owesPlacedGone()) {
      events.queueDespawn(null, shared.placedGone.getLong(placedGoneSent++), Ending.DESTROYED);
      return true;
    }
    Watch watch = events.spawns.poll();
    if (watch != null) {
      events.require(watch, false);
      flushOutbox();
    }
    return watch != null;
  }

  /** Whether a state section is worth a packet of its own. */
  public boolean hasUpdates() {
    return updates.hasMore();
  }

  /** Whether one is worth adding to a packet that leaves anyway. */
  public boolean hasConfirmation() {
    return updates.mayComplete();
  }

  /**
   * Appends a section that ends by {@code limitBits}, or nothing. The sink keeps the notes with the
   * packet, and returns them to {@link #onFate} with the tick that this returns.
   *
   * @param packetsInFlight how many packets lie between the oldest of unknown fate and this one
   */
  public long writeSection(
      BitWriter out, int limitBits, LongArrayList notes, long packetMicros, long packetsInFlight) {
    updates.write(out, limitBits, notes, packetMicros, packetsInFlight);
    return baselines.tick();
  }

  /** Ends the tick's sending, and returns whether the budget left something owed. */
  public boolean finish() {
    return updates.finish() || hasSpawnsWaiting();
  }

  public void onFate(LongArrayList notes, long tick, boolean arrived) {
    baselines.onFate(notes, tick, arrived);
  }

  /** Lets go of every actor. What the game has said still goes out, if the sink can carry it. */
  public void close() {
    events.freezeAll();
    flushOutbox();
    events.forgetAll();
  }
}
