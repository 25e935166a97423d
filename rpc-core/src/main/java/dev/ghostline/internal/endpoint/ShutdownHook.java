package dev.ghostline.internal.endpoint;

import dev.ghostline.internal.util.Nanos;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Closes an endpoint when the process is told to end. The JVM starts its thread, never the core.
 */
final class ShutdownHook {
  /** For the last tick, and for what the game does once {@code run} has returned. */
  private static final long CLEAN_UP_NS = 5 * Nanos.SECOND;

  private final Loop loop;
  private final long longestNs;
  private final Thread thread = new Thread(this::closeAndWait, "ghostline-shutdown");

  ShutdownHook(Loop loop, long longestNs) {
    this.loop = loop;
    this.longestNs = longestNs;
    Runtime.getRuntime().addShutdownHook(thread);
  }

  void remove() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException alreadyEnding) {
      // Then it is running, and ends by itself.
    }
  }

  private void closeAndWait() {
    CompletableFuture<Thread> closedOn = new CompletableFuture<>();
    Runnable close =
        () -> {
          CompletableFuture<?> unused =
              loop.closeWhenDelivered(longestNs)
                  .thenRun(() -> closedOn.complete(Thread.currentThread()));
        };
    try {
      if (loop.post(close)) {
        Thread gameThread = closedOn.get(longestNs + CLEAN_UP_NS, TimeUnit.NANOSECONDS);
        TimeUnit.NANOSECONDS.timedJoin(gameThread, CLEAN_UP_NS);
      }
    } catch (TimeoutException | ExecutionException notTicking) {
      // Only the game thread may close, so the peers are left to time out.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
