package dev.ghostline.sessions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void aRepeatedTaskRunsAgainAfterAnError() throws InterruptedException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    CountDownLatch runs = new CountDownLatch(2);
    try {
      Workers.repeat(
          timer,
          Duration.ofMillis(1),
          () -> {
            runs.countDown();
            if (runs.getCount() == 1) {
              throw new StackOverflowError();
            }
          });
      assertThat(runs.await(20, TimeUnit.SECONDS)).isTrue();
    } finally {
      timer.shutdownNow();
    }
  }
}
