package dev.ghostline.internal.interest;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the pairs of viewer and subject whose distance has crossed a threshold. Subjects with
 * similar cull distances share a level, whose cells are just wide enough that a viewer need only
 * watch the 27 around it. One who sees further than that watches a larger cube.
 */
final class SpatialGrid {
  /** Judges a pair anew. */
  interface Judge {
    void judge(Viewer viewer, Subject subject);
  }

  /** A subject stays relevant out to this multiple of its cull distance. */
  static final double HYSTERESIS = 1.1;

  private static final double HYSTERESIS_SQUARED = HYSTERESIS * HYSTERESIS;
  private static final double LEVEL_RATIO = 1.25;

  /** The cells of one size. */
  static final class Level {
    final double cellSize;
    final Long2ObjectOpenHashMap<Cell> cells = new Long2ObjectOpenHashMap<>();

    int subjects;

    /** The shortest cull distance that has been filed here. */
    double shortestCull = Double.POSITIVE_INFINITY;

    Level(double cellSize) {
      this.cellSize = cellSize;
    }

    /** Far-apart cells may share a key, which only adds candidates. */
    long keyOf(Spot spot, int dx, int dy, int dz) {
      return axis(spot.x, dx) << 42 | axis(spot.y, dy) << 21 | axis(spot.z, dz);
    }

    private long axis(double coordinate, int offset) {
      return (long) Math.floor(coordinate / cellSize) + offset & 0x1FFFFF;
    }

    Cell cell(long key) {
      Cell cell = cells.get(key);
      if (cell == null) {
        cell = new Cell(this, key);
        cells.put(key, cell);
      }
      return cell;
    }
  }

  private final List<Level> levels = new ArrayList<>();
  private final List<Viewer> viewers;
  private final Judge judge;
  private final List<Cell> left = new ArrayList<>();
  private final Spot before = new Spot(0);
  private final double defaultCull;
  private double shortestCull;

  SpatialGrid(List<Viewer> viewers, double defaultCull, Judge judge) {
    this.defaultCull = defaultCull;
    shortestCull = defaultCull;
    this.viewers = viewers;
    this.judge = judge;
  }

  double viewerSlack() {
    return shortestCull * Spot.SLACK;
  }

  /** Adds a subject at its spot. The caller judges it. */
  void add(Subject subject) {
    shortestCull = Math.min(shortestCull, subject.cullDistance);
    Level level = levelFor(subject.cullDistance * HYSTERESIS);
    level.shortestCull = Math.min(level.shortestCull, subject.cullDistance);
    level.cell(level.keyOf(subject.spot, 0, 0, 0)).add(subject);
  }

  void remove(Subject subject) {
    Cell cell = subject.cell;
    if (cell != null) {
      cell.remove(subject);
      dropIfEmpty(cell);
    }
  }

  void move(Subject subject, double x, double y, double z, long now) {
    Cell from = requireNonNull(subject.cell);
    before.set(subject.spot.x, subject.spot.y, subject.spot.z);
    subject.spot.catchUp(x, y, z, now);
    long key = from.level.keyOf(subject.spot, 0, 0, 0);
    if (key == from.key) {
      from.store(subject);
    } else {
      remove(subject);
      from.level.cell(key).add(subject);
      judgeCrossings(subject, from);
    }
    judgeCrossings(subject, requireNonNull(subject.cell));
  }

  private void judgeCrossings(Subject subject, Cell cell) {
    double cullSquared = subject.cullDistance * subject.cullDistance;
    for (int i = 0; i < cell.viewers.size(); i++) {
      Viewer viewer = cell.viewers.get(i);
      Spot eye = viewer.spot;
      if (crosses(
          before.distanceSquared(eye.x, eye.y, eye.z),
          subject.spot.distanceSquared(eye.x, eye.y, eye.z),
          cullSquared * viewer.scale * viewer.scale)) {
        judge.judge(viewer, subject);
      }
    }
  }

  void move(Viewer viewer, double x, double y, double z, long now) {
    boolean arriving = !viewer.positioned;
    viewer.positioned = true;
    before.set(arriving ? Double.POSITIVE_INFINITY : viewer.spot.x, viewer.spot.y, viewer.spot.z);
    viewer.travelled += Math.sqrt(viewer.spot.distanceSquared(x, y, z));
    viewer.spot.catchUp(x, y, z, now);
    boolean sameCells = !arriving;
    for (int i = 0; i < levels.size() && sameCells; i++) {
      sameCells = levels.get(i).keyOf(before, 0, 0, 0) == levels.get(i).keyOf(viewer.spot, 0, 0, 0);
    }
    if (!sameCells) {
      unwatch(viewer);
      for (int i = 0; i < levels.size(); i++) {
        watch(viewer, levels.get(i));
      }
      for (int i = 0; i < left.size(); i++) {
        if (!left.get(i).viewers.contains(viewer)) {
          judgeCrossings(viewer, left.get(i));
        }
      }
      dropLeft();
    }
    for (int i = 0; i < viewer.cells.size(); i++) {
      judgeCrossings(viewer, viewer.cells.get(i));
    }
  }

