package dev.ghostline.fleet;

import dev.ghostline.sessions.internal.Workers;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs HTTP requests, each for a limited time. The JDK's server would wait for ever for a client
 * that stops half way; the interrupt closes that connection.
 */
final class RequestThreads implements Executor {
  private static final int THREADS = 64;

  private final ExecutorService pool = Workers.pool("lobby", THREADS);
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Workers.daemons("lobby-timer"));
  private final Duration limit;

  RequestThreads(Duration limit) {
    this.limit = limit;
    timer.setRemoveOnCancelPolicy(true);
  }

  @Override
  public void execute(Runnable request) {
    pool.execute(
        () -> {
          FutureTask<Boolean> task = new FutureTask<>(request, true);
          Future<?> alarm =
              timer.schedule(() -> task.cancel(true), limit.toNanos(), TimeUnit.NANOSECONDS);
          task.run();
          alarm.cancel(false);
        });
  }

  void close() {
    pool.shutdownNow();
    timer.shutdownNow();
  }
}
