package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code -Dseeds=N} seeds from {@code -Dseed=S} on. A failure names its seed. */
class RefereeTest {
  private static final long FIRST = Long.getLong("seed", 1);

  /** Returns how many it played. */
  private static long play(long usualCount, LongConsumer game) {
    long count = Long.getLong("seeds", System.getProperty("seed") == null ? usualCount : 1);
    for (long seed = FIRST; seed < FIRST + count; seed++) {
      try {
        game.accept(seed);
      } catch (Throwable e) {
        throw new AssertionError("Seed " + seed + " failed; repeat it with -Dseed=" + seed, e);
      }
    }
    return count;
  }

  @Test
  void everyFrameShowsWhatHappenedAndWhatIsShownCanBeHit() {
    Referee.Tally[] tally = {new Referee.Tally(0, 0, 0)};
    long count = play(100, seed -> tally[0] = tally[0].plus(new Referee(seed).run()));
    System.out.println("referee: " + tally[0]);
    assertThat(Math.min(tally[0].speeds(), tally[0].shots()))
        .isGreaterThanOrEqualTo(500 * (count - 1));
  }

  /** In each, physics turns out a little slower than the pace that was sent. */
  @ParameterizedTest
  @ValueSource(longs = {1316, 1463, 2571, 3711})
  void aSlightlySlowerPaceIsSentAtOnce(long seed) {
    assertThat(new Referee(seed).run().shots()).isPositive();
  }

  /** Each once found a rare fault, on rates that the focused tests lack. */
  @ParameterizedTest
  @ValueSource(longs = {184, 364, 2026, 2654, 4952, 9022, 9480, 14009})
  void rareMeetingsOfRatesAndTimes(long seed) {
    assertThat(new Referee(seed).run().frames()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(longs = {178, 1501, 1646})
  void aSailorLeavesASeatWhileThrowingOrBeingPredicted(long seed) {
    assertThat(new RideReferee(seed).run()).isPositive();
  }

  @Test
  void whatRidesIsPushedOrIsThrownIsShownOnceAndWhereItBelongs() {
    play(40, seed -> assertThat(new RideReferee(seed).run()).isGreaterThan(500));
  }
}
