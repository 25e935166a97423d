package dev.ghostline.internal.replication;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.BitSet;

/**
 * Numbers the entities of one connection. Dormant ones get blocks of their own, so that the others
 * stay side by side: in memory, and on the wire, where a gap costs bits.
 */
final class SlotAllocator {
  static final int BLOCK = 64;

  /** A slot rests a while, so that a late packet for its last holder can still be read. */
  private static final int RESTING_SLOTS = 32;

  private static final class Kind {
    final IntArrayFIFOQueue free = new IntArrayFIFOQueue();

    /** In its newest block; a multiple of the block's size when that is used up. */
    int next;
  }

  private final Kind awake = new Kind();
  private final Kind dormant = new Kind();
  private final BitSet dormantBlocks = new BitSet();
  private int blocks;

  int take(boolean isDormant) {
    Kind kind = isDormant ? dormant : awake;
    if (kind.free.size() > RESTING_SLOTS) {
      return kind.free.dequeueInt();
    }
    if (kind.next % BLOCK == 0) {
      kind.next = blocks * BLOCK;
      dormantBlocks.set(blocks++, isDormant);
    }
    return kind.next++;
  }

  void release(int slot) {
    (dormantBlocks.get(slot / BLOCK) ? dormant : awake).free.enqueue(slot);
  }
}
