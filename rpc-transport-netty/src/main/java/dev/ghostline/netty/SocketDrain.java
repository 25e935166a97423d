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
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a busy socket in batches. While {@link DrainPace} asks for a pause, Netty does not watch
 * the socket. A timer on the event loop empties it into the queue, and so does each poll, so that
 * no datagram reaches the game later for having waited.
 *
 * <p>A datagram's arrival time is when it was read: late by up to a pause, and never early. The
 * least round trip and the clock's bounds rely on that, since they keep the least delayed samples.
 */
final class SocketDrain {
  /** Ends a batch however fast datagrams come, after a millisecond or two. */
  private static final int MOST_PER_BATCH = 1_024;

  private final Backend.RawSocket raw;
  private final Intake intake;
  private final UnaryOperator<SocketAddress> senders;
  private final Runnable onTimer = this::onTimer;

  @SuppressWarnings("UnnecessaryLambda") // Kept, so that scheduling it allocates nothing.
  private final Runnable review = () -> afterRead(0);

  private volatile long pauseNs = DrainPace.NO_PAUSE;
  private volatile boolean awaited;

  // Guards all below. One reader at a time keeps datagrams in order, and off a closed descriptor.
  private final ReentrantLock lock = new ReentrantLock();
  private final DrainPace pace;
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];
  private @Nullable ByteBuffer incoming;
  private @Nullable Future<?> timer;
  private boolean closed;

  SocketDrain(Backend.RawSocket raw, Intake intake, UnaryOperator<SocketAddress> senders) {
    this.raw = raw;
    this.intake = intake;
    this.senders = senders;
    pace = new DrainPace(raw.channel().config().getReceiveBufferSize(), System.nanoTime());
  }

  boolean isBatching() {
    return pauseNs != DrainPace.NO_PAUSE;
  }

  /** Counts what Netty has just read, and starts or stops the timer. Event loop. */
  void afterRead(int count) {
    lock.lock();
    try {
      pace.onRead(count);
      followPace();
    } finally {
      lock.unlock();
    }
  }

  /** Moves what waits in the socket to the queue, unless the event loop is at it. Game thread. */
  void beforePoll() {
    if (isBatching() && lock.tryLock()) {
      try {
        readBatch();
      } finally {
        lock.unlock();
      }
    }
  }

  /** Ends the batching, since the next datagram has to wake the caller. Game thread. */
  void beforeAwait() {
    awaited = true;
    if (isBatching()) {
      onLoop(review);
    }
  }

  /** No read is under way when it returns, and none follows. Any thread. */
  void close() {
    lock.lock();
    try {
      closed = true;
      pauseNs = DrainPace.NO_PAUSE;
      IoThread.cancel(timer);
    } finally {
      lock.unlock();
    }
  }

  private void onTimer() {
    lock.lock();
    try {
      int count = readBatch();
      pace.onTimer(count);
      if (count == MOST_PER_BATCH) {
        // A flood needs reading without pause, and leaves no wake-ups to save.
        pace.forbidPause();
      }
      followPace();
    } catch (RuntimeException | Error e) {
      // Netty would cancel a timer that throws, and leave the socket without a reader.
      intake.noteFailure(raw.channel().localAddress(), e);
    } finally {
      lock.unlock();
    }
    // A wait may have begun just as the batching did.
    intake.queue.wake();
  }

  private int readBatch() {
    int count = 0;
    try {
      while (isBatching() && count < MOST_PER_BATCH && readOne()) {
        count++;
      }
    } catch (IOException | RuntimeException | Error e) {
      intake.noteFailure(raw.channel().localAddress(), e);
    }
    pace.onRead(count);
    return count;
  }

  private boolean readOne() throws IOException {
    if (incoming == null) {
      incoming = ByteBuffer.allocateDirect(UdpSocket.READ_BYTES);
    }
    ByteBuffer datagram = incoming;
    ((Buffer) datagram).clear(); // Android 8 has clear and flip only on Buffer.
    SocketAddress sender = raw.reader().receive(datagram);
    if (sender == null) {
      return false;
    }
    int length = datagram.position();
    if (length <= Transport.MAX_DATAGRAM) {
      long arrivalNs = System.nanoTime();
      ((Buffer) datagram).flip();
      datagram.get(scratch, 0, length);
      intake.queue.offer(scratch, length, senders.apply(sender), arrivalNs);
      intake.noteSuccess();
    }
    return true;
  }

  private void followPace() {
    if (awaited) {
      awaited = false;
      pace.forbidPause();
    }
    long wantedNs = pace.decide(System.nanoTime());
    if (closed || wantedNs == pauseNs) {
      return;
    }
    // The new reader starts before the old one stops, so that a step which throws leaves one.
    Future<?> old = timer;
    if (wantedNs == DrainPace.NO_PAUSE) {
      raw.channel().config().setAutoRead(true);
      timer = null;
    } else {
      timer = loop().scheduleWithFixedDelay(onTimer, wantedNs, wantedNs, TimeUnit.NANOSECONDS);
      raw.channel().config().setAutoRead(false);
    }
    pauseNs = wantedNs;
    IoThread.cancel(old);
  }

  private EventLoop loop() {
    return raw.channel().eventLoop();
  }

  private void onLoop(Runnable task) {
    try {
      loop().execute(task);
    } catch (RejectedExecutionException stopping) {
      // The socket closes with its loop.
    }
  }
}
