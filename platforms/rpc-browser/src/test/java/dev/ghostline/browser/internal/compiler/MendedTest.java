package dev.ghostline.browser.internal.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MendedTest {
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
                  Mended.round(x),
                  Mended.round((float) x),
                  Mended.rint(x),
                  Mended.toRadians(x),
                  Mended.toDegrees(x)))
          .isEqualTo(
              List.of(
                  Math.round(x),
                  Math.round((float) x),
                  Math.rint(x),
                  Math.toRadians(x),
                  Math.toDegrees(x)));

      UUID id = new UUID(random.nextLong() >> i, random.nextLong());
      assertThat(
              Mended.textOfUuid(
                  Mended.getMostSignificantBits(id), Mended.getLeastSignificantBits(id)))
          .isEqualTo(id.toString());
    }
  }
}
