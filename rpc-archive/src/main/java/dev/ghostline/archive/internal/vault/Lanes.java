package dev.ghostline.archive.internal.vault;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs tasks on an executor, and those of one key in the order of their coming. Any thread. */
final class Lanes {
  /**
   * For all the worlds of a process, since two of them may use one path. Its threads are no
   * daemons, so a process that ends finishes its saves first.
   */
  static final Lanes SHARED =
      new Lanes(
          task -> {
            Thread thread = new Thread(task, "ghostline-archive");
            thread.setDaemon(false);
            thread.start();
          });

  private static final int LOOKUP_THREADS = 16;
  private static final int MOST_WAITING_LOOKUPS = 4096;

  private final Executor executor;
  private final Map<Object, CompletableFuture<Void>> tails = new HashMap<>();

  Lanes(Executor executor) {
    this.executor = executor;
  }

  /**
   * For a store and the claims. Any login causes a look-up, so a store that hangs must not cost a
   * thread for each.
   */
  static Lanes forLookups() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            LOOKUP_THREADS,
            LOOKUP_THREADS,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_WAITING_LOOKUPS),
            task -> {
              Thread thread = new Thread(task, "ghostline-archive-lookup");
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return new Lanes(pool);
  }

  /** The next task of a key may start before what depends on the result has run. */
  <T extends @Nullable Object> CompletableFuture<T> run(List<Object> keys, Callable<T> task) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    CompletableFuture<T> result = new CompletableFuture<>();
    CompletableFuture<?> unused =
        enqueue(keys, done)
            .thenRun(
                () -> {
                  try {
                    executor.execute(() -> finish(task, keys, done, result));
                  } catch (RuntimeException rejected) {
                    finish(
                        () -> {
                          throw rejected;
                        },
                        keys,
                        done,
                        result);
                  }
                });
    return result;
  }

  private <T extends @Nullable Object> void finish(
      Callable<T> task,
      List<Object> keys,
      CompletableFuture<Void> done,
      CompletableFuture<T> result) {
    T value;
    try {
      value = task.call();
    } catch (Throwable e) {
      result.completeExceptionally(e);
      dequeue(keys, done);
      return;
    }
    dequeue(keys, done);
    result.complete(value);
  }

  private synchronized CompletableFuture<Void> enqueue(
      List<Object> keys, CompletableFuture<Void> done) {
    return CompletableFuture.allOf(
        keys.stream()
            .map(key -> tails.put(key, done))
            .filter(Objects::nonNull)
            .toArray(CompletableFuture<?>[]::new));
  }

  private void dequeue(List<Object> keys, CompletableFuture<Void> done) {
    synchronized (this) {
      keys.forEach(key -> tails.remove(key, done));
    }
    done.complete(null);
  }

  /** Waits for the tasks that a key has now. */
  void await(Object key) {
    CompletableFuture<Void> tail;
    synchronized (this) {
      tail = tails.get(key);
    }
    if (tail != null) {
      tail.join();
    }
  }
}
