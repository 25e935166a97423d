package dev.ghostline.browser.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Waits for what real processes do in their own time. */
final class Await {
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private Await() {}

  static <T> T until(Supplier<T> value, Predicate<T> isRight) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    for (T seen = value.get(); ; seen = value.get()) {
      if (seen != null && isRight.test(seen)) {
        return seen;
      }
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("It stayed at: " + seen);
      }
      LockSupport.parkNanos(50_000_000);
    }
  }

  /** Skips the test if the program is missing, but fails it in CI. */
  static File program(String... names) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseGet(
            () -> {
              assertThat(System.getenv("CI"))
                  .as(names[0] + " is not on the PATH, in CI")
                  .isNotEqualTo("true");
              return abort(names[0] + " is not on the PATH");
            });
  }
}
