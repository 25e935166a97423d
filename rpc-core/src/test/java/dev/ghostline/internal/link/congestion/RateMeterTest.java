package dev.ghostline.internal.link.congestion;

import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RateMeterTest {
  private final RateMeter meter = new RateMeter();

  @ParameterizedTest
  @CsvSource({
    "0, 0, 1000",
    "0, 1, 1",
    "0, 100, 0",
    "1000000000, 100, 2147483647",
    "0, 120000, 1200"
  })
  void measuresASteadyFlowOverAnyRoundTrip(long startSeconds, int roundTripMs, int bytesPerMs) {
    for (int ms = 1; ms <= roundTripMs + 300; ms++) {
      long nowNs = startSeconds * SECOND + ms * MILLISECOND;
      meter.add(bytesPerMs);
      meter.measure(
          (long) Math.max(0, ms - roundTripMs) * bytesPerMs,
          nowNs - roundTripMs * MILLISECOND,
          nowNs);
      if (ms > roundTripMs + 100) {
        assertThat(meter.rate()).isCloseTo(1000.0 * bytesPerMs, withinPercentage(0.1));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, -SECOND})
  void aBurstInNoTimeIsSpreadOverTheShortestSpan(long elapsedNs) {
    meter.add(1000);
    meter.measure(0, 10 * SECOND, 10 * SECOND + elapsedNs);
    assertThat(meter.rate()).isEqualTo(20_000);
  }
}
