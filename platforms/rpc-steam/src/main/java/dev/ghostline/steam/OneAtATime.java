package dev.ghostline.steam;

import dev.ghostline.sessions.SessionException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Queues one kind of request, since steamworks4j keeps a single pending result for each kind and a
 * second request would cancel the first. Any thread.
 */
final class OneAtATime<T> {
  /** Steam itself gives up after 20 s, so only a lost callback gets this far. */
  private static final long PATIENCE_SECONDS = 30;

  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
  private volatile @Nullable CompletableFuture<T> pending;
  private volatile @Nullable SessionException closed;

  /**
   * Makes the request once those before it are answered.
   *
   * @param answer whatever depends on it already runs before the next request is made
   */
  void submit(Runnable request, CompletableFuture<T> answer) {
    CompletableFuture<?> before;
    CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
    synchronized (this) {
      before = last;
      last = done;
    }
    var unused = before.thenRun(() -> start(request, answer, done));
  }

  private void start(
      Runnable request, CompletableFuture<T> answer, CompletableFuture<@Nullable Void> done) {
    CompletableFuture<T> asked = new CompletableFuture<>();
    pending = asked;
    var unused =
        asked
            .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
            .whenComplete(
                (value, error) -> {
                  if (error == null) {
                    answer.complete(value);
                  } else {
                    answer.completeExceptionally(error);
                  }
                  done.complete(null);
                });
    try {
      SessionException failure = closed;
      if (failure != null) {
        throw failure;
      }
      request.run();
    } catch (RuntimeException e) {
      asked.completeExceptionally(e);
    }
  }

  /** Returns false if nobody waits for it. */
  boolean answer(T value) {
    CompletableFuture<T> asked = pending;
    return asked != null && asked.complete(value);
  }

  void close(SessionException failure) {
    closed = failure;
    CompletableFuture<T> asked = pending;
    if (asked != null) {
      asked.completeExceptionally(failure);
    }
  }
}
