package dev.ghostline.internal.link.lane;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;

/**
 * The unacknowledged part of a lane's stream. Most of it lies in one array, and the bodies that
 * other connections send too are spliced in by reference:
 *
 * <pre>
 * stream   a a a M M M M b b N N N c      offsets as on the wire
 * own      a a a         b b       c      offsets that skip the splices
 * </pre>
 */
final class SendBuffer {
  private final ByteWindow own = new ByteWindow();

  /** For each splice from {@link #first} on: its body, and where it starts by both counts. */
  private final ObjectArrayList<PooledBody> bodies = new ObjectArrayList<>();

  private final LongArrayList starts = new LongArrayList();
  private final LongArrayList ownStarts = new LongArrayList();
  private int first;
  private long splicedBytes;
  private long start;

  long start() {
    return start;
  }

  long end() {
    return own.end() + splicedBytes;
  }

  /** What it holds beside the splices. */
  long ownBytes() {
    return own.end() - own.start();
  }

  void appendVar(long value) {
    own.appendVar(value);
  }

  void append(byte[] source, int length) {
    own.put(own.end(), source, 0, length);
  }

  /** Replaces bytes that were appended, and have not been sent. */
  void overwrite(long offset, byte[] source) {
    own.put(ownOffset(offset, spliceAfter(offset)), source, 0, source.length);
  }

  void splice(PooledBody body) {
    bodies.add(body.retain());
    starts.add(end());
    ownStarts.add(own.end());
    splicedBytes += body.length;
  }

  /** Points a reader at the header of a message, which is never spliced. */
  BitReader readHeader(long offset, BitReader reader) {
    long from = ownOffset(offset, spliceAfter(offset));
    return reader.wrap(
        own.array(), own.indexOf(from), (int) Math.min(Message.ENVELOPE_BYTES, own.end() - from));
  }

  void copyTo(BitWriter out, long from, long to) {
    long at = from;
    for (int next = spliceAfter(from); at < to; ) {
      long ownEnd = next == bodies.size() ? to : Math.min(to, starts.getLong(next));
      if (at < ownEnd) {
        out.writeBytes(own.array(), own.indexOf(ownOffset(at, next)), (int) (ownEnd - at));
        at = ownEnd;
      } else {
        int length = (int) (Math.min(to, endOf(next)) - at);
        out.writeBytes(bodies.get(next).bytes, (int) (at - starts.getLong(next)), length);
        at += length;
        next++;
      }
    }
  }

  /** Lets go of everything below an offset. */
  void release(long offset) {
    start = offset;
    for (; first < bodies.size() && endOf(first) <= offset; first++) {
      bodies.get(first).release();
    }
    own.release(ownOffset(offset, first));
    if (first > bodies.size() / 2) {
      dropReleasedSplices();
    }
  }

  /** Gives back the memory of a burst. */
  void shrink() {
    own.shrink();
    dropReleasedSplices();
    int kept = Math.max(1024, 4 * bodies.size());
    bodies.trim(kept);
    starts.trim(kept);
    ownStarts.trim(kept);
  }

  private void dropReleasedSplices() {
    bodies.removeElements(0, first);
    starts.removeElements(0, first);
    ownStarts.removeElements(0, first);
    first = 0;
  }

  /** The first splice that ends after an offset, by binary search; past the last if none does. */
  private int spliceAfter(long offset) {
    int low = first;
    for (int high = bodies.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (endOf(middle) <= offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private long ownOffset(long offset, int nextSplice) {
    return nextSplice == bodies.size()
        ? offset - splicedBytes
        : ownStarts.getLong(nextSplice) - Math.max(0, starts.getLong(nextSplice) - offset);
  }

  private long endOf(int splice) {
    return starts.getLong(splice) + bodies.get(splice).length;
  }
}
