package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Runs {@code -Dseeds=N} seeds from {@code -Dseed=S} on. A failure names its seed. */
class RefereeTest {
  @Test
  void everyFrameShowsWhatHappenedAndWhatIsShownCanBeHit() {
    long first = Long.getLong("seed", 1);
    long count = Long.getLong("seeds", System.getProperty("seed") == null ? 100 : 1);
    Referee.Tally tally = new Referee.Tally(0, 0, 0);
    for (long seed = first; seed < first + count; seed++) {
      try {
        tally = tally.plus(new Referee(seed).run());
      } catch (Throwable e) {
        throw new AssertionError("Seed " + seed + " failed; repeat it with -Dseed=" + seed, e);
      }
    }
    System.out.println("referee: " + tally);
    assertThat(Math.min(tally.speeds(), tally.shots())).isGreaterThanOrEqualTo(500 * (count - 1));
  }
}
