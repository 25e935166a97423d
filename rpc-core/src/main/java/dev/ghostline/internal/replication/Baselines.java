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
  static final int STRIDE = 5;

  /** The ticks of the two newest acknowledged versions. */
  static final int BASE = 0;

  static final int OLDER = 1;

  /** The tick of the version last sent. */
  static final int SENT = 2;

  /**
   * The tick in which its baseline was last set on the reliable lane, and where that message ends.
   */
  static final int ANCHORED = 3;

  static final int BARRIER = 4;

  /** A slot rests a while, so that a late packet for its last holder can still be read. */
  private static final int RESTING_SLOTS = 32;

  long[] table = {};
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
      table = Arrays.copyOf(table, capacity * STRIDE);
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
    table[slot * STRIDE + ANCHORED] = Long.MAX_VALUE;
    Arrays.fill(watches, slot, slot + 1, null);
    Arrays.fill(states, slot, slot + 1, null);
    free.enqueue(slot);
  }

  /** Makes a version that is on the reliable lane the only baseline. */
  void rebase(int slot, long versionTick, long tick, long barrier) {
    int at = slot * STRIDE;
    table[at + BASE] = versionTick;
    table[at + OLDER] = Version.NONE;
    table[at + SENT] = versionTick;
    table[at + ANCHORED] = tick;
    table[at + BARRIER] = barrier;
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
    long[] rows = table;
    for (int slot = firstSlot, at = slot * STRIDE; slot < endSlot; slot++, at += STRIDE) {
      if (packetTick < rows[at + ANCHORED] || versionTick <= rows[at + BASE]) {
        continue;
      }
      if (held) {
        rows[at + OLDER] = rows[at + BASE];
        rows[at + BASE] = versionTick;
      } else if (versionTick == rows[at + SENT]) {
        owe(slot);
      }
    }
  }
}
