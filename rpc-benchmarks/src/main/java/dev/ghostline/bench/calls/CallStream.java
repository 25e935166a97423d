package dev.ghostline.bench.calls;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A sender and a receiver of {@code fire(int, float, float, float)}, whose first argument counts
 * up.
 */
public abstract class CallStream implements AutoCloseable {
  /** How many calls go out together. */
  public static final int BATCH = 50;

  static final int CALL_BYTES = 16;
  static final float X = 12.5f;
  static final float Y = -3.25f;
  static final float Z = 80.125f;
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  /** How far a sender may run ahead, so that no library is measured by how much it can buffer. */
  private static final int MOST_IN_FLIGHT = 200 * BATCH;

  private static final long PATIENCE_NANOS = 5_000_000_000L;
  private static final long NAP_NANOS = 20_000_000;

  private final AtomicLong delivered = new AtomicLong();
  private volatile boolean garbled;
  private volatile boolean resting;
  private int sent;

  /** Sends for a time, and returns the calls a second that arrived. One thread. */
  public final double pumpFor(Duration time) {
    resting = false;
    long before = delivered();
    long start = System.nanoTime();
    while (System.nanoTime() - start < time.toNanos()) {
      pump();
    }
    return (double) (delivered() - before) * 1e9 / (double) (System.nanoTime() - start);
  }

  /** Lets every call arrive, and then leaves the cores to the next library. */
  public final void rest() {
    for (long start = System.nanoTime(); delivered() < sent; idle()) {
      if (System.nanoTime() - start > PATIENCE_NANOS) {
        throw new IllegalStateException(getClass().getSimpleName() + " lost its last calls");
      }
    }
    resting = true;
  }

  /** What a library's own threads do when they have found no work. */
  final void idleInBackground() {
    if (resting) {
      LockSupport.parkNanos(NAP_NANOS);
    } else {
      letOthersRun();
    }
  }

  private void pump() {
    if (sent - delivered.get() < MOST_IN_FLIGHT) {
      sendBatch(sent);
      sent += BATCH;
    } else {
      idle();
    }
  }

  abstract void sendBatch(int first);

  void idle() {
    letOthersRun();
  }

  @SuppressWarnings("ThreadPriorityCheck") // There may be more busy threads than cores.
  static void letOthersRun() {
    Thread.yield();
  }

  final void onCall(int number, float x, float y, float z) {
    if (number != delivered.getPlain() || x != X || y != Y || z != Z) {
      garbled = true;
    }
    delivered.setRelease(delivered.getPlain() + 1);
  }

  /** Takes a batch that was packed by hand. */
  final void onPacked(ByteBuffer calls) {
    while (calls.hasRemaining()) {
      onCall(calls.getInt(), calls.getFloat(), calls.getFloat(), calls.getFloat());
    }
  }

  static ByteBuffer pack(ByteBuffer into, int first, int count) {
    for (int i = 0; i < count; i++) {
      into.putInt(first + i).putFloat(X).putFloat(Y).putFloat(Z);
    }
    return into;
  }

  /** How many calls have arrived. It throws if any was lost, changed or out of order. */
  public final long delivered() {
    if (garbled) {
      throw new IllegalStateException(
          getClass().getSimpleName() + " lost, changed or reordered a call");
    }
    return delivered.get();
  }

  @Override
  public abstract void close();
}
