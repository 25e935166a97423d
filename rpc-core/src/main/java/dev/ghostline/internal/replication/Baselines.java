package dev.ghostline.internal.replication;

import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.SentPacket;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;

/**
 * For each entity that one client has: which versions it has acknowledged, and whether it is owed a
 * newer one. Flat arrays by slot, because every tick walks them for every connection.
 */
final class Baselines implements Link.StateListener {
  /** A slot rests a while, so that a late packet for its last holder can still be read. */
  private static final int RESTING_SLOTS = 32;

  /** The ticks of the two newest acknowledged versions. */
  long[] base = {};

  long[] older = {};

  /** The tick of the version last sent. */
  long[] sent = {};

  /**
   * The tick in which its baseline was last set on the reliable lane, and where that message ends.
   */
  long[] anchored = {};

  long[] barrier = {};

  /** The highest of each of those two, which usually spare a look at a slot's own. */
  long lastBarrier;

  private long lastAnchored;

  /** Its entity and projection, as the {@link SpanIndex} knows them. */
  int[] subjects = {};

  Watch[] watches = {};
  ActorState[] states = {};
  Projection[] projections = {};
  long[] owed = {};
  private final IntArrayFIFOQueue free = new IntArrayFIFOQueue();
  private int slotCount;

  void owe(int slot) {
    owed[slot >>> 6] |= 1L << slot;
  }

  void settle(int slot) {
    owed[slot >>> 6] &= ~(1L << slot);
  }

  int countOwed() {
    int count = 0;
    for (long word : owed) {
      count += Long.bitCount(word);
    }
    return count;
  }

  int allocate(Watch watch) {
    int slot = free.size() > RESTING_SLOTS ? free.dequeueInt() : slotCount++;
    if (slot == watches.length) {
      int capacity = Math.max(64, slot + (slot / 2 + 63) / 64 * 64);
      base = Arrays.copyOf(base, capacity);
      older = Arrays.copyOf(older, capacity);
      sent = Arrays.copyOf(sent, capacity);
      anchored = Arrays.copyOf(anchored, capacity);
      barrier = Arrays.copyOf(barrier, capacity);
      subjects = Arrays.copyOf(subjects, capacity);
      watches = Arrays.copyOf(watches, capacity);
      states = Arrays.copyOf(states, capacity);
      projections = Arrays.copyOf(projections, capacity);
      owed = Arrays.copyOf(owed, capacity / 64);
    }
    watches[slot] = watch;
    states[slot] = watch.state;
    return slot;
  }

  void release(int slot) {
    settle(slot);
    // No late acknowledgement is newer than this.
    base[slot] = Long.MAX_VALUE;
    Arrays.fill(watches, slot, slot + 1, null);
    Arrays.fill(states, slot, slot + 1, null);
    free.enqueue(slot);
  }

  void show(int slot, Projection projection) {
    projections[slot] = projection;
    subjects[slot] = SpanIndex.subjectOf(states[slot], projection);
  }

  /** Makes a version that is on the reliable lane the only baseline. */
  void rebase(int slot, long versionTick, long tick, long messageEnd) {
    base[slot] = versionTick;
    older[slot] = Version.NONE;
    sent[slot] = versionTick;
    anchored[slot] = tick;
    barrier[slot] = messageEnd;
    lastAnchored = tick;
    lastBarrier = messageEnd;
    settle(slot);
  }

  /**
   * Records in a packet that it carries one version for a run of slots. A tentative one may be
   * discarded, so it is never a baseline.
   */
  static void note(
      SentPacket packet, int firstSlot, int endSlot, long versionTick, boolean tentative) {
    packet.stateNotes.add((long) firstSlot << 32 | endSlot);
    packet.stateNotes.add(tentative ? -versionTick : versionTick);
  }

  @Override
  public void onStateFate(SentPacket packet, boolean arrived) {
    long[] notes = packet.stateNotes.elements();
    for (int i = 0; i < packet.stateNotes.size(); i += 2) {
      onFate(
          (int) (notes[i] >>> 32),
          (int) notes[i],
          Math.abs(notes[i + 1]),
          packet.stateTick,
          arrived && notes[i + 1] > 0);
    }
  }

  private void onFate(int firstSlot, int endSlot, long versionTick, long packetTick, boolean held) {
    boolean mayBeOutdated = packetTick < lastAnchored;
    for (int slot = firstSlot; slot < endSlot; slot++) {
      if (versionTick <= base[slot] || (mayBeOutdated && packetTick < anchored[slot])) {
        continue;
      }
      if (held) {
        older[slot] = base[slot];
        base[slot] = versionTick;
      } else if (versionTick == sent[slot]) {
        owe(slot);
      }
    }
  }
}
