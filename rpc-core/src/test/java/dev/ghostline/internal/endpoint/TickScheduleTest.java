package dev.ghostline.internal.endpoint;

import static dev.ghostline.internal.util.Nanos.FOREVER;
import static dev.ghostline.internal.util.Nanos.MILLISECOND;
import static dev.ghostline.internal.util.Nanos.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TickScheduleTest {
  private static final long WINDOWS_TIMER_NS = 15_625_000;

  private long nowNs;

  @ParameterizedTest
  @CsvSource({"1, 1", "60, 1", "60, 15625000", "120, 15625000", "1000, 15625000", "240, 1000000"})
  void keepsItsRateOnAnyTimer(int hertz, long timerNs) {
    nowNs = FOREVER;
    TickSchedule schedule = new TickSchedule(hertz, nowNs);
    assertThat(ticksIn(10 * SECOND, schedule, timerNs, 0))
        .isCloseTo(10 * hertz, withinPercentage(0.5));
  }

  @ParameterizedTest
  @ValueSource(longs = {SECOND, FOREVER, -SECOND, -FOREVER})
  void aJumpOfTheClockBringsNeitherABurstNorAPause(long jumpNs) {
    TickSchedule schedule = new TickSchedule(100, nowNs);
    ticksIn(SECOND, schedule, 1, 0);
    nowNs += jumpNs;
    schedule.onWake(nowNs);
    assertThat(ticksIn(SECOND, schedule, 1, 0)).isEqualTo(100);
  }

  @Test
  void theTimeOfSlowTicksIsNotMadeUp() {
    TickSchedule schedule = new TickSchedule(100, nowNs);
    ticksIn(SECOND, schedule, WINDOWS_TIMER_NS, 0);
    assertThat(ticksIn(SECOND, schedule, 1, 50 * MILLISECOND)).isEqualTo(20);
    assertThat(ticksIn(SECOND, schedule, 1, 0)).isEqualTo(100);
  }

  @Test
  void aRateBeyondTheClocksResolutionNeverWaits() {
    assertThat(ticksIn(1000, new TickSchedule(Integer.MAX_VALUE, 0), 1, 1)).isEqualTo(1000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, Integer.MIN_VALUE})
  void aRateMustBePositive(int hertz) {
    assertThatThrownBy(() -> new TickSchedule(hertz, 0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("tick rate");
  }

  /** Runs as a game's loop does, on a timer that wakes only at its beats. */
  private int ticksIn(long durationNs, TickSchedule schedule, long timerNs, long workNs) {
    int ticks = 0;
    for (long endNs = nowNs + durationNs; nowNs < endNs; ) {
      long waitNs = schedule.waitNs(nowNs);
      if (waitNs > 0) {
        nowNs += waitNs + Math.floorMod(-(nowNs + waitNs), timerNs);
        schedule.onWake(nowNs);
      } else {
        schedule.onTick(nowNs);
        nowNs += workNs;
        ticks++;
      }
    }
    return ticks;
  }
}
