package dev.ghostline.internal.state.send;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.state.codec.RowSet;
import dev.ghostline.internal.state.codec.UpdateHeader;
import dev.ghostline.net.Transport;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;

/**
 * Fills the state sections of one viewer's packets with the updates that it is owed.
 *
 * <pre>
 * section = var tick | var(microseconds from the tick to the packet) | {1 entry} 0
 *           | complete:1 [small(packets since the oldest one in flight)]
 * entry   = small(zigzag(block - last block)) | usual:1 [header: if not] | set of rows
 *           | for each row: small(bits): if tentative | update
 * </pre>
 *
 * The usual header is that of the first of the largest entries so far, by their rows. An update is
 * tentative while the anchor that it builds on is unacknowledged. It then has a length, so that a
 * client which lacks the anchor can skip it. A section is complete if nothing is owed after it.
 */
final class UpdateSender {
  /** For the end of a section. */
  private static final int TAIL_BITS = 48;

  /** For the length of a tentative update. */
  private static final int LENGTH_BITS = Bits.smallSize(Transport.MAX_DATAGRAM * Byte.SIZE);

  /** Packets' own headers take about a sixteenth of a budget. */
  private static final int USABLE_BITS_PER_16_BYTES = 15 * Byte.SIZE;

  /** After a tick in which not everything fitted, this many are ranked whatever the budget says. */
  private static final int CAREFUL_TICKS = 32;

  private final ViewerSender viewer;
  private final Replicator shared;
  private final Baselines baselines;
  private final Sink sink;
  private final UpdatePlan plan;
  private final UpdateHeader usual = new UpdateHeader();
  private int usualRows;
  private boolean leftOut;
  private long carefulUntilTick;

  /** In how many ticks in a row it has sent updates, and the last of them. */
  private int streakTicks;

  private long updatedTick;
  private long completedTick;

  UpdateSender(ViewerSender viewer, Replicator shared, Baselines baselines, Sink sink) {
    this.viewer = viewer;
    this.shared = shared;
    this.baselines = baselines;
    this.sink = sink;
    plan = shared.plan;
  }

  /** Chooses this tick's updates: all that are due if they fit, else those that matter most. */
  void plan(int budgetBytes) {
    plan.clear();
    shared.cohorts.clearIfLarge();
    if (budgetBytes <= 0) {
      leftOut = baselines.owesAny();
      return;
    }
    long tick = baselines.tick();
    int mostUpdateBits = sink.mostUpdateBits();
    BitSet owing = baselines.owing;
    for (int number = owing.nextSetBit(0); number >= 0; number = owing.nextSetBit(number + 1)) {
      BlockView view = baselines.view(number);
      long owed = view.owed();
      if (owed == 0) {
        owing.clear(number);
      } else {
        owed &= shared.rates.due(view, viewer.vantage, tick);
        plan.add(view, (owed & view.tentative) == 0 ? owed : sendable(view, owed), mostUpdateBits);
      }
    }

    long usableBits = (long) budgetBytes * USABLE_BITS_PER_16_BYTES / 16;
    boolean fits = plan.estimatedBits() <= usableBits && tick >= carefulUntilTick;
    leftOut = !(fits && plan.large.isEmpty()) && shared.rationer.ration(plan, viewer, budgetBytes);
  }

  /** Leaves out the rows whose anchors have not left yet, and notes those that have arrived. */
  private long sendable(BlockView view, long owed) {
    long rows = owed;
    for (long left = owed & view.tentative; left != 0; left &= left - 1) {
      Watch watch = view.watch(Long.numberOfTrailingZeros(left));
      long anchorEnd = watch.inBatch ? Long.MAX_VALUE : watch.anchorEnd;
      if (anchorEnd <= sink.acknowledged()) {
        view.tentative &= ~(left & -left);
      } else if (anchorEnd > sink.sent()) {
        rows &= ~(left & -left);
      }
    }
    return rows;
  }

  /** Whether a section is worth a packet of its own. */
  boolean hasMore() {
    // When motion ends, the client should learn at once that this silence is rest.
    return plan.hasNext()
        || (streakTicks > 1 && updatedTick == baselines.tick() - 1 && mayComplete());
  }

