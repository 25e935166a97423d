package dev.ghostline.fleet;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.sessions.SessionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for other threads and processes. */
final class Waiting {
  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(30);

  private Waiting() {}

  static void until(Runnable step, BooleanSupplier condition) {
    for (long start = System.nanoTime();
        !condition.getAsBoolean();
        LockSupport.parkNanos(2_000_000)) {
      if (System.nanoTime() - start > PATIENCE) {
        throw new AssertionError("The condition did not come true");
      }
      step.run();
    }
  }

  static void until(BooleanSupplier condition) {
    until(() -> {}, condition);
  }

  static <T> T await(CompletionStage<T> stage) {
    return stage.toCompletableFuture().orTimeout(PATIENCE, TimeUnit.NANOSECONDS).join();
  }

  static SessionException failureOf(CompletionStage<?> stage) {
    return (SessionException) catchThrowable(() -> await(stage)).getCause();
  }
}
