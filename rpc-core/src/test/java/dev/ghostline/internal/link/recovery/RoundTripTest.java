package dev.ghostline.internal.link.recovery;

import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MICROSECOND;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private final RoundTrip roundTrip = new RoundTrip();

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 100 * MILLISECOND, 600 * SECOND})
  void aSteadyRoundTripIsKnownFromItsFirstSample(long sampleNs) {
    for (int i = 0; i < 200; i++) {
      roundTrip.onSample(sampleNs, i * SECOND);
      roundTrip.onTurnaround(sampleNs);
      assertThat(
              new long[] {roundTrip.smoothed(), roundTrip.minimum(), roundTrip.connectionMinimum()})
          .containsOnly(sampleNs);
      assertThat(roundTrip.jitter()).isZero();
      assertThat(roundTrip.reorderTimeout()).isGreaterThan(sampleNs);
    }
    assertThat(roundTrip.timeout()).isCloseTo(sampleNs + 10 * MILLISECOND, within(MICROSECOND));
  }

  @Test
  void wildSamplesOnAWildClockKeepTheEstimatesInBounds() {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      long sampleNs = random.nextLong(600 * SECOND) >> random.nextInt(45);
      roundTrip.onSample(sampleNs, random.nextLong(FOREVER));
      roundTrip.onTurnaround(random.nextLong(-FOREVER, FOREVER));
      assertThat(roundTrip.smoothed()).isBetween(0L, 600 * SECOND);
      assertThat(roundTrip.minimum()).isBetween(0L, sampleNs);
      assertThat(roundTrip.ackWait()).isBetween(0L, RoundTrip.LONGEST_TICK_NS);
      assertThat(roundTrip.timeout()).isGreaterThan(sampleNs);
    }
  }

  @Test
  void aGrowingQueueIsJitterButNoFall() {
    for (int i = 0; i < 200; i++) {
      roundTrip.onSample(i * MILLISECOND, 0);
    }
    assertThat(roundTrip.jitter()).isCloseTo(MILLISECOND, withinPercentage(1));
    assertThat(roundTrip.meanFall()).isZero();
  }

  @Test
  void aSuddenDropCountsOnceALaterPacketConfirmsIt() {
    roundTrip.onSample(100 * MILLISECOND, 0);

    assertThat(roundTrip.believes(20 * MILLISECOND, 980 * MILLISECOND, SECOND)).isFalse();
    assertThat(roundTrip.believes(0, 999 * MILLISECOND, SECOND)).as("also in flight").isFalse();
    assertThat(roundTrip.believes(20 * MILLISECOND, SECOND, 1020 * MILLISECOND)).isTrue();
  }

  @Test
  void aSuddenRiseCountsFromItsSecondSample() {
    roundTrip.onSample(100 * MILLISECOND, 0);

    assertThat(roundTrip.believes(SECOND, 0, SECOND)).isFalse();
    assertThat(roundTrip.believes(SECOND, SECOND, 2 * SECOND)).isTrue();
  }

  @Test
  void aNewPathDoesNotRaiseTheMinimumThatGamesSee() {
    roundTrip.onSample(MILLISECOND, 0);
    roundTrip.restartMinimum(SECOND, 0);
    assertThat(roundTrip.minimum()).isEqualTo(SECOND);
    assertThat(roundTrip.connectionMinimum()).isEqualTo(MILLISECOND);
  }
}
