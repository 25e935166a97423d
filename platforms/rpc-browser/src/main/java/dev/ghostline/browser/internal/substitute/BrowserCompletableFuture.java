package dev.ghostline.browser.internal.substitute;

import static java.util.Objects.requireNonNull;

import dev.ghostline.browser.internal.js.Js;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A future for one thread, which wraps failures as the JDK's does. Waiting for it throws. */
@SuppressWarnings("NullAway") // Any value may be null, as may the error that a step is given.
public class BrowserCompletableFuture<T> implements BrowserCompletionStage<T>, BrowserFuture<T> {
  /** A step that waits for one stage, and the stage that it may settle. */
  private record Dependent(BrowserCompletableFuture<?> stage, Runnable step) {}

  /** Null once it is done. */
  private List<Dependent> waiting = new ArrayList<>();

  /**
   * While another stage settles this one, what that still has to run. This one's dependents join
   * them, since a call for each link of a long chain would overflow the stack.
   */
  private Deque<Dependent> cascade;

  private T value;
  private Throwable error;

  public static <T> BrowserCompletableFuture<T> completedFuture(T value) {
    BrowserCompletableFuture<T> future = new BrowserCompletableFuture<>();
    future.complete(value);
    return future;
  }

  public static <T> BrowserCompletableFuture<T> failedFuture(Throwable error) {
    BrowserCompletableFuture<T> future = new BrowserCompletableFuture<>();
    future.completeExceptionally(error);
    return future;
  }

  public static <T> BrowserCompletableFuture<T> supplyAsync(Supplier<T> task, Executor executor) {
    return completedFuture(task).thenApplyAsync(Supplier::get, executor);
  }

  public static BrowserCompletableFuture<Void> runAsync(Runnable task, Executor executor) {
    return completedFuture(task).thenAcceptAsync(Runnable::run, executor);
  }

  public static BrowserCompletableFuture<Void> allOf(BrowserCompletableFuture<?>... futures) {
    BrowserCompletableFuture<Void> all = completedFuture(null);
    for (BrowserCompletableFuture<?> each : futures) {
      all = all.thenCombine(each, (none, unused) -> null);
    }
    return all;
  }

  public static BrowserCompletableFuture<Object> anyOf(BrowserCompletableFuture<?>... futures) {
    BrowserCompletableFuture<Object> any = new BrowserCompletableFuture<>();
    for (BrowserCompletableFuture<?> each : futures) {
      each.passTo(any);
    }
    return any;
  }

  public boolean complete(T result) {
    return settle(result, null);
  }

  public boolean completeExceptionally(Throwable failure) {
    return settle(null, requireNonNull(failure));
  }

  @Override
  public boolean cancel(boolean interrupts) {
    return settle(null, new CancellationException()) || isCancelled();
  }

  private boolean settle(T result, Throwable failure) {
    if (isDone()) {
      return false;
    }
    boolean isOutermost = cascade == null;
    Deque<Dependent> due = isOutermost ? new ArrayDeque<>() : cascade;
    // The newest runs first, as in the JDK.
    waiting.forEach(due::push);
    waiting = null;
    value = result;
    error = failure;
    while (isOutermost && !due.isEmpty()) {
      Dependent next = due.pop();
      next.stage.cascade = due;
      next.step.run();
      next.stage.cascade = null;
    }
    return true;
  }

  @Override
  public boolean isDone() {
    return waiting == null;
  }

  @Override
  public boolean isCancelled() {
    return error instanceof CancellationException;
  }

  public boolean isCompletedExceptionally() {
    return error != null;
  }

  public T getNow(T absent) {
    return isDone() ? join() : absent;
  }

  public T join() {
    if (!isDone()) {
      throw new IllegalStateException("A page cannot wait for a future: use thenAccept");
    }
    if (error != null) {
      throw error instanceof CancellationException cancelled ? cancelled : wrapped(error);
    }
    return value;
  }

  public T get() throws ExecutionException {
    try {
      return join();
    } catch (CompletionException failed) {
      throw new ExecutionException(failed.getCause());
    }
  }

  @SuppressWarnings("unused") // However long it may wait, it cannot.
  public T get(long timeout, TimeUnit unit) throws ExecutionException, TimeoutException {
    if (!isDone()) {
      throw new TimeoutException("A page cannot wait for a future");
    }
    return get();
  }

