package dev.ghostline.internal.replication;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Finds where this tick's updates lie in the {@link UpdateCache}'s buffer without touching an
 * object, since that is asked once for every entity and client. An entity has one cache line of
 * entries. What does not fit is simply not found, and is looked up the slow way.
 *
 * <pre>
 * subject = row:24 projection:8
 * entry   = offset:28 bits:12 | projection:8 ticks since the base:8 ticks from older to base:8
 * </pre>
 */
final class SpanIndex {
  /** A subject, a cohort or an entry that it cannot hold. */
  static final int NONE = 0;

  private static final int WAYS = 8;
  private static final int BYTE = 0xFF;
  private static final int MOST_ROWS = 1 << 24;
  private static final int MOST_OFFSET = 1 << 28;
  private static final int MOST_BITS = 1 << 12;

  private final IntArrayList freeRows = new IntArrayList();
  private final IntArrayList filled = new IntArrayList();
  private long[] entries = new long[WAYS];

  /** Row 0 stays empty, for the subject that is none. */
  private int rowCount = 1;

  int takeRow() {
    if (!freeRows.isEmpty()) {
      return freeRows.popInt();
    }
    if (rowCount * WAYS == entries.length) {
      entries = Arrays.copyOf(entries, entries.length * 2);
    }
    return rowCount++;
  }

  void releaseRow(int row) {
    freeRows.add(row);
  }

  static int subjectOf(ActorState state, Projection projection) {
    return state.row < MOST_ROWS && projection.serial <= BYTE
        ? state.row << 8 | (int) projection.serial
        : NONE;
  }

  /** Stands for the connections that have the same two baselines. */
  static int cohortOf(long tick, long base, long older) {
    return tick - base <= BYTE && base - older <= BYTE
        ? (int) ((tick - base) << 8 | (base - older))
        : NONE;
  }

  /** The entry in this place, which may be another's. */
  long peek(int subject, int cohort) {
    return entries[indexOf(subject, cohort)];
  }

  /** The cohort must not be none. */
  static boolean matches(long entry, int subject, int cohort) {
    return (entry & 0xFFFFFF) == keyOf(subject, cohort);
  }

  /** Returns the entry, which it has kept unless that is none. */
  long put(int subject, int cohort, int offset, int bits) {
    if (subject == NONE || offset >= MOST_OFFSET || bits >= MOST_BITS) {
      return NONE;
    }
    int index = indexOf(subject, cohort);
    if (entries[index] == NONE) {
      filled.add(index);
    }
    entries[index] = (long) offset << 36 | (long) bits << 24 | keyOf(subject, cohort);
    return entries[index];
  }

  static int offsetOf(long entry) {
    return (int) (entry >>> 36);
  }

  static int bitsOf(long entry) {
    return (int) (entry >>> 24) & (MOST_BITS - 1);
  }

  void clear() {
    for (int i = 0; i < filled.size(); i++) {
      entries[filled.getInt(i)] = NONE;
    }
    filled.clear();
  }

  private static int keyOf(int subject, int cohort) {
    return (subject & BYTE) << 16 | cohort;
  }

  private static int indexOf(int subject, int cohort) {
    return (subject >>> 8) * WAYS + (((cohort >>> 8) + 3 * cohort + 4 * subject) & (WAYS - 1));
  }
}
