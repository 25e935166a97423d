package dev.ghostline.internal.replication;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.SendLane;
import dev.ghostline.internal.link.packet.SentPacket;
import it.unimi.dsi.fastutil.longs.LongArrays;
import org.jspecify.annotations.Nullable;

/**
 * Fills the state sections of one connection's packets with the updates that it is owed.
 *
 * <pre>
 * section = var tick | var(microseconds from the tick to the packet) | entry ...
 * entry   = 1: the next slot, with the same header
 *         | 0 small(slots skipped + 1) same:1 [header, tentative:1 [small(ticks since the anchor)]]
 *           then small(bits): if tentative | delta
 *         | 0 small(0): start again from slot 0
 * </pre>
 *
 * An update is tentative while the anchor that it builds on is unacknowledged. It then has a
 * length, so that a client which lacks the anchor can skip it.
 */
final class UpdateSender {
  private static final long NOT_TENTATIVE = -1;

  private final ClientView view;
  private final Replicator replicator;
  private final Baselines baselines;
  private final SendLane lane;

  private long[] ranking = {};
  private int cursor;
  private double meanBits = 64;
  private boolean deferred;

  UpdateSender(ClientView view, Replicator replicator, Baselines baselines, SendLane lane) {
    this.view = view;
    this.replicator = replicator;
    this.baselines = baselines;
    this.lane = lane;
  }

  boolean hasMore() {
    return baselines.turnCount > 0;
  }

  /** Whether the budget left something owed in this tick. */
  boolean wasLimited() {
    return deferred || baselines.turnCount > 0;
  }

  /**
   * Chooses this tick's updates: all that are owed if they seem to fit, else those that matter
   * most.
   */
  void choose(int budgetBytes) {
    if (baselines.turnCount == 0) {
      cursor = 0;
    }
    baselines.turn.copyFrom(baselines.owed);
    baselines.turnCount = baselines.owed.count();
    int quota = (int) (Math.max(0, budgetBytes) * 8.0 / meanBits) + 1;
    deferred = baselines.turnCount > quota;
    if (deferred && budgetBytes > 0) {
      keepMostUrgent(quota);
    }
  }

  private void keepMostUrgent(int quota) {
    if (ranking.length < baselines.turnCount) {
      ranking = new long[baselines.turnCount * 3 / 2];
    }
    for (int i = 0, slot = baselines.turn.next(0);
        slot >= 0;
        slot = baselines.turn.next(slot + 1)) {
      long waited = replicator.tick - baselines.sent[slot];
      float urgency = (float) (view.weight(baselines.states[slot].entity) * (double) (waited + 1));
      ranking[i++] = (long) Float.floatToIntBits(urgency) << 32 | slot;
    }
    LongArrays.quickSort(ranking, 0, baselines.turnCount);
    for (int i = 0; i < baselines.turnCount - quota; i++) {
      baselines.turn.remove((int) ranking[i]);
    }
    baselines.turnCount = quota;
  }

  /** Writes a section of at most {@code limitBits}, or nothing if no update fits. */
  void write(BitWriter out, int limitBits, SentPacket packet, long packetMicros) {
    long tick = replicator.tick;
    long micros = replicator.micros();
    baselines.acknowledged = lane.acknowledged();
    out.writeVar(tick);
    out.writeVar(Math.max(0, packetMicros - micros));
    packet.stateTick = tick;
    UpdateHeader last = null;
    long lastAnchor = NOT_TENTATIVE;
    int previous = -1;
    int end = 0;
    int written = 0;
    while (baselines.turnCount > 0) {
      int slot = baselines.turn.next(cursor);
      if (slot < 0) {
        slot = baselines.turn.next(0);
      }
      cursor = slot;
      boolean tentative = baselines.isTentative(slot);
      Update update = tentative && baselines.barrier[slot] > lane.sent() ? null : due(slot);
      if (update == null) {
        baselines.turn.remove(slot);
        baselines.turnCount--;
        continue;
      }
      long anchor = tentative ? baselines.anchored[slot] : NOT_TENTATIVE;
      boolean same = last != null && anchor == lastAnchor && update.sameAs(last);
      if (same && slot == previous + 1) {
        out.writeBit(true);
      } else {
        writeJump(out, previous, slot, same);
        if (!same) {
          writeHeader(out, update, anchor, tick, micros);
        }
      }
      if (tentative) {
        out.writeSmall(update.bits);
      }
      if (out.bitLength() + update.bits > limitBits) {
        break;
      }
      int waiting = baselines.turnCount;
      replicator.updates.copy(update, out);
      baselines.onSent(packet, slot, slot + 1, update.tick, tentative);
      // Under loss neighbours seldom share their baselines, and a run would not pay.
      previous =
          same && !tentative
              ? replicator.runs.write(out, limitBits, packet, baselines, update, slot)
              : slot;
      written += waiting - baselines.turnCount;
      cursor = previous + 1;
      end = out.bitLength();
      last = update;
      lastAnchor = anchor;
    }
    out.truncate(end);
    if (written > 0) {
      meanBits += ((double) end / written - meanBits) / 4;
    }
  }

  /** The update for a slot, or null if none is needed or it had to go on the reliable lane. */
  private @Nullable Update due(int slot) {
    ActorState state = baselines.states[slot];
    long base = baselines.base[slot];
    if (state.newestTick <= base) {
      baselines.owed.remove(slot);
      return null;
    }
    replicator.updates.makeRoom();
    Update update =
        replicator.updates.get(state, baselines.projections[slot], base, baselines.older[slot]);
    if (update.bits <= view.largestUpdateBits) {
      return update;
    }
    // One at a time, so that state which changes faster than the line can carry it piles up
    // nowhere.
    if (lane.unsent() <= view.largestUpdateBits && view.mayPace()) {
      long start = lane.written();
      view.stateMessages.writeUpdate(baselines.watches[slot], update);
      view.onPaced(start);
    } else {
      deferred = true;
    }
    return null;
  }

  private static void writeJump(BitWriter out, int previous, int slot, boolean sameHeader) {
    if (slot <= previous) {
      out.writeBit(false);
      out.writeSmall(0);
    }
    out.writeBit(false);
    out.writeSmall(slot <= previous ? slot + 1 : slot - previous);
    out.writeBit(sameHeader);
  }

  private static void writeHeader(
      BitWriter out, UpdateHeader header, long anchor, long tick, long micros) {
    header.write(out, tick, micros);
    out.writeBit(anchor != NOT_TENTATIVE);
    if (anchor != NOT_TENTATIVE) {
      out.writeSmall(tick - anchor);
    }
  }
}
