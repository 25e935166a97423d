package dev.ghostline.internal.interest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One cube of the grid: the subjects inside it, packed for scanning, and the viewers near it. */
final class Cell {
  /** Each subject's x, y, z and squared cull distance. */
  static final int STRIDE = 4;

  final SpatialGrid.Level level;
  final long key;
  final List<Viewer> viewers = new ArrayList<>(0);
  final List<Subject> subjects = new ArrayList<>(0);
  double[] packed = {};

  Cell(SpatialGrid.Level level, long key) {
    this.level = level;
    this.key = key;
  }

  void add(Subject subject) {
    subject.cell = this;
    subject.indexInCell = subjects.size();
    subjects.add(subject);
    level.subjects++;
    if (subjects.size() * STRIDE > packed.length) {
      packed = Arrays.copyOf(packed, subjects.size() * 2 * STRIDE);
    }
    store(subject);
  }

  void store(Subject subject) {
    int at = subject.indexInCell * STRIDE;
    packed[at] = subject.spot.x;
    packed[at + 1] = subject.spot.y;
    packed[at + 2] = subject.spot.z;
    packed[at + 3] = subject.cullDistance * subject.cullDistance;
  }

  void remove(Subject subject) {
    Subject last = subjects.remove(subjects.size() - 1);
    if (last != subject) {
      last.indexInCell = subject.indexInCell;
      subjects.set(last.indexInCell, last);
      store(last);
    }
    level.subjects--;
    subject.cell = null;
  }

  boolean isEmpty() {
    return subjects.isEmpty() && viewers.isEmpty();
  }
}
