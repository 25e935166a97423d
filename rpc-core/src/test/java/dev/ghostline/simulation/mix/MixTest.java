package dev.ghostline.simulation.mix;

import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Run more with {@code -Dmix.seeds=1000}, or others with {@code -Dmix.first=1000}. */
class MixTest {
  static LongStream seeds() {
    long first = Long.getLong("mix.first", 0);
    return LongStream.range(first, first + Long.getLong("mix.seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyCopyIsAlwaysAStateThatTheServerHad(long seed) {
    try (Mix mix = new Mix(seed)) {
      mix.play();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("Seed " + seed + ": " + e, e);
    }
  }
}
