package dev.ghostline.browser.internal.substitute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BrowserCompletableFutureTest {
  private final RuntimeException failure = new IllegalStateException("failure");

  private static String textOf(Integer value, Throwable error) {
    StringJoiner causes = new StringJoiner(" < ", value + " ", "");
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      causes.add(cause.getClass().getSimpleName());
    }
    return causes.toString();
  }

  private int next(int value) {
    if (value % 3 == 0) {
      throw failure;
    }
    return value + 1;
  }

  @Test
  void randomChainsEndAsTheJdksDo() {
    for (int seed = 0; seed < 2000; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<CompletableFuture<Integer>> real =
          new ArrayList<>(List.of(new CompletableFuture<>(), new CompletableFuture<>()));
      List<BrowserCompletableFuture<Integer>> own =
          new ArrayList<>(
              List.of(new BrowserCompletableFuture<>(), new BrowserCompletableFuture<>()));
      for (int step = 0; step < 12; step++) {
        int first = random.nextInt(real.size());
        int second = random.nextInt(real.size());
        var r = real.get(first);
        var o = own.get(first);
        switch (random.nextInt(11)) {
          case 0 -> assertThat(o.complete(second)).isEqualTo(r.complete(second));
          case 1 ->
              assertThat(o.completeExceptionally(failure))
                  .isEqualTo(r.completeExceptionally(failure));
          case 2 -> assertThat(o.cancel(false)).isEqualTo(r.cancel(false));
          case 3 -> {
            real.add(r.thenApply(this::next));
            own.add(o.thenApply(this::next));
          }
          case 4 -> {
            real.add(r.thenCompose(value -> real.get(second)));
            own.add(o.thenCompose(value -> own.get(second)));
          }
          case 5 -> {
            real.add(r.thenCombine(real.get(second), Integer::sum));
            own.add(o.thenCombine(own.get(second), Integer::sum));
          }
          case 6 -> {
            real.add(r.exceptionally(error -> next(textOf(0, error).length())));
            own.add(o.exceptionally(error -> next(textOf(0, error).length())));
          }
          case 7 -> {
            real.add(r.whenComplete((value, error) -> next(second)));
            own.add(o.whenComplete((value, error) -> next(second)));
          }
          case 8 -> {
            real.add(r.exceptionallyCompose(error -> real.get(second)));
            own.add(o.exceptionallyCompose(error -> own.get(second)));
          }
          case 9 -> {
            real.add(r.copy());
            own.add(o.copy());
          }
          default -> {
            real.add(r.handle((value, error) -> textOf(value, error).length()));
            own.add(o.handle((value, error) -> textOf(value, error).length()));
          }
        }
        assertThat(
                own.stream()
                    .map(each -> each.handle(BrowserCompletableFutureTest::textOf).getNow("waits")))
            .as("seed " + seed)
            .isEqualTo(
                real.stream()
                    .map(each -> each.handle(BrowserCompletableFutureTest::textOf).getNow("waits"))
                    .toList());
      }
    }
  }
}