  public BrowserCompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
    return unlessDoneIn(timeout, unit, () -> completeExceptionally(new TimeoutException()));
  }

  public BrowserCompletableFuture<T> completeOnTimeout(T result, long timeout, TimeUnit unit) {
    return unlessDoneIn(timeout, unit, () -> complete(result));
  }

  /** The timer goes once this is done, so that it keeps nothing alive. */
  BrowserCompletableFuture<T> unlessDoneIn(long timeout, TimeUnit unit, Js.Task task) {
    int timer = Js.setTimeout(task, (int) Math.min(Integer.MAX_VALUE, unit.toMillis(timeout)));
    whenDone(this, () -> Js.clearTimer(timer));
    return this;
  }

  public BrowserCompletableFuture<T> copy() {
    return thenApply(same -> same);
  }

  private static CompletionException wrapped(Throwable failure) {
    return failure instanceof CompletionException same ? same : new CompletionException(failure);
  }

  private void whenDone(BrowserCompletableFuture<?> next, Runnable step) {
    if (isDone()) {
      step.run();
    } else {
      waiting.add(new Dependent(next, step));
    }
  }

  private void passTo(BrowserCompletableFuture<? super T> next) {
    whenDone(next, () -> next.settle(value, error == null ? null : wrapped(error)));
  }

  /** Runs a step that is to settle this, unless this is done already. */
  private void settleBy(Runnable step) {
    try {
      if (!isDone()) {
        step.run();
      }
    } catch (Throwable failure) {
      settle(null, wrapped(failure));
    }
  }

  /** A new stage, which the step settles once this is done, unless it is done itself by then. */
  private <U> BrowserCompletableFuture<U> then(
      Executor executor, Consumer<BrowserCompletableFuture<U>> step) {
    BrowserCompletableFuture<U> next = new BrowserCompletableFuture<>();
    Runnable guarded = () -> next.settleBy(() -> step.accept(next));
    whenDone(next, () -> next.settleBy(() -> executor.execute(guarded)));
    return next;
  }

  private T valueOrThrow() {
    if (error != null) {
      throw wrapped(error);
    }
    return value;
  }

  @Override
  public <U> BrowserCompletableFuture<U> thenApplyAsync(
      Function<? super T, ? extends U> step, Executor executor) {
    return then(executor, next -> next.complete(step.apply(valueOrThrow())));
  }

  @Override
  public BrowserCompletableFuture<Void> thenAcceptAsync(
      Consumer<? super T> step, Executor executor) {
    return thenApplyAsync(
        result -> {
          step.accept(result);
          return null;
        },
        executor);
  }

  @Override
  public BrowserCompletableFuture<Void> thenRunAsync(Runnable step, Executor executor) {
    return thenAcceptAsync(unused -> step.run(), executor);
  }

  @Override
  public <U> BrowserCompletableFuture<U> thenComposeAsync(
      Function<? super T, ? extends BrowserCompletionStage<U>> step, Executor executor) {
    return then(executor, next -> step.apply(valueOrThrow()).toCompletableFuture().passTo(next));
  }

  @Override
  public <U> BrowserCompletableFuture<U> handleAsync(
      BiFunction<? super T, Throwable, ? extends U> step, Executor executor) {
    return then(executor, next -> next.complete(step.apply(value, error)));
  }

  @Override
  public BrowserCompletableFuture<T> whenCompleteAsync(
      BiConsumer<? super T, ? super Throwable> step, Executor executor) {
    return then(
        executor,
        next -> {
          try {
            step.accept(value, error);
          } catch (Throwable failure) {
            throw wrapped(error == null ? failure : error);
          }
          passTo(next);
        });
  }

  @Override
  public <U> BrowserCompletableFuture<U> thenApply(Function<? super T, ? extends U> step) {
    return thenApplyAsync(step, Runnable::run);
  }

  @Override
  public BrowserCompletableFuture<Void> thenAccept(Consumer<? super T> step) {
    return thenAcceptAsync(step, Runnable::run);
  }

  @Override
  public BrowserCompletableFuture<Void> thenRun(Runnable step) {
    return thenRunAsync(step, Runnable::run);
  }

  @Override
  public <U> BrowserCompletableFuture<U> thenCompose(
      Function<? super T, ? extends BrowserCompletionStage<U>> step) {
    return thenComposeAsync(step, Runnable::run);
  }

  @Override
  public <U> BrowserCompletableFuture<U> handle(
      BiFunction<? super T, Throwable, ? extends U> step) {
    return handleAsync(step, Runnable::run);
  }

  @Override
  public BrowserCompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> step) {
    return whenCompleteAsync(step, Runnable::run);
  }

  @Override
  public <U, V> BrowserCompletableFuture<V> thenCombine(
      BrowserCompletionStage<? extends U> other,
      BiFunction<? super T, ? super U, ? extends V> step) {
    BrowserCompletableFuture<? extends U> second = other.toCompletableFuture();
    Supplier<V> both = () -> step.apply(valueOrThrow(), second.valueOrThrow());
    return then(
        Runnable::run,
        next -> second.whenDone(next, () -> next.settleBy(() -> next.complete(both.get()))));
  }

  @Override
  public BrowserCompletableFuture<T> exceptionally(Function<Throwable, ? extends T> step) {
    return handle((result, failure) -> failure == null ? result : step.apply(failure));
  }

  @Override
  public BrowserCompletableFuture<T> exceptionallyCompose(
      Function<Throwable, ? extends BrowserCompletionStage<T>> step) {
    return then(
        Runnable::run,
        next -> (error == null ? this : step.apply(error).toCompletableFuture()).passTo(next));
  }

  @Override
  public BrowserCompletableFuture<T> toCompletableFuture() {
    return this;
  }
}
