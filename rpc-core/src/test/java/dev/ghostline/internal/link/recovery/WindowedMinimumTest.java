package dev.ghostline.internal.link.recovery;

import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowedMinimumTest {
  private final WindowedMinimum minimum = new WindowedMinimum(7);

  @ParameterizedTest
  @ValueSource(longs = {0, FOREVER})
  void liesBetweenTheLeastOfTenSecondsAndOfTwenty(long startNs) {
    long[] samples = new Random(1).longs(2000, 0, Long.MAX_VALUE).toArray();
    minimum.restart(samples[0], startNs);
    for (int i = 1; i < samples.length; i++) {
      minimum.add(samples[i], startNs + i * SECOND / 10);
      assertThat(minimum.get())
          .isBetween(leastOf(samples, i - 201, i), leastOf(samples, i - 100, i));
    }
  }

  @Test
  void aClockThatStandsOrStepsBackForgetsNothing() {
    minimum.restart(50, 100 * SECOND);
    for (long seconds : new long[] {100, 100, 100, 70, 40, 0}) {
      minimum.add(90, seconds * SECOND);
      assertThat(minimum.get()).isEqualTo(50);
    }
  }

  private static long leastOf(long[] samples, int first, int last) {
    return Arrays.stream(samples, Math.max(0, first), last + 1).min().orElseThrow();
  }
}
