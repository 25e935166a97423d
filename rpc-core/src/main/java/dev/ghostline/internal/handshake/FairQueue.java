package dev.ghostline.internal.handshake;

import static java.util.Objects.requireNonNull;

import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;

/**
 * A bounded queue in which each IPv4 address, or IPv6 /64, gets one turn in each round, however
 * much it asks for. What does not fit is refused; an honest client asks again.
 */
final class FairQueue<T> {
  private static final int MOST_PER_SOURCE = 256;
  private static final int MOST_SOURCES = 4096;

  /** Past this, only a source with nothing queued gets a place. */
  private static final int CROWDED = 4096;

  private final LinkedHashMap<String, ArrayDeque<T>> bySource = new LinkedHashMap<>();

  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  boolean offer(SocketAddress sender, T item) {
    String source = Sources.of(sender);
    ArrayDeque<T> queue = bySource.get(source);
    if (queue == null
        ? bySource.size() >= MOST_SOURCES
        : queue.size() >= MOST_PER_SOURCE || size >= CROWDED) {
      return false;
    }
    bySource.computeIfAbsent(source, unused -> new ArrayDeque<>(2)).addLast(item);
    size++;
    return true;
  }

  T remove() {
    String source = bySource.keySet().iterator().next();
    ArrayDeque<T> queue = requireNonNull(bySource.remove(source));
    if (queue.size() > 1) {
      bySource.put(source, queue);
    }
    size--;
    return queue.removeFirst();
  }
}
