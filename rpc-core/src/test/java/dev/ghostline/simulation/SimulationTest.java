package dev.ghostline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.simulation.sizes.Sizes;
import dev.ghostline.simulation.stress.Stress;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code -Dseeds=N} seeds from {@code -Dseed=S} on. A failure names its seed. */
class SimulationTest {
  private final PrintStream log = System.err;

  /** Every run drops calls and players on purpose, and says so. */
  @BeforeEach
  void silenceTheLog() {
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
  }

  @AfterEach
  void restoreTheLog() {
    System.setErr(log);
  }

  @Test
  void stateOrderAndSecrecyHoldUnderRandomPlayAndFaults() {
    forEachSeed(seed -> new Simulation(seed).run());
  }

  @Test
  void theyHoldAmongClientsOfOlderBuildsAndWithOrWithoutMods() {
    forEachSeed(50, seed -> Simulation.mixingBuilds(seed).run());
  }

  @Test
  void noPlayerHarmsAnotherAndNoCallVanishesWhereLimitsMeet() {
    forEachSeed(seed -> new Stress(seed).run());
  }

  /** A short timeout asks for more pings than a cap of 1,024 bytes a second has room for. */
  @ParameterizedTest
  @ValueSource(longs = {3172, 5708})
  void pingsDoNotStarveTheData(long seed) {
    new Stress(seed).run();
  }

  @Test
  void nothingStarvesAndThePastCostsNothingAtAnySize() {
    forEachSeed(seed -> new Sizes(seed).run());
  }

  private static void forEachSeed(LongConsumer run) {
    forEachSeed(200, run);
  }

  private static void forEachSeed(int usualCount, LongConsumer run) {

    long first = Long.getLong("seed", 1);
    long count = Long.getLong("seeds", System.getProperty("seed") == null ? usualCount : 1);
    for (long seed = first; seed < first + count; seed++) {
      try {
        run.accept(seed);
      } catch (Throwable e) {
        throw new AssertionError("Seed " + seed + " failed; repeat it with -Dseed=" + seed, e);
      }
    }
  }

  @Test
  void aSeedAlwaysPlaysTheSameGame() {
    for (long seed = 1; seed <= 5; seed++) {
      assertThat(new Simulation(seed).run()).isEqualTo(new Simulation(seed).run());
      assertThat(new Stress(seed).run()).isEqualTo(new Stress(seed).run());
    }
  }
}
