package dev.ghostline.browser.internal.substitute;

import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The usual stages, of those that need no pool of threads. */
public interface BrowserCompletionStage<T> {
  <U> BrowserCompletionStage<U> thenApply(Function<? super T, ? extends U> step);

  <U> BrowserCompletionStage<U> thenApplyAsync(
      Function<? super T, ? extends U> step, Executor executor);

  BrowserCompletionStage<Void> thenAccept(Consumer<? super T> step);

  BrowserCompletionStage<Void> thenAcceptAsync(Consumer<? super T> step, Executor executor);

  BrowserCompletionStage<Void> thenRun(Runnable step);

  BrowserCompletionStage<Void> thenRunAsync(Runnable step, Executor executor);

  <U> BrowserCompletionStage<U> thenCompose(
      Function<? super T, ? extends BrowserCompletionStage<U>> step);

  <U> BrowserCompletionStage<U> thenComposeAsync(
      Function<? super T, ? extends BrowserCompletionStage<U>> step, Executor executor);

  <U> BrowserCompletionStage<U> handle(BiFunction<? super T, Throwable, ? extends U> step);

  <U> BrowserCompletionStage<U> handleAsync(
      BiFunction<? super T, Throwable, ? extends U> step, Executor executor);

  BrowserCompletionStage<T> whenComplete(BiConsumer<? super T, ? super Throwable> step);

  BrowserCompletionStage<T> whenCompleteAsync(
      BiConsumer<? super T, ? super Throwable> step, Executor executor);

  <U, V> BrowserCompletionStage<V> thenCombine(
      BrowserCompletionStage<? extends U> other,
      BiFunction<? super T, ? super U, ? extends V> step);

  BrowserCompletionStage<T> exceptionally(Function<Throwable, ? extends T> step);

  BrowserCompletionStage<T> exceptionallyCompose(
      Function<Throwable, ? extends BrowserCompletionStage<T>> step);

  BrowserCompletableFuture<T> toCompletableFuture();
}
