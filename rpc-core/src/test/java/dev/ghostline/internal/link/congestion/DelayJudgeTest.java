package dev.ghostline.internal.link.congestion;

import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelayJudgeTest {
  private final DelayJudge judge = new DelayJudge();

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 60", "1000000000, 600000"})
  void levelDelayLeadsToATrialThatEndsWhenAQueueWouldHaveDrained(long seconds, long queueMs) {
    long nowNs = seconds * SECOND;
    long queueNs = queueMs * MILLISECOND;
    for (long leastNs : new long[] {5, 8}) {
      for (int round = 1; round <= 4; round++) {
        assertThat(judge.onDelayedRound(queueNs, nowNs)).isEqualTo(round == 4);
      }
      long drainedAtNs = nowNs + 3 * queueNs;
      for (int i = 0; i < 10; i++) {
        assertThat(judge.onSample(drainedAtNs - 1, 100)).isFalse();
      }
      assertThat(judge.onSample(drainedAtNs, leastNs)).isFalse();
      assertThat(judge.onSample(drainedAtNs, 100)).isFalse();
      assertThat(judge.isOnTrial()).isTrue();
      assertThat(judge.onSample(drainedAtNs, 100)).isTrue();
      assertThat(judge.isOnTrial()).isFalse();
      assertThat(judge.roundTripNs()).isEqualTo(leastNs);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.9, 1.1})
  void aQueueThatGrowsOrDrainsIsNotTried(double factor) {
    for (int round = 0; round < 40; round++) {
      assertThat(judge.onDelayedRound((long) (SECOND * Math.pow(factor, round)), 0)).isFalse();
    }
  }

  @Test
  void aClearRoundStartsTheCountAgain() {
    for (int round = 1; round < 40; round++) {
      assertThat(judge.onDelayedRound(SECOND, 0)).isFalse();
      if (round % 3 == 0) {
        judge.onClearRound();
      }
    }
  }
}