  /** Whether a section would tell the viewer that it has everything, as none has in this tick. */
  boolean mayComplete() {
    return completedTick != baselines.tick() && sink.isDrained() && !baselines.owesAny();
  }

  /** Ends the tick's sending, and returns whether the budget left something owed. */
  boolean finish() {
    if (plan.hasNext()) {
      carefulUntilTick = baselines.tick() + CAREFUL_TICKS;
    }
    return leftOut || plan.hasNext();
  }

  /** Appends a section that ends by {@code limitBits}, or nothing if it would say nothing. */
  void write(
      BitWriter out, int limitBits, LongArrayList notes, long packetMicros, long packetsInFlight) {
    long tick = baselines.tick();
    int start = out.bitLength();
    out.writeVar(tick);
    out.writeVar(Math.max(0, packetMicros - shared.frame.micros()));
    int lastBlock = -1;
    for (int sampledBits = start; plan.hasNext(); sampledBits = out.bitLength()) {
      UpdatePlan.Entry entry = plan.peek();
      long rows = writeEntry(out, limitBits - TAIL_BITS, entry, lastBlock);
      if (rows == 0) {
        break;
      }
      lastBlock = entry.view().block.number;
      Baselines.onSent(notes, entry.view(), rows, entry.header.isTentative());
      sample(entry, rows, out.bitLength() - sampledBits);
      plan.take(rows);
    }
    if (lastBlock >= 0 && updatedTick != tick) {
      streakTicks = updatedTick == tick - 1 ? streakTicks + 1 : 1;
      updatedTick = tick;
    }
    boolean complete = !plan.hasNext() && out.bitLength() <= limitBits - TAIL_BITS && mayComplete();
    if (lastBlock < 0 && !complete) {
      out.truncate(start);
      return;
    }
    out.writeBit(false);
    out.writeBit(complete);
    if (complete) {
      out.writeSmall(packetsInFlight);
      completedTick = tick;
    }
  }

  /** Returns the rows that fitted, having written nothing if none did. */
  private long writeEntry(BitWriter out, int limitBits, UpdatePlan.Entry entry, int lastBlock) {
    int start = out.bitLength();
    int block = entry.view().block.number;
    UpdateHeader header = entry.header;
    boolean isUsual = lastBlock >= 0 && header.sameAs(usual);
    out.writeBit(true);
    out.writeSmall(Bits.zigzag(block - (long) lastBlock));
    out.writeBit(isUsual);
    if (!isUsual) {
      header.write(out, baselines.tick(), shared.frame.micros());
    }
    Cohort cohort = entry.cohort();
    int roomBits = limitBits - out.bitLength() - RowSet.MOST_BITS;
    long rows = cohort.fitting(entry.rows, roomBits, header.isTentative() ? LENGTH_BITS : 0);
    if (rows == 0) {
      out.truncate(start);
      return 0;
    }
    if (lastBlock < 0 || Long.bitCount(rows) > usualRows) {
      usualRows = Long.bitCount(rows);
      usual.set(header);
    }
    RowSet.write(out, rows);
    if (!header.isTentative()) {
      shared.cohorts.copy(cohort, rows, out);
      return rows;
    }
    for (long left = rows; left != 0; left &= left - 1) {
      out.writeSmall(cohort.bitsOf(Long.numberOfTrailingZeros(left)));
      shared.cohorts.copy(cohort, left & -left, out);
    }
    return rows;
  }

  /** If the sampler picks an entry, gives it one of the updates, in proportion to their sizes. */
  private void sample(UpdatePlan.Entry entry, long rows, int bits) {
    long weight = shared.sampler.weigh(bits);
    if (weight == 0) {
      return;
    }
    Cohort cohort = entry.cohort();
    int totalBits = 0;
    int picked = 0;
    for (long left = rows; left != 0; left &= left - 1) {
      int place = Long.numberOfTrailingZeros(left);
      totalBits += cohort.bitsOf(place);
      picked = shared.sampler.draw(totalBits) < cohort.bitsOf(place) ? place : picked;
    }
    shared.sampler.onUpdate(
        entry.view().block.row(picked),
        cohort.baseTick,
        cohort.olderTick,
        viewer.player,
        weight,
        (double) bits * cohort.bitsOf(picked) / totalBits);
  }
}
