package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries unsealed packets from the game thread to the transport's sending thread, by double
 * buffering: the game fills one batch while the other is sealed and sent.
 *
 * <p>Whoever holds {@code sendLock} is the sender, and only the sender touches a session's sealing
 * cipher. The game thread takes that part itself when its batch is full and when it closes. So no
 * packet is dropped or overtaken, and nothing depends on the other thread ever running.
 */
final class SendQueue {
  /**
   * The sender starts after this many packets, not at the tick's end. A packet's time is stamped
   * when it is written, so its wait here counts toward the round trip. Each start may cost the game
   * thread a wake-up, which is about what sending one packet costs.
   */
  static final int PACKETS_PER_HANDOVER = 16;

  private final Transport transport;
  private final Consumer<Throwable> errors;
  private final Runnable task = this::runOffloaded;

  /** Whether the task has been offloaded and has yet to begin. */
  private final AtomicBoolean taskWaits = new AtomicBoolean();

  /** The first failure since the last report. */
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** The game thread's. */
  private int sinceHandover;

  private final Object fillLock = new Object();
  private PacketBatch filling = new PacketBatch();

  // Guards all below. It is taken before fillLock.
  private final Object sendLock = new Object();
  private PacketBatch sending = new PacketBatch();
  private final byte[] packet = new byte[Transport.MAX_DATAGRAM];
  private final byte[] datagram = new byte[Transport.MAX_DATAGRAM];

  SendQueue(Transport transport, Consumer<Throwable> errors) {
    this.transport = transport;
    this.errors = errors;
  }

  /** Copies a packet. Game thread. */
  void add(Session session, long number, BitWriter written, SocketAddress recipient) {
    boolean full;
    synchronized (fillLock) {
      filling.add(session, number, written, recipient);
      full = filling.isFull();
    }
    if (full) {
      sendQueued();
    } else if (++sinceHandover >= PACKETS_PER_HANDOVER) {
      handOver();
    }
  }

  /** Sees to it that all that was added gets sent. Game thread. */
  void handOver() {
    boolean hasNews = sinceHandover > 0;
    sinceHandover = 0;
    if (hasNews && !taskWaits.getAndSet(true)) {
      try {
        transport.offload(task);
      } catch (Throwable noThread) {
        failure.compareAndSet(null, noThread);
        runOffloaded();
      }
    }
  }

  /** Game thread. */
  void reportFailure() {
    Throwable cause = failure.getAndSet(null);
    if (cause != null) {
      errors.accept(cause);
    }
  }

  /** When it returns, every packet that was added before has left. Any thread. */
  void sendQueued() {
    synchronized (sendLock) {
      PacketBatch batch;
      synchronized (fillLock) {
        batch = filling;
        filling = sending;
      }
      sending = batch;
      for (int i = 0; i < batch.size(); i++) {
        try {
          int length = batch.seal(i, packet, datagram);
          transport.send(datagram, length, batch.recipient(i));
        } catch (Throwable e) {
          // To the link it is a lost packet, whose contents go out again.
          failure.compareAndSet(null, e);
        }
      }
      try {
        if (batch.size() > 0) {
          transport.flush();
        }
      } catch (Throwable e) {
        failure.compareAndSet(null, e);
      }
      batch.clear();
    }
  }

  private void runOffloaded() {
    // Before the batches are swapped, so that a packet which misses the swap gets a new task.
    taskWaits.set(false);
    sendQueued();
  }
}
