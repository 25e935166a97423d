package dev.ghostline.internal.replication;

import dev.ghostline.internal.bits.BitWriter;
import dev.ghostline.internal.link.SendLane;
import dev.ghostline.internal.link.SentPacket;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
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

  /** The slots whose turn it is in this tick. */
  private long[] turn = {};

  private int turnCount;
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
    return turnCount > 0;
  }

  /** Whether the budget left something owed in this tick. */
  boolean wasLimited() {
    return deferred || turnCount > 0;
  }

  /**
   * Chooses this tick's updates: all that are owed if they seem to fit, else those that matter
   * most.
   */
  void choose(int budgetBytes) {
    if (turnCount == 0) {
      cursor = 0;
    }
    if (turn.length != baselines.owed.length) {
      turn = new long[baselines.owed.length];
    }
    System.arraycopy(baselines.owed, 0, turn, 0, turn.length);
    turnCount = baselines.countOwed();
    int quota = (int) (Math.max(0, budgetBytes) * 8.0 / meanBits) + 1;
    deferred = turnCount > quota;
    if (deferred && budgetBytes > 0) {
      keepMostUrgent(quota);
    }
  }

  private void keepMostUrgent(int quota) {
    if (ranking.length < turnCount) {
      ranking = new long[turnCount * 3 / 2];
    }
    for (int i = 0, slot = nextInTurn(0); slot >= 0; slot = nextInTurn(slot + 1)) {
      long waited = replicator.tick - baselines.sent[slot];
      float urgency = (float) (view.weight(baselines.states[slot].entity) * (double) (waited + 1));
      ranking[i++] = (long) Float.floatToIntBits(urgency) << 32 | slot;
    }
    LongArrays.quickSort(ranking, 0, turnCount);
    for (int i = 0; i < turnCount - quota; i++) {
      turn[(int) ranking[i] >>> 6] &= ~(1L << ranking[i]);
    }
    turnCount = quota;
  }

  private int nextInTurn(int from) {
    int word = from >>> 6;
    if (word >= turn.length) {
      return -1;
    }
    long bits = turn[word] & -1L << from;
    while (bits == 0) {
      if (++word == turn.length) {
        return -1;
      }
      bits = turn[word];
    }
    return word * 64 + Long.numberOfTrailingZeros(bits);
  }

  /** Writes a section of at most {@code limitBits}, or nothing if no update fits. */
  void write(BitWriter out, int limitBits, SentPacket packet, long packetMicros) {
    long tick = replicator.tick;
    long micros = replicator.micros();
    long acknowledged = lane.acknowledged();

    out.writeVar(tick);
    out.writeVar(Math.max(0, packetMicros - micros));
    packet.stateTick = tick;
    UpdateHeader last = null;
    long lastAnchor = NOT_TENTATIVE;
    int previous = -1;
    int end = 0;
    int written = 0;
    while (turnCount > 0) {
      int slot = nextInTurn(cursor);
      if (slot < 0) {
        slot = nextInTurn(0);
      }

      int runEnd = slot + 1;
      long barrier = baselines.barrier[slot];
      Update update = barrier > lane.sent() ? null : due(slot, tick);
      if (update != null) {
        long anchor = barrier > acknowledged ? baselines.anchored[slot] : NOT_TENTATIVE;
        boolean same = last != null && anchor == lastAnchor && update.sameAs(last);
        if (same && slot == previous + 1) {
          out.writeBit(true);
        } else {
          writeJump(out, previous, slot, same);
          if (!same) {
            writeHeader(out, update, anchor, tick, micros);
          }
        }
        if (anchor != NOT_TENTATIVE) {
          out.writeSmall(update.bits);
        }
        if (out.bitLength() + update.bits > limitBits) {
          cursor = slot;
          break;
        }
        replicator.updates.copy(update, out);

        runEnd = anchor == NOT_TENTATIVE ? writeRun(out, limitBits, slot + 1, update) : slot + 1;
        Arrays.fill(baselines.sent, slot, runEnd, update.tick);
        Baselines.note(packet, slot, runEnd, update.tick, anchor != NOT_TENTATIVE);
        clear(baselines.owed, slot, runEnd);
        end = out.bitLength();
        written += runEnd - slot;
        last = update;
        lastAnchor = anchor;
        previous = runEnd - 1;
      }
      clear(turn, slot, runEnd);
      turnCount -= runEnd - slot;
      cursor = runEnd;
    }
    out.truncate(end);
    if (written > 0) {
      meanBits += ((double) end / written - meanBits) / 4;
    }
  }

  /**
   * The common case in a tight loop: this tick's versions for the next slots, from the same two
   * baselines. Updates that lie side by side in the cache are copied as one. Returns the slot that
   * ends it.
   */
  private int writeRun(BitWriter out, int limitBits, int from, UpdateHeader header) {
    long base = header.base;
    long older = header.older;
    int cohort = SpanIndex.cohortOf(header.tick, base, older);
    if (header.tick != replicator.tick || older == Version.NONE || cohort == SpanIndex.NONE) {
      return from;
    }
    UpdateCache updates = replicator.updates;
    long acknowledged = lane.acknowledged();
    boolean mayBeTentative = baselines.lastBarrier > acknowledged;
    int room = Math.min(limitBits - out.bitLength(), view.largestUpdateBits);
    int spanStart = 0;
    int spanEnd = 0;
    int slot = from;
    for (int end = endOfTurns(from); slot < end; slot++) {
      if (baselines.base[slot] != base
          || baselines.older[slot] != older
          || (mayBeTentative && baselines.barrier[slot] > acknowledged)) {
        break;
      }
      long entry = updates.index.find(baselines.subjects[slot], cohort);
      if (entry == SpanIndex.NONE) {
        entry = index(slot, header, cohort);
      }
      room -= SpanIndex.bitsOf(entry);
      if (entry == SpanIndex.NONE || room < 0) {
        break;
      }
      if (SpanIndex.offsetOf(entry) != spanEnd) {
        updates.copy(spanStart, spanEnd - spanStart, out);
        spanStart = SpanIndex.offsetOf(entry);
      }
      spanEnd = SpanIndex.offsetOf(entry) + SpanIndex.bitsOf(entry);
    }
    updates.copy(spanStart, spanEnd - spanStart, out);
    return slot;
  }

  /** Encodes and indexes a slot's update, with the bit before it, if it has the given header. */
  private long index(int slot, UpdateHeader header, int cohort) {
    ActorState state = baselines.states[slot];
    if (state.newestTick != header.tick) {
      return SpanIndex.NONE;
    }
    UpdateCache updates = replicator.updates;
    Update update =
        updates.get(state, header.tick, baselines.projections[slot], header.base, header.older);
    return update.sameAs(header)
        ? updates.index.put(baselines.subjects[slot], cohort, update.offset - 1, update.bits + 1)
        : SpanIndex.NONE;
  }

  /** The first slot from here on whose turn it is not. */
  private int endOfTurns(int from) {
    for (int word = from >>> 6; word < turn.length; word++) {
      long others = ~turn[word] & (word == from >>> 6 ? -1L << from : -1L);
      if (others != 0) {
        return word * 64 + Long.numberOfTrailingZeros(others);
      }
    }
    return turn.length * 64;
  }

  private static void clear(long[] bits, int from, int to) {
    for (int word = from >>> 6; word <= (to - 1) >>> 6; word++) {
      long fromOn = word == from >>> 6 ? -1L << from : -1L;
      long below = word == (to - 1) >>> 6 ? -1L >>> -to : -1L;
      bits[word] &= ~(fromOn & below);
    }
  }

  /** The update for a slot, or null if none is needed or it had to go on the reliable lane. */
  private @Nullable Update due(int slot, long tick) {
    ActorState state = baselines.states[slot];
    long base = baselines.base[slot];
    if (state.newestTick <= base) {
      baselines.settle(slot);
      return null;
    }
    Update update =
        replicator.updates.get(
            state, tick, baselines.projections[slot], base, baselines.older[slot]);
    if (update.bits <= view.largestUpdateBits) {
      return update;
    }
    // One at a time, so that state which changes faster than the line can carry it piles up
    // nowhere.
    if (lane.unsent() <= view.largestUpdateBits) {
      view.stateMessages.writeUpdate(baselines.watches[slot], update);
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
