package dev.ghostline.testing;

import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Datagrams in the order in which they are due, and the pool of their buffers. */
final class InFlight {
  private static final int MAX_SPARES = 16_384;

  private final PriorityQueue<Datagram> queue = new PriorityQueue<>();
  private final ArrayDeque<Datagram> spares = new ArrayDeque<>();
  private long sequence;

  void add(long dueNanos, byte[] data, int length, SocketAddress sender, SocketAddress recipient) {
    Datagram datagram = spares.isEmpty() ? new Datagram(sender, recipient) : spares.removeLast();
    System.arraycopy(data, 0, datagram.data, 0, length);
    datagram.length = length;
    datagram.sender = sender;
    datagram.recipient = recipient;
    datagram.nanos = dueNanos;
    datagram.sequence = sequence++;
    queue.add(datagram);
  }

  int size() {
    return queue.size();
  }

  /** {@link Long#MAX_VALUE} if nothing is under way. */
  long nextDue() {
    Datagram next = queue.peek();
    return next == null ? Long.MAX_VALUE : next.nanos;
  }

  /** The next datagram that is due by this time. The caller recycles it. */
  @Nullable Datagram takeDue(long nanos) {
    return nextDue() <= nanos ? queue.poll() : null;
  }

  void recycle(Datagram datagram) {
    if (spares.size() < MAX_SPARES) {
      spares.addLast(datagram);
    }
  }
}
