package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.codec.UpdateHeader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The updates that one viewer is to get in this tick, in order. Viewers use it one after another.
 */
final class UpdatePlan {
  /** About what an entry takes beside its updates. */
  private static final int ENTRY_BITS = 64;

  /** Some rows of one block that share a header. Pooled. */
  static final class Entry {
    final UpdateHeader header = new UpdateHeader();
    @Nullable BlockView view;
    @Nullable Cohort cohort;
    long rows;

    BlockView view() {
      return requireNonNull(view);
    }

    Cohort cohort() {
      return requireNonNull(cohort);
    }
  }

  /** The rows whose updates fit no packet. */
  final List<Watch> large = new ArrayList<>();

  private final CohortCache cohorts;
  private final Frame frame;
  private final List<Entry> entries = new ArrayList<>();
  private int size;
  private int next;
  private long estimatedBits;

  UpdatePlan(Frame frame, CohortCache cohorts) {
    this.frame = frame;
    this.cohorts = cohorts;
  }

  void clear() {
    size = 0;
    next = 0;
    estimatedBits = 0;
    large.clear();
  }

  int size() {
    return size;
  }

  Entry get(int index) {
    return entries.get(index);
  }

  long estimatedBits() {
    return estimatedBits;
  }

  boolean hasNext() {
    return next < size;
  }

  Entry peek() {
    return entries.get(next);
  }

  /** Moves on to an index. */
  void skipTo(int index) {
    next = index;
  }

  /** Takes some rows off the next entry, since they have been written. */
  void take(long rows) {
    peek().rows &= ~rows;
    next += peek().rows == 0 ? 1 : 0;
  }

  /** Adds rows that a viewer is owed, split by their two newest marks. */
  void add(BlockView view, long rows, int mostUpdateBits) {
    long left = rows;
    for (int base = 0; left != 0; base++) {
      long based = left & view.markRows(base);
      left &= ~based;
      for (int older = base + 1; based != 0 && older < view.markCount(); older++) {
        long both = based & view.markRows(older);
        if (both != 0) {
          addCohort(view, both, view.markTick(base), view.markTick(older), mostUpdateBits);
          based &= ~both;
        }
      }
      if (based != 0) {
        addCohort(view, based, view.markTick(base), UpdateHeader.NONE, mostUpdateBits);
      }
    }
  }

  private void addCohort(
      BlockView view, long rows, long baseTick, long olderTick, int mostUpdateBits) {
    Cohort cohort = cohorts.encode(view.block, baseTick, olderTick, rows);
    long tooLarge = cohort.largerThan(mostUpdateBits, rows);
    for (long left = tooLarge; left != 0; left &= left - 1) {
      large.add(view.watch(Long.numberOfTrailingZeros(left)));
    }
    long fitting = rows & ~tooLarge;
    addByVersion(view, cohort, fitting & ~cohort.baseOnly & ~cohort.neither, baseTick, olderTick);
    addByVersion(view, cohort, fitting & cohort.baseOnly, baseTick, UpdateHeader.NONE);
    addByVersion(view, cohort, fitting & cohort.neither, UpdateHeader.NONE, UpdateHeader.NONE);
  }

  private void addByVersion(
      BlockView view, Cohort cohort, long rows, long baseTick, long olderTick) {
    // Nearly all have just changed and are not tentative, and those need no look at each.
    long usual = rows & view.block.changedIn(frame.tick()) & ~view.tentative;
    for (long left = rows; left != 0; ) {
      int first = Long.numberOfTrailingZeros(usual == 0 ? left : usual);
      long alike = usual == 0 ? alike(view, first, left) : usual;
      UpdateHeader header = append(view, cohort, alike).header;
      header.versionTick = usual == 0 ? view.block.versionTick(first) : frame.tick();
      header.versionMicros = usual == 0 ? view.block.row(first).versionMicros : frame.micros();
      header.baseTick = baseTick;
      header.olderTick = olderTick;
      header.anchorTick = anchorTickOf(view, first);
      left &= ~alike;
      usual = 0;
    }
  }

  private static long alike(BlockView view, int first, long among) {
    long found = 0;
    for (long left = among; left != 0; left &= left - 1) {
      int place = Long.numberOfTrailingZeros(left);
      if (view.block.versionTick(place) == view.block.versionTick(first)
          && anchorTickOf(view, place) == anchorTickOf(view, first)) {
        found |= 1L << place;
      }
    }
    return found;
  }

  private static long anchorTickOf(BlockView view, int place) {
    return (view.tentative >>> place & 1) == 0 ? UpdateHeader.NONE : view.watch(place).anchorTick;
  }

  /** Adds an entry for some of the rows of an earlier one. */
  void repeat(Entry earlier, long rows) {
    append(earlier.view(), earlier.cohort(), rows).header.set(earlier.header);
  }

  private Entry append(BlockView view, Cohort cohort, long rows) {
    if (size == entries.size()) {
      entries.add(new Entry());
    }
    Entry entry = entries.get(size++);
    entry.view = view;
    entry.cohort = cohort;
    entry.rows = rows;
    estimatedBits += ENTRY_BITS + cohort.estimateBits(rows);
    return entry;
  }
}
