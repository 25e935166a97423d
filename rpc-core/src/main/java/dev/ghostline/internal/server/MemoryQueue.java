package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A bounded queue of datagrams between threads. Like a socket's, it drops what does not fit. */
final class MemoryQueue {
  private static final int MOST = 4096;
  private static final int MOST_POOLED = 64;

  private static final class Datagram {
    final byte[] data = new byte[Transport.MAX_DATAGRAM];
    int length;
    long arrival;
    @Nullable SocketAddress sender;
  }

  private final ArrayDeque<Datagram> waiting = new ArrayDeque<>();
  private final ArrayDeque<Datagram> pool = new ArrayDeque<>();

  synchronized void add(byte[] data, int length, SocketAddress sender, long now) {
    if (waiting.size() < MOST) {
      Datagram datagram = pool.isEmpty() ? new Datagram() : pool.removeLast();
      System.arraycopy(data, 0, datagram.data, 0, length);
      datagram.length = length;
      datagram.sender = sender;
      datagram.arrival = now;
      waiting.addLast(datagram);
    }
  }

  /** Holds no lock while the receiver runs, since the game's hooks may take any time. */
  void drain(Transport.Receiver receiver) {
    for (int left = size(); left > 0; left--) {
      Datagram datagram = take();
      receiver.onDatagram(
          datagram.data, datagram.length, requireNonNull(datagram.sender), datagram.arrival);
      recycle(datagram);
    }
  }

  private synchronized int size() {
    return waiting.size();
  }

  private synchronized Datagram take() {
    return waiting.removeFirst();
  }

  private synchronized void recycle(Datagram datagram) {
    if (pool.size() < MOST_POOLED) {
      pool.addLast(datagram);
    }
  }
}
