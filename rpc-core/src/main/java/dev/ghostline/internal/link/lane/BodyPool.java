package dev.ghostline.internal.link.lane;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** One endpoint's {@link PooledBody} objects: free lists by powers of two, and the bytes in use. */
public final class BodyPool {
  private static final int SMALLEST_BYTES = 32;

  /** A larger body takes far longer to send than to allocate, and gets an array of its own size. */
  private static final int LARGEST_POOLED_BYTES = 16 * 1024;

  /** Bounds what a burst leaves behind, for each size so that one cannot crowd out the others. */
  private static final int MOST_FREE_BYTES_PER_SIZE = 512 * 1024;

  private final List<ArrayDeque<PooledBody>> free = new ArrayList<>();
  private long reliableBytes;

  BodyPool() {
    for (int bytes = 1; bytes <= LARGEST_POOLED_BYTES; bytes *= 2) {
      free.add(new ArrayDeque<>(0));
    }
  }

  /** Copies what has been written. The caller is the copy's first holder. */
  public PooledBody copyOf(BitWriter written, boolean reliable) {
    int length = written.byteLength();
    PooledBody body = length > LARGEST_POOLED_BYTES ? new PooledBody(this, length) : take(length);
    System.arraycopy(written.array(), 0, body.bytes, 0, length);
    body.length = length;
    body.reliable = reliable;
    reliableBytes += reliable ? length : 0;
    return body.retain();
  }

  private PooledBody take(int length) {
    int power = powerFor(length);
    PooledBody body = free.get(power).pollLast();
    return body == null ? new PooledBody(this, 1 << power) : body;
  }

  void recycle(PooledBody body) {
    reliableBytes -= body.reliable ? body.length : 0;
    if (body.length <= LARGEST_POOLED_BYTES) {
      ArrayDeque<PooledBody> sameSize = free.get(powerFor(body.length));
      if (sameSize.size() * body.bytes.length < MOST_FREE_BYTES_PER_SIZE) {
        sameSize.addLast(body);
      }
    }
  }

  /** The reliable bodies that someone holds, each once. */
  long reliableBytes() {
    return reliableBytes;
  }

  private static int powerFor(int length) {
    return Bits.width(Math.max(SMALLEST_BYTES, length) - 1);
  }
}
