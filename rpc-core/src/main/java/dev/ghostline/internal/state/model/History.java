package dev.ghostline.internal.state.model;

import dev.ghostline.internal.util.Prefetch;

/**
 * The recent versions of one row, in the order of their ticks. They form a ring in one array, each
 * its tick and then its slots, and are named by their offset there.
 */
public class History {
  /** The most versions that a server keeps, and so how far back a baseline can lie. */
  public static final int MOST_VERSIONS = 128;

  /** The offset of no version. */
  public static final int NONE = -1;

  private final int stride;
  private long[] ring;
  private int oldest;
  private int newest;
  private int size;

  /**
   * The newest tick, and a bit for each of the 64 up to it that has had a version, newest lowest.
   */
  private long newestTick;

  private long recentTicks;

  public History(int slots) {
    stride = 1 + slots;
    ring = new long[stride];
  }

  /** Valid, like every offset, until the next change. */
  public final long[] array() {
    return ring;
  }

  public final int size() {
    return size;
  }

  public final boolean isFull() {
    return size * stride == ring.length;
  }

  /** It must not be empty. */
  public final int newest() {
    return newest;
  }

  /** The tick of the version with that many before it. */
  public final long tickAt(int index) {
    return ring[wrap(oldest + index * stride)];
  }

  /** The version that was the newest at a tick, or {@link #NONE}. */
  public final int at(long tick) {
    int newer = countAfter(tick);
    return newer < size ? wrap(oldest + (size - 1 - newer) * stride) : NONE;
  }

  /** How many versions are newer than a tick. For a recent one it need not read the ring. */
  public final int countAfter(long tick) {
    long age = Math.max(0, newestTick - tick);
    int newer = Long.bitCount(age < Long.SIZE ? recentTicks & ((1L << age) - 1) : recentTicks);
    while (age >= Long.SIZE && newer < size && tickAt(size - 1 - newer) > tick) {
      newer++;
    }
    return Math.min(newer, size);
  }

  /** For {@link Prefetch}: loads a version, if there is one. */
  public final long touch(int version) {
    return version == NONE ? 0 : ring[version] + ring[version + stride - 1];
  }

  /** The same for what adding one will need. */
  public final long touchNext() {
    return touch(wrap(newest + stride));
  }

  /** Makes room for a version of a tick that is not here yet. The caller fills in its slots. */
  public final int add(long tick) {
    if (isFull()) {
      // A row that changes twice is probably on the move, and will need several more.
      resize(size == 1 ? 2 : Math.max(8, size + size / 2));
    }
    int newer = countAfter(tick);
    noteTick(tick);
    newest = wrap(oldest + size * stride);
    int offset = newest;
    size++;
    for (; newer > 0; newer--) {
      System.arraycopy(ring, before(offset), ring, offset, stride);
      offset = before(offset);
    }
    ring[offset] = tick;
    return offset;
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
    oldest = wrap(oldest + stride);
    size--;
  }

  /** Gives back the room of a ring that is mostly empty. */
  public final void shrink() {
    if (ring.length > 3 * size * stride) {
      resize(size + 1);
    }
  }

  private int before(int offset) {
    return (offset == 0 ? ring.length : offset) - stride;
  }

  private int wrap(int offset) {
    return offset < ring.length ? offset : offset - ring.length;
  }

  private void resize(int capacity) {
    long[] resized = new long[capacity * stride];
    int unwrapped = Math.min(size * stride, ring.length - oldest);
    System.arraycopy(ring, oldest, resized, 0, unwrapped);
    System.arraycopy(ring, 0, resized, unwrapped, size * stride - unwrapped);
    ring = resized;
    oldest = 0;
    newest = (size - 1) * stride;
  }
}
