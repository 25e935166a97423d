package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lends the socket to a game thread that polls without pause. Waking the event loop for a datagram
 * costs more than the datagram, and gains such a thread nothing. The loop takes the socket back
 * when the polls slow down, so that arrival times stay true and the socket does not overflow.
 */
final class BusyPoller {
  private static final long QUICK_NANOS = 250_000;
  private static final int QUICK_POLLS_TO_BORROW = 256;
  private static final long CHECK_MILLIS = 2;
  private static final int LEAST_READS_PER_CHECK = 2;

  private final Backend.RawSocket raw;
  private final EventLoop loop;
  private final Intake intake;
  private final UnaryOperator<SocketAddress> senders;

  // The game thread's.
  private @Nullable ByteBuffer incoming;
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];
  private long polledAt;
  private int quickPolls;
  private boolean hasSocket;

  // One reader at a time keeps the datagrams in order, and away from a closed descriptor.
  private final Object lock = new Object();
  private volatile boolean lent;
  private boolean closed;
  private int reads;
  private @Nullable Future<?> checks;

  BusyPoller(Backend.RawSocket raw, Intake intake, UnaryOperator<SocketAddress> senders) {
    this.raw = raw;
    this.intake = intake;
    this.senders = senders;
    loop = raw.channel().eventLoop();
  }

  /** Decides whether the {@link #read} that follows has the socket. Game thread. */
  void notePoll(long now) {
    hasSocket = lent;
    if (hasSocket) {
      return;
    }
    quickPolls = now - polledAt < QUICK_NANOS ? quickPolls + 1 : 0;
    polledAt = now;
    if (quickPolls == QUICK_POLLS_TO_BORROW) {
      quickPolls = 0;
      onLoop(this::lend);
    }
  }

  boolean isLent() {
    return lent;
  }

  /** Delivers what waits in the socket, and ends however fast datagrams come. Game thread. */
  void read(Transport.Receiver receiver) {
    if (!hasSocket) {
      return;
    }
    if (incoming == null) {
      incoming = ByteBuffer.allocateDirect(UdpSocket.READ_BYTES);
    }
    for (int i = 0; i < UdpSocket.READS_PER_PASS; i++) {
      SocketAddress sender = receive(incoming);
      if (sender == null) {
        return;
      }
      int length = incoming.position();
      if (length <= Transport.MAX_DATAGRAM) {
        intake.noteSuccess();
        ((Buffer) incoming).flip();
        incoming.get(scratch, 0, length);
        receiver.onDatagram(scratch, length, sender, System.nanoTime());
      }
    }
  }

  /** Gives the socket back, because the game thread is about to sleep. Game thread. */
  void rest() {
    quickPolls = 0;
    if (lent) {
      onLoop(this::takeBack);
    }
  }

  /** No read is under way when it returns, and none follows. Any thread. */
  void close() {
    synchronized (lock) {
      closed = true;
      endLoan();
    }
  }

  private @Nullable SocketAddress receive(ByteBuffer into) {
    ((Buffer) into).clear(); // Android 8 has clear and flip only on Buffer.
    try {
      synchronized (lock) {
        reads++;
        SocketAddress sender = lent ? raw.reader().receive(into) : null;
        return sender == null ? null : senders.apply(sender);
      }
    } catch (IOException e) {
      intake.noteFailure(raw.channel().localAddress(), e);
      return null;
    }
  }

  // Both handovers are ordered so that a step which throws leaves the socket with a reader.
  private void lend() {
    synchronized (lock) {
      if (!closed && !lent) {
        checks =
            loop.scheduleWithFixedDelay(
                this::check, CHECK_MILLIS, CHECK_MILLIS, TimeUnit.MILLISECONDS);
        reads = 0;
        raw.channel().config().setAutoRead(false);
        lent = true;
      }
    }
  }

  private void check() {
    synchronized (lock) {
      if (reads < LEAST_READS_PER_CHECK) {
        takeBack();
      }
      reads = 0;
    }
  }

  private void takeBack() {
    synchronized (lock) {
      if (lent) {
        raw.channel().config().setAutoRead(true);
        endLoan();
      }
    }
  }

  private void endLoan() {
    lent = false;
    IoThread.cancel(checks);
  }

  private void onLoop(Runnable task) {
    try {
      loop.execute(task);
    } catch (RejectedExecutionException stopping) {
      // The socket closes with its loop.
    }
  }
}
