package dev.ghostline.archive.internal.replay.format;

import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.internal.description.ValueType;
import java.util.Arrays;
import java.util.BitSet;

/**
 * How a part changed in its last VALUES record, from which both ends predict the next: the same
 * items change again, and each slot by the same step. Its items are its slots, and then its other
 * properties.
 */
class Trend {
  final BitSet moving = new BitSet();
  final long[] steps;

  Trend(ClassLayout layout) {
    steps = new long[layout.widths.length];
  }

  final void reset() {
    moving.clear();
    Arrays.fill(steps, 0);
  }

  /** A difference of two values of a slot, taken the shorter way round. */
  static long wrap(long difference, int width) {
    int spare = width == ValueType.VARYING ? 0 : Long.SIZE - width;
    return difference << spare >> spare;
  }
}
