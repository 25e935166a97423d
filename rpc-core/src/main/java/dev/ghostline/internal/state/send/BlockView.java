package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.state.capture.Block;
import dev.ghostline.internal.state.capture.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one viewer has of one block, as sets of rows with a bit for each.
 *
 * <p>A <em>mark</em> is a tick, and the rows that the viewer surely has as they were then. A row's
 * two newest marks are its baselines, and rows with the same two form a cohort. A row that is not
 * current always has a mark. One that rests has none, and gets the tick before its next change.
 */
final class BlockView {
  final Block block;
  final @Nullable Watch[] watches = new Watch[Long.SIZE];

  long visible;

  /** The rows whose newest version the viewer has, and those for which that is on its way. */
  private long current;

  private long inFlight;

  /** The rows whose anchor may not have arrived yet. */
  long tentative;

  /** The rows that have waited for room since their watch's {@code waitingSinceTick}. */
  long waiting;

  /** The rows that are sent only in every second tick, or fourth; and when that was decided. */
  long halfRate;

  long quarterRate;
  long ratedTick = Long.MIN_VALUE / 2;

  /** How far the viewer had travelled when the rows' distances were last measured. */
  double ratedAtTravelled;

  /** The rows whose leap has yet to be sent. */
  long leapt;

  /** Newest first, each a tick and then its rows. */
  private long[] marks = new long[8];

  private int markCount;
  private long marked;

  /** The rows whose anchor may be newer than a packet that is still to be acknowledged. */
  private long reanchored;

  private long acknowledgedTick;

  BlockView(Block block) {
    this.block = block;
  }

  Watch watch(int place) {
    return requireNonNull(watches[place]);
  }

  long owed() {
    return visible & ~current & ~inFlight;
  }

  boolean isCurrent(Row row) {
    return (current & row.bit()) != 0;
  }

  int markCount() {
    return markCount;
  }

  long markTick(int index) {
    return marks[2 * index];
  }

  long markRows(int index) {
    return marks[2 * index + 1];
  }

  /** The newest mark of a row that is not current. */
  long baseOf(Row row) {
    int index = 0;
    while ((markRows(index) & row.bit()) == 0) {
      index++;
    }
    return markTick(index);
  }

  /** Takes a row's anchor of this tick as its only baseline. */
  void anchor(Watch watch, Row row, long tick) {
    remove(row);
    watches[row.place] = watch;
    visible |= row.bit();
    current |= row.bit();
    tentative |= row.bit();
    reanchored |= row.bit();
    addMark(tick, row.bit());
    prune();
  }

  void remove(Row row) {
    long others = ~row.bit();
    watches[row.place] = null;
    visible &= others;
    current &= others;
    inFlight &= others;
    waiting &= others;
    halfRate &= others;
    quarterRate &= others;
    marked &= others;
    for (int i = 0; i < markCount; i++) {
      marks[2 * i + 1] &= others;
    }
  }

  /** Takes the changes of a tick. */
  void advance(long tick) {
    long changed = block.changedIn(tick) & visible;
    if ((changed & ~marked) != 0) {
      addMark(tick - 1, changed & ~marked);
    }
    current &= ~changed;
    inFlight &= ~changed;
  }

  void onSent(long rows) {
    inFlight |= rows;
    waiting &= ~rows;
  }

  /** Takes the fate of the updates that a tick's packet had for some rows. */
  void onFate(long tick, long sent, boolean kept) {
    long rows = sent & visible & ~current;
    long unchanged = rows & ~block.changedAfter(tick, rows);
    inFlight &= ~unchanged;
    // One that was overtaken counts as lost, so that acknowledgements come in the order of ticks.
    if (kept && tick >= acknowledgedTick) {
      acknowledgedTick = tick;
      rows &= ~anchoredAfter(tick);
      current |= rows & unchanged;
      addMark(tick, rows);
      prune();
    }
  }

  private long anchoredAfter(long tick) {
    for (long left = reanchored; left != 0; left &= left - 1) {
      Watch watch = watches[Long.numberOfTrailingZeros(left)];
      reanchored &= watch != null && watch.anchorTick > tick ? -1L : ~(left & -left);
    }
    return reanchored;
  }

  private void addMark(long tick, long rows) {
    marked |= rows;
    int index = 0;
    while (index < markCount && markTick(index) > tick) {
      index++;
    }
    if (index < markCount && markTick(index) == tick) {
      marks[2 * index + 1] |= rows;
      return;
    }
    if (2 * markCount == marks.length) {
      marks = Arrays.copyOf(marks, 2 * marks.length);
    }
    for (int i = 2 * markCount++ - 1; i >= 2 * index; i--) {
      marks[i + 2] = marks[i];
    }
    marks[2 * index] = tick;
    marks[2 * index + 1] = rows;
  }

  /** Leaves each row its two newest marks, or none if it rests. */
  private void prune() {
    long once = 0;
    long done = current & block.resting();
    int kept = 0;
    for (int i = 0; i < markCount; i++) {
      long rows = markRows(i) & ~done;
      if (rows != 0) {
        marks[2 * kept] = markTick(i);
        marks[2 * kept++ + 1] = rows;
        done |= once & rows;
        once |= rows;
      }
    }
    markCount = kept;
    marked = once;
  }
}