  private void judgeCrossings(Viewer viewer, Cell cell) {
    double[] packed = cell.packed;
    double scaleSquared = viewer.scale * viewer.scale;
    for (int i = 0, count = cell.subjects.size(); i < count; i++) {
      int at = i * Cell.STRIDE;
      double was = before.distanceSquared(packed[at], packed[at + 1], packed[at + 2]);
      double is = viewer.spot.distanceSquared(packed[at], packed[at + 1], packed[at + 2]);
      if (crosses(was, is, packed[at + 3] * scaleSquared)) {
        judge.judge(viewer, cell.subjects.get(i));
      }
    }
  }

  /** Whether a pair has come within the cull distance, or gone beyond the hysteresis. */
  private static boolean crosses(double was, double is, double cullSquared) {
    double farSquared = cullSquared * HYSTERESIS_SQUARED;
    // Nearly every pair stays on its side of both. Asked like this, the branches are predictable.
    if ((is - cullSquared) * (was - cullSquared) > 0
        && (is - farSquared) * (was - farSquared) > 0) {
      return false;
    }
    return is <= cullSquared ? was > cullSquared : is > farSquared && was <= farSquared;
  }

  static boolean isNear(Viewer viewer, Spot spot, double cullDistance, boolean alreadyRelevant) {
    double cullSquared = cullDistance * cullDistance * viewer.scale * viewer.scale;
    return viewer.positioned
        && spot.distanceSquared(viewer.spot.x, viewer.spot.y, viewer.spot.z)
            <= (alreadyRelevant ? cullSquared * HYSTERESIS_SQUARED : cullSquared);
  }

  /** The caller judges what the viewer sees. */
  void rescale(Viewer viewer, double scale) {
    viewer.scale = scale;
    if (viewer.positioned) {
      unwatch(viewer);
      levels.forEach(level -> watch(viewer, level));
      dropLeft();
    }
  }

  void remove(Viewer viewer) {
    unwatch(viewer);
    dropLeft();
  }

  /**
   * Frees the levels that no subject is in, each of which costs every viewer 27 cells. Once a tick,
   * since a subject that is filed anew leaves its level for a moment.
   */
  void dropEmptyLevels() {
    shortestCull = defaultCull;
    for (int i = levels.size() - 1; i >= 0; i--) {
      Level level = levels.get(i);
      if (level.subjects > 0) {
        shortestCull = Math.min(shortestCull, level.shortestCull);
      } else {
        drop(level);
      }
    }
  }

  private void drop(Level level) {
    levels.remove(level);
    viewers.forEach(viewer -> viewer.cells.removeIf(cell -> cell.level == level));
  }

  private Level levelFor(double reach) {
    for (Level level : levels) {
      if (level.cellSize >= reach && level.cellSize < reach * LEVEL_RATIO * LEVEL_RATIO) {
        return level;
      }
    }
    Level level =
        new Level(
            levels.isEmpty()
                ? reach
                : Math.max(
                    reach,
                    Math.pow(LEVEL_RATIO, Math.ceil(Math.log(reach) / Math.log(LEVEL_RATIO)))));
    levels.add(level);
    for (Viewer viewer : viewers) {
      if (viewer.positioned) {
        watch(viewer, level);
      }
    }
    return level;
  }

  private static void watch(Viewer viewer, Level level) {
    int reach = (int) Math.ceil(viewer.scale);
    int side = 2 * reach + 1;
    for (int i = 0; i < side * side * side; i++) {
      Cell cell =
          level.cell(
              level.keyOf(
                  viewer.spot, i % side - reach, i / side % side - reach, i / side / side - reach));
      cell.viewers.add(viewer);
      viewer.cells.add(cell);
    }
  }

  private void unwatch(Viewer viewer) {
    for (int i = 0; i < viewer.cells.size(); i++) {
      viewer.cells.get(i).viewers.remove(viewer);
      left.add(viewer.cells.get(i));
    }
    viewer.cells.clear();
  }

  private void dropLeft() {
    for (int i = 0; i < left.size(); i++) {
      dropIfEmpty(left.get(i));
    }
    left.clear();
  }

  private static void dropIfEmpty(Cell cell) {
    if (cell.isEmpty()) {
      cell.level.cells.remove(cell.key);
    }
  }
}
