package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.Arrays;

/** Datagrams end to end in arrays that grow on demand, read in order. One thread at a time. */
final class Batch {
  private static final int INITIAL_BYTES = 2_048;
  private static final int INITIAL_COUNT = 8;
  private static final int LARGE_BYTES = 64 * 1024;
  private static final int SPARSE_USES_BEFORE_SHRINKING = 256;

  /** About what a datagram's time, length and sender take, so that tiny ones are bounded too. */
  static final int OVERHEAD = 128;

  private byte[] bytes = new byte[INITIAL_BYTES];
  private int[] ends = new int[INITIAL_COUNT];
  private long[] arrivals = new long[INITIAL_COUNT];
  private SocketAddress[] senders = new SocketAddress[INITIAL_COUNT];
  private int count;
  private int read;
  private int sparseUses;

  /** The memory that its datagrams are charged with. */
  int weight() {
    return start(count) + count * OVERHEAD;
  }

  void add(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
    int start = start(count);
    if (start + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    if (count == ends.length) {
      resize(2 * count);
    }
    System.arraycopy(data, 0, bytes, start, length);
    ends[count] = start + length;
    arrivals[count] = arrivalNanos;
    senders[count++] = sender;
  }

  boolean hasNext() {
    return read < count;
  }

  /** The datagram counts as read even if the receiver throws. */
  void deliverNext(byte[] scratch, Transport.Receiver receiver) {
    int index = read++;
    int length = ends[index] - start(index);
    System.arraycopy(bytes, start(index), scratch, 0, length);
    receiver.onDatagram(scratch, length, senders[index], arrivals[index]);
  }

  /** Empties it and, once a stall or a flood is well past, gives back what that made it grow. */
  void clear() {
    int capacity = bytes.length + ends.length * OVERHEAD;
    sparseUses = capacity > LARGE_BYTES && weight() < capacity / 8 ? sparseUses + 1 : 0;
    Arrays.fill(senders, 0, count, null);
    count = 0;
    read = 0;
    if (sparseUses == SPARSE_USES_BEFORE_SHRINKING) {
      bytes = new byte[INITIAL_BYTES];
      resize(INITIAL_COUNT);
    }
  }

  private int start(int index) {
    return index == 0 ? 0 : ends[index - 1];
  }

  private void resize(int capacity) {
    // All are made before any is replaced, so that running out of memory leaves them of one length.
    int[] newEnds = Arrays.copyOf(ends, capacity);
    long[] newArrivals = Arrays.copyOf(arrivals, capacity);
    senders = Arrays.copyOf(senders, capacity);
    ends = newEnds;
    arrivals = newArrivals;
  }
}
