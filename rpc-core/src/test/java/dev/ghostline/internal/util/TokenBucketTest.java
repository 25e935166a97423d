package dev.ghostline.internal.util;

import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenBucketTest {
  @ParameterizedTest
  @CsvSource({"0, 0.001", "0, 3", "1000000000, 60", "0, 1000000"})
  void allowsItsBurstAndThenExactlyItsRate(long startSeconds, double perSecond) {
    long nowNs = startSeconds * SECOND;
    TokenBucket bucket = new TokenBucket(perSecond, 5, nowNs);
    assertThat(drain(bucket, nowNs)).isEqualTo(5);
    for (int i = 0; i < 100; i++) {
      nowNs += (long) Math.ceil(1e9 / perSecond);
      assertThat(drain(bucket, nowNs)).isEqualTo(1);
    }
    assertThat(drain(bucket, nowNs + FOREVER)).isEqualTo(5);
  }

  @Test
  void ratesOfNothingAndOfInfinityWork() {
    TokenBucket closed = new TokenBucket(0, 2, 0);
    assertThat(drain(closed, 0) + drain(closed, FOREVER)).isEqualTo(2);
    TokenBucket open = new TokenBucket(Double.POSITIVE_INFINITY, 2, 0);
    assertThat(drain(open, 0)).isEqualTo(2);
    assertThat(drain(open, 1)).isEqualTo(2);
  }

  @Test
  void aTimeOutOfOrderNeitherTakesTokensNorMakesThem() {
    TokenBucket bucket = new TokenBucket(1, 5, 100 * SECOND);
    assertThat(drain(bucket, 0)).isEqualTo(5);
    assertThat(drain(bucket, 100 * SECOND)).isZero();
    assertThat(drain(bucket, 101 * SECOND)).isEqualTo(1);
  }

  @Test
  void aDebtIsPaidFirstAndARefundDoesNotOverfill() {
    TokenBucket bucket = new TokenBucket(1, 5, 0);
    assertThat(bucket.take(6, 0)).isFalse();
    bucket.charge(8);
    assertThat(bucket.take(0, 2 * SECOND)).isFalse();
    assertThat(drain(bucket, 4 * SECOND)).isEqualTo(1);
    bucket.charge(-100);
    assertThat(drain(bucket, 4 * SECOND)).isEqualTo(5);
  }

  private static int drain(TokenBucket bucket, long nowNs) {
    int taken = 0;
    while (taken < 1000 && bucket.take(1, nowNs)) {
      taken++;
    }
    return taken;
  }
}
