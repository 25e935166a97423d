package dev.ghostline.netty;

import java.io.IOException;
import java.net.SocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where a transport's sockets put what they receive, and report what went wrong. A failure is one
 * lost datagram, until failures are all that comes. Noting one allocates nothing that it depends
 * on, since it may be an {@link OutOfMemoryError}.
 */
final class Intake {
  // Both, so that neither one bad moment nor a few failures on an idle socket end a game.
  private static final int FAILURES_TO_GIVE_UP = 10;
  private static final long FAILING_NS_TO_GIVE_UP = TimeUnit.SECONDS.toNanos(2);

  final ReceiveQueue queue;

  private final RepeatedFailure log = new RepeatedFailure("A datagram could not be received");
  private volatile int failuresInARow;
  private long failingSinceNs;
  private volatile @Nullable Throwable lastFailure;
  private volatile boolean deaf;

  Intake(int bufferBytes) {
    queue = new ReceiveQueue(bufferBytes);
  }

  void noteSuccess() {
    if (failuresInARow != 0) {
      failuresInARow = 0;
    }
  }

  /** Any thread. */
  void noteFailure(@Nullable SocketAddress socket, Throwable cause) {
    lastFailure = cause;
    // The network causes those, so a stranger could.
    if (!(cause instanceof IOException)) {
      count(System.nanoTime());
    }
    queue.endWait();
    log.log(socket, cause);
  }

  /** Whether receiving has only failed for so long that it will not mend. */
  boolean isDeaf() {
    return deaf;
  }

  @Nullable Throwable lastFailure() {
    return lastFailure;
  }

  private synchronized void count(long nowNs) {
    int failures = failuresInARow + 1;
    failuresInARow = failures;
    if (failures == 1) {
      failingSinceNs = nowNs;
    }
    if (failures >= FAILURES_TO_GIVE_UP && nowNs - failingSinceNs >= FAILING_NS_TO_GIVE_UP) {
      deaf = true;
    }
  }
}
