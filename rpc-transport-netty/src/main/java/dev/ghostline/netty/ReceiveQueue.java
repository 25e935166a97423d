package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams from the event loop to the game thread. One fills a batch while the other reads
 * a second, and a poll swaps them: so the lock is never held while the game runs, and a poll ends
 * however fast datagrams come.
 */
final class ReceiveQueue {
  private final int maxBytes;
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];

  private final Object lock = new Object();
  private Batch filling = new Batch();
  private Batch reading = new Batch();

  private volatile boolean filled;
  private volatile boolean closed;
  private volatile @Nullable Thread waiter;

  ReceiveQueue(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** Copies a datagram, or drops it if the queue is full, as a socket would. Any thread. */
  void offer(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
    synchronized (lock) {
      if (filling.weight() + length + Batch.OVERHEAD <= maxBytes) {
        filling.add(data, length, sender, arrivalNanos);
        filled = true;
      }
    }
  }

  /** Ends an {@link #await}. Any thread. */
  void wake() {
    LockSupport.unpark(waiter);
  }

  /** Ends an {@link #await}, or the next one before a poll, though nothing came. Any thread. */
  void endWait() {
    filled = true;
    wake();
  }

  /** Game thread. */
  void poll(Transport.Receiver receiver) {
    // First what was left when a receiver threw.
    deliver(receiver);
    if (filled) {
      Batch spent = reading;
      spent.clear();
      synchronized (lock) {
        reading = filling;
        filling = spent;
        filled = false;
      }
      deliver(receiver);
    }
  }

  /** Waits for a datagram, and may return early. Game thread. */
  void await(long nanos) {
    waiter = Thread.currentThread();
    if (!filled && !closed && !reading.hasNext()) {
      LockSupport.parkNanos(this, nanos);
    }
    waiter = null;
  }

  /** Nothing more is delivered, even by a poll that is under way. Any thread. */
  void close() {
    closed = true;
    wake();
  }

  private void deliver(Transport.Receiver receiver) {
    while (reading.hasNext() && !closed) {
      reading.deliverNext(scratch, receiver);
    }
  }
}
