package dev.ghostline.internal.link.congestion;

import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.link.congestion.LossJudge.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LossJudgeTest {
  private final LossJudge judge = new LossJudge();
  private long nowNs;

  @Test
  void lightLossIsIgnored() {
    assertThat(verdicts(10_000, i -> i % 10 == 5)).isEmpty();
  }

  @Test
  void lossThatSlowingDownCuresIsBlamedOnTheRate() {
    assertThat(verdicts(64, i -> i % 4 == 1)).containsExactly(Verdict.SLOW_DOWN);
    assertThat(judge.isOnTrial()).isTrue();
    assertThat(verdicts(64, i -> false)).isEmpty();
    assertThat(judge.isOnTrial()).isFalse();
    assertThat(verdicts(64, i -> i % 4 == 1)).containsExactly(Verdict.SLOW_DOWN);
  }

  @Test
  void lossThatStaysIsTheLinesOwnUntilItHasLongBeenGone() {
    assertThat(verdicts(6400, i -> i % 4 == 1))
        .containsExactly(Verdict.SLOW_DOWN, Verdict.LINE_IS_LOSSY);
    verdicts(6400, i -> false);
    assertThat(verdicts(64, i -> i % 4 == 1)).containsExactly(Verdict.SLOW_DOWN);
  }

  @Test
  void losingMostPacketsIsNeverUsual() {
    assertThat(verdicts(640, i -> i % 4 != 0)).hasSize(10).containsOnly(Verdict.SLOW_DOWN);
  }

  @Test
  void aNearThingIsJudgedOnThreeSamples() {
    assertThat(verdicts(191, i -> i % 7 == 1)).isEmpty();
    assertThat(verdicts(1, i -> false)).containsExactly(Verdict.SLOW_DOWN);
  }

  @ParameterizedTest
  @ValueSource(longs = {SECOND, FOREVER})
  void anOutageIsNoReasonToSlowDown(long silenceNs) {
    verdicts(10, i -> false);
    long duringNs = nowNs + 1;
    nowNs += silenceNs;
    assertThat(verdicts(1000, i -> true)).isEmpty();
    assertThat(judge.isOutage()).isTrue();
    verdicts(1, i -> false);
    assertThat(judge.isOutage()).isFalse();
    for (int i = 0; i < 200; i++) {
      assertThat(judge.onFate(duringNs, false, nowNs, SECOND)).isEqualTo(Verdict.NONE);
    }
  }

  private List<Verdict> verdicts(int packets, LongPredicate isLost) {
    List<Verdict> verdicts = new ArrayList<>();
    for (int i = 0; i < packets; i++) {
      nowNs += MILLISECOND;
      Verdict verdict = judge.onFate(nowNs, !isLost.test(i), nowNs, 300 * MILLISECOND);
      if (verdict != Verdict.NONE) {
        verdicts.add(verdict);
      }
    }
    return verdicts;
  }
}
