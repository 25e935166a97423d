package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.state.model.History;
import dev.ghostline.internal.state.model.RowShape;
import org.jspecify.annotations.Nullable;

/**
 * The versions of one row that a client has received. It outlives its replica a little, since an
 * update that was under way must be read for those behind it to be.
 */
final class RowCopy extends History {
  /** Versions kept below the oldest baseline named, for packets that were overtaken. */
  private static final int REORDER_SLACK = 6;

  final int number;

  /** The tick of the anchor that gave it its number. Earlier packets mean another row by that. */
  final long assignedTick;

  /** The tick of the last anchor, on which tentative updates build. */
  long anchorTick;

  @Nullable Replica replica;
  long abandonedAtMicros;

  RowCopy(int number, RowShape shape, long assignedTick) {
    super(shape);
    this.number = number;

    this.assignedTick = assignedTick;
  }

  boolean has(long versionTick) {
    return countAfter(versionTick - 1) > countAfter(versionTick);
  }

  /** Keeps a version. Baselines only move forward, so it forgets those well before one. */
  void keep(long versionTick, long[] slots, long oldestNamedTick) {
    int needed = Math.min(MOST_VERSIONS, countAfter(oldestNamedTick)) + REORDER_SLACK;
    while (size() > needed) {
      removeOldest();
    }
    // One that is older than all would be taken for the forgotten ones between.
    if (size() == 0 || (countAfter(versionTick) < size() && !has(versionTick))) {
      shrink();
      add(versionTick, slots);
    }
  }
}
