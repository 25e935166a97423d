package dev.ghostline.internal.replication;

import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.packet.SentPacket;
import java.util.Arrays;

/**
 * For each entity that one client has: which versions it has acknowledged, and whether it is owed a
 * newer one. Flat arrays by slot, because every tick walks them for every connection.
 */
final class Baselines implements Link.StateListener {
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

  /** How much of the reliable lane the client had acknowledged when the packet was begun. */
  long acknowledged;

  /** The highest barrier and anchor, which usually spare a look at a slot's own. */
  private long lastBarrier;

  private long lastAnchored;

  /** Its entity and projection, as the {@link SpanIndex} knows them. */
  int[] subjects = {};

  Watch[] watches = {};
  ActorState[] states = {};
  Projection[] projections = {};
  final SlotSet owed = new SlotSet();

  /** Those of them whose turn it is in this tick. */
  final SlotSet turn = new SlotSet();

  int turnCount;
  private final SlotAllocator slots = new SlotAllocator();

  int allocate(Watch watch) {
    int slot = slots.take(watch.state.entity.exposure.isDormant());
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
      owed.grow(capacity);
    }
    watches[slot] = watch;
    states[slot] = watch.state;
    return slot;
  }

  void release(int slot) {
    owed.remove(slot);
    // No late acknowledgement is newer than this.
    base[slot] = Long.MAX_VALUE;
    Arrays.fill(watches, slot, slot + 1, null);
    Arrays.fill(states, slot, slot + 1, null);
    slots.release(slot);
  }

  /** Whether the client may still lack the message that set a slot's baseline. */
  boolean isTentative(int slot) {
    return lastBarrier > acknowledged && barrier[slot] > acknowledged;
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
    owed.remove(slot);
  }

  /**
   * Records that a packet carries one version for a run of slots, whose turn is then over. A
   * tentative one may be discarded, so it is never a baseline.
   */
  void onSent(SentPacket packet, int firstSlot, int endSlot, long versionTick, boolean tentative) {
    Arrays.fill(sent, firstSlot, endSlot, versionTick);
    owed.remove(firstSlot, endSlot);
    turn.remove(firstSlot, endSlot);
    turnCount -= endSlot - firstSlot;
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
        owed.add(slot);
      }
    }
  }
}
