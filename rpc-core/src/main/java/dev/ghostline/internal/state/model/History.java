package dev.ghostline.internal.state.model;

import dev.ghostline.internal.util.Prefetch;

/**
 * The recent versions of one row, in the order of their ticks. Most of a row's slots never change,
 * so its array starts with all slots as they first were. After them comes a ring of versions, each
 * its tick and then only the {@linkplain #varying slots that vary}. A version is named by its
 * offset.
 */
public class History {
  /** The most versions that a server keeps, and so how far back a baseline can lie. */
  public static final int MOST_VERSIONS = 128;

  /** The offset of no version. */
  public static final int NONE = -1;

  public final RowShape shape;

  private final int ringStart;
  private Columns columns;
  private int stride = 1;
  private long[] array;
  private int oldest;
  private int newest;
  private int size;

  /**
   * The newest tick, and a bit for each of the 64 up to it that has had a version, newest lowest.
   */
  private long newestTick;

  private long recentTicks;

  public History(RowShape shape) {
    this.shape = shape;
    columns = shape.firstColumns;
    ringStart = shape.widths.length;
    array = new long[ringStart + stride];
    oldest = ringStart;
  }

  /** Valid, like every offset, until the next change. */
  public final long[] array() {
    return array;
  }

  /** The slots whose values follow a version's tick. All others are the same in every version. */
  public final int[] varying() {
    return columns.varying;
  }

  public final int size() {
    return size;
  }

  public final boolean isFull() {
    return ringStart + size * stride == array.length;
  }

  /** It must not be empty. */
  public final int newest() {
    return newest;
  }

  /** The version that was the newest at a tick, or {@link #NONE}. */
  public final int at(long tick) {
    int newer = countAfter(tick);
    return newer < size ? offsetOf(size - 1 - newer) : NONE;
  }

  /** How many versions are newer than a tick. For a recent one it need not read the ring. */
  public final int countAfter(long tick) {
    long age = Math.max(0, newestTick - tick);
    int newer = Long.bitCount(age < Long.SIZE ? recentTicks & ((1L << age) - 1) : recentTicks);
    while (age >= Long.SIZE && newer < size && array[offsetOf(size - 1 - newer)] > tick) {
      newer++;
    }
    return Math.min(newer, size);
  }

  /** Copies all slots of a version to the start of an array. */
  public final void copy(int version, long[] into) {
    System.arraycopy(array, 0, into, 0, ringStart);
    int at = version;
    for (int slot : columns.varying) {
      into[slot] = array[++at];
    }
  }

  /** For {@link Prefetch}: loads a version, if there is one. */
  public final long touch(int version) {
    return version == NONE ? 0 : array[version] + array[version + stride - 1];
  }

  /** The same for what adding one will need. */
  public final long touchNext() {
    return array[ringStart / 2] + array[ringStart] + touch(offsetOf(size));
  }

  /** Adds a version of a tick that is not here yet, from an array that starts with its slots. */
  public final void add(long tick, long[] slots) {
    if (size == 0) {
      System.arraycopy(slots, 0, array, 0, ringStart);
    }
    if (!columns.hold(array, slots)) {
      // What varies in one row is likely to in the next, and shared columns stay in the cache.
      shape.widestColumns = shape.widestColumns.widened(array, slots);
      rebuild(isFull() ? grownCapacity() : capacity(), shape.widestColumns);
    } else if (isFull()) {
      rebuild(grownCapacity(), columns);
    }
    int newer = countAfter(tick);
    noteTick(tick);
    newest = offsetOf(size);
    for (int index = size; index > size - newer; index--) {
      System.arraycopy(array, offsetOf(index - 1), array, offsetOf(index), stride);
    }
    int at = offsetOf(size++ - newer);
    array[at] = tick;
    for (int slot : columns.varying) {
      array[++at] = slots[slot];
    }
  }

  private void noteTick(long tick) {
    if (size == 0 || tick - newestTick >= Long.SIZE) {
      recentTicks = 0;
      newestTick = tick;
    } else if (tick > newestTick) {
      recentTicks <<= tick - newestTick;
      newestTick = tick;
    }
    recentTicks |= newestTick - tick < Long.SIZE ? 1L << (newestTick - tick) : 0;
  }

  public final void removeOldest() {
    oldest = offsetOf(1);
    size--;
  }

  /** Gives back the room of a ring that is mostly empty. */
  public final void shrink() {
    if (array.length - ringStart > 3 * size * stride) {
      rebuild(size + 1, columns);
    }
  }

  private int capacity() {
    return (array.length - ringStart) / stride;
  }

  /** A row that changes twice is probably on the move, and will need several more. */
  private int grownCapacity() {
    return size == 1 ? 2 : Math.max(8, size + size / 2);
  }

  /** The version with that many before it. */
  private int offsetOf(int index) {
    int offset = oldest + index * stride;
    return offset < array.length ? offset : offset - array.length + ringStart;
  }

  /** Moves the versions to a new array, with these columns or wider ones. */
  private void rebuild(int capacity, Columns wider) {
    long[] rebuilt = new long[ringStart + capacity * (1 + wider.varying.length)];
    System.arraycopy(array, 0, rebuilt, 0, ringStart);
    int at = ringStart;
    for (int index = 0; index < size; index++) {
      int from = offsetOf(index);
      newest = at;
      rebuilt[at++] = array[from];
      int column = 0;
      for (int slot : wider.varying) {
        boolean varied = column < columns.varying.length && columns.varying[column] == slot;
        rebuilt[at++] = varied ? array[from + ++column] : array[slot];
      }
    }
    array = rebuilt;
    columns = wider;
    stride = 1 + wider.varying.length;
    oldest = ringStart;
  }
}
