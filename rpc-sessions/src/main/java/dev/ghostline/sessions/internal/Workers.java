package dev.ghostline.sessions.internal;

import dev.ghostline.internal.platform.Log;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs blocking work on a few threads, which end when idle. Every job's future completes. */
public final class Workers {
  private static final Log LOG = Log.of(Workers.class);
  private static final int MOST_WAITING = 1024;
  private static final long IDLE_SECONDS = 10;

  private final Set<CompletableFuture<?>> unfinished = ConcurrentHashMap.newKeySet();
  private final String name;
  private final ThreadPoolExecutor pool;

  public Workers(String name, int threads) {
    this.name = name;
    pool = pool(name, threads);
  }

  /** A pool that rejects work when too much is waiting. */
  public static ThreadPoolExecutor pool(String job, int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_WAITING),
            daemons(job));
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Runs a task after each pause. Left to the timer, one that threw would silently run no more. */
  public static void repeat(ScheduledExecutorService timer, Duration pause, Runnable task) {
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (Throwable e) {
            LOG.error(
                "A task of {} failed, and will run again", Thread.currentThread().getName(), e);
          }
        };
    var unused =
        timer.scheduleWithFixedDelay(
            guarded, pause.toNanos(), pause.toNanos(), TimeUnit.NANOSECONDS);
  }

  public static ThreadFactory daemons(String job) {
    return task -> {
      Thread thread = new Thread(task, "ghostline-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }

  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  public <T> CompletableFuture<T> submit(Supplier<T> job) {
    CompletableFuture<T> result = new CompletableFuture<>();
    unfinished.add(result);
    var unused = result.whenComplete((value, error) -> unfinished.remove(result));
    try {
      unused =
          CompletableFuture.supplyAsync(job, pool)
              .whenComplete(
                  (value, error) -> {
                    if (error == null) {
                      result.complete(value);
                    } else {
                      result.completeExceptionally(error);
                    }
                  });
    } catch (RejectedExecutionException e) {
      result.completeExceptionally(
          pool.isShutdown()
              ? closed()
              : new SessionException(Kind.BUSY, MOST_WAITING + " requests are waiting"));
    }
    return result;
  }

  public void close() {
    pool.shutdown();
    unfinished.forEach(result -> result.completeExceptionally(closed()));
    pool.shutdownNow();
  }

  private SessionException closed() {
    return new SessionException(Kind.CLOSED, "The " + name + " is closed");
  }
}
