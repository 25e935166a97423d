package dev.ghostline.browser.internal.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PolyfillsTest {
  @Test
  void eachMethodGivesWhatTheJdksDoes() {
    SplittableRandom random = new SplittableRandom(1);
    double[] edges = {
      -0.0,
      0.49999999999999994,
      -0.5,
      0x1p52 - 0.5,
      0x1p52 + 1,
      1e300,
      Double.NaN,
      Double.NEGATIVE_INFINITY
    };
    for (int i = 0; i < 5000; i++) {
      double x = i < edges.length ? edges[i] : random.nextInt(-99, 99) / (i % 2 == 0 ? 2.0 : 7.0);
      assertThat(
              List.of(
                  Polyfills.round(x),
                  Polyfills.round((float) x),
                  Polyfills.rint(x),
                  Polyfills.toRadians(x),
                  Polyfills.toDegrees(x)))
          .isEqualTo(
              List.of(
                  Math.round(x),
                  Math.round((float) x),
                  Math.rint(x),
                  Math.toRadians(x),
                  Math.toDegrees(x)));

      UUID id = new UUID(random.nextLong() >> i, random.nextLong());
      assertThat(
              Polyfills.textOfUuid(
                  Polyfills.getMostSignificantBits(id), Polyfills.getLeastSignificantBits(id)))
          .isEqualTo(id.toString());
      assertThat(Polyfills.fromString(id.toString().toUpperCase(Locale.ROOT))).isEqualTo(id);
    }
  }

  @Test
  void aSeedGivesTheJdksNumbers() {
    Random real = new Random(1);
    Random own = new Random(1);
    SplittableRandom bounds = new SplittableRandom(1);
    for (int i = 0; i < 5000; i++) {
      int bound = i % 3 == 0 ? 1 << (i % 31) : 1 + (bounds.nextInt(Integer.MAX_VALUE) >> (i % 31));
      int origin = i % 2 == 0 ? -bound : bounds.nextInt(Integer.MIN_VALUE, bound);
      assertThat(Polyfills.nextInt(own, bound)).isEqualTo(real.nextInt(bound));
      assertThat(Polyfills.nextInt(own, origin, bound)).isEqualTo(real.nextInt(origin, bound));
    }
  }
}
