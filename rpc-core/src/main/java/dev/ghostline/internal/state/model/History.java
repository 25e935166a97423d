package dev.ghostline.internal.state.model;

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
    int offset = newest;
    for (int left = size; left > 0; left--) {
      if (ring[offset] <= tick) {
        return offset;
      }
      offset = before(offset);
    }
    return NONE;
  }

  /** Makes room for a version of a tick that is not here yet. The caller fills in its slots. */
  public final int add(long tick) {
    if (isFull()) {
      // A row that changes twice is probably on the move, and will need several more.
      resize(size == 1 ? 2 : Math.max(8, size + size / 2));
    }
    newest = wrap(oldest + size * stride);
    int offset = newest;
    for (int left = size++; left > 0 && ring[before(offset)] > tick; left--) {
      System.arraycopy(ring, before(offset), ring, offset, stride);
      offset = before(offset);
    }
    ring[offset] = tick;
    return offset;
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
