package dev.ghostline.sessions;

import dev.ghostline.internal.platform.Log;
import dev.ghostline.sessions.SessionException.Kind;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Brings each operation's one outcome to the game thread: its answer, a timeout or the close. */
final class Results {
  private static final Log LOG = Log.of(Sessions.class);

  /** An awaited future may also be completed by another thread. */
  private static final long RECHECK_MILLIS = 10;

  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService timer;
  private final Duration timeout;
  private volatile Executor gameThread = pollsByItself -> {};
  private volatile boolean closed;

  Results(ScheduledExecutorService timer, Duration timeout) {
    this.timer = timer;
    this.timeout = timeout;
  }

  /** Starts an operation. Its answer comes on any thread, and fails with a SessionException. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  <T> CompletableFuture<T> ask(String what, Supplier<CompletionStage<T>> operation) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    unanswered.add(answer);
    try {
      String late = what + " got no answer in " + timeout.toMillis() + " ms";
      Future<?> alarm =
          timer.schedule(
              () -> answer.completeExceptionally(new SessionException(Kind.TIMEOUT, late)),
              timeout.toNanos(),
              TimeUnit.NANOSECONDS);
      var unused = answer.whenComplete((value, error) -> alarm.cancel(false));
      unused =
          operation
              .get()
              .toCompletableFuture()
              .whenComplete((value, error) -> settle(answer, value, error));
    } catch (RejectedExecutionException e) {
      answer.completeExceptionally(timer.isShutdown() ? closedFailure() : explain(e));
    } catch (Throwable e) {
      answer.completeExceptionally(explain(e));
    }
    var unused = answer.whenComplete((value, error) -> unanswered.remove(answer));
    return answer;
  }

  /** Finishes an answer on the game thread, unless the game has cancelled the result by then. */
  <T, R> CompletableFuture<R> deliver(CompletableFuture<T> answer, Function<T, R> finish) {
    CompletableFuture<R> result = new CompletableFuture<>();
    deliver(answer, result, value -> result.complete(finish.apply(value)));
    return result;
  }

  /** The same for a step that completes the result, or starts another that will. */
  <T> void deliver(CompletableFuture<T> answer, CompletableFuture<?> result, Consumer<T> step) {
    var unused =
        answer.whenComplete(
            (value, error) ->
                post(
                    () -> {
                      try {
                        if (error != null) {
                          result.completeExceptionally(explain(error));
                        } else if (!result.isDone()) {
                          step.accept(value);
                        }
                      } catch (Throwable e) {
                        result.completeExceptionally(explain(e));
                      }
                    }));
  }

  void checkOpen() {
    if (timer.isShutdown()) {
      throw closedFailure();
    }
  }

  private static <T> void settle(CompletableFuture<T> answer, T value, @Nullable Throwable error) {
    if (error == null) {
      answer.complete(value);
    } else {
      answer.completeExceptionally(explain(error));
    }
  }

  void deliverOn(Executor executor) {
    gameThread = executor;
    wakeGameThread();
  }

  /** An executor is only asked to poll, so a result is not lost with one that stops running. */
  private void post(Runnable task) {
    queue.add(task);
    wakeGameThread();
  }

  private void wakeGameThread() {
    try {
      gameThread.execute(this::poll);
    } catch (RejectedExecutionException gameThreadIsGone) {
      poll();
    } catch (Throwable e) {
      LOG.error("The executor of deliverOn threw, so results complete on this thread", e);
      poll();
    }
    if (closed) {
      poll();
    }
  }

  void poll() {
    for (int left = queue.size(); left > 0; left--) {
      Runnable task = queue.poll();
      if (task != null) {
        task.run();
      }
    }
  }

  <T> T await(CompletableFuture<T> result) throws InterruptedException {
    while (!result.isDone()) {
      Runnable task = queue.poll(RECHECK_MILLIS, TimeUnit.MILLISECONDS);
      if (task != null) {
        task.run();
      }
    }
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** After the timer has stopped, so that no operation can begin unnoticed. */
  void close() {
    unanswered.forEach(answer -> answer.completeExceptionally(closedFailure()));
    closed = true;
    poll();
  }

  static SessionException closedFailure() {
    return new SessionException(Kind.CLOSED, "These sessions are closed");
  }

  static SessionException explain(Throwable error) {
    if (error instanceof CompletionException && error.getCause() != null) {
      return explain(error.getCause());
    }
    if (error instanceof SessionException known) {
      return known;
    }
    boolean misuse =
        error instanceof IllegalArgumentException || error instanceof IllegalStateException;
    return new SessionException(
        misuse ? Kind.INVALID : Kind.UNAVAILABLE,
        error.getMessage() == null ? error.toString() : error.getMessage(),
        error);
  }
}
