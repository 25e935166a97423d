package dev.ghostline.gameplay.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TrigTest {
  @Test
  void itIsAsCloseAsItSays() {
    SplittableRandom random = new SplittableRandom(1);
    double worst = 0;
    for (int i = 0; i < 100_000; i++) {
      double x =
          i < 100 ? (i - 50) * Math.PI / 4 : random.nextDouble(-1, 1) * Math.pow(10, i % 12 - 3);
      double y = i % 50 == 1 ? 0 : random.nextDouble(-10, 10);
      worst = Math.max(worst, Math.abs(Trig.sin(x) - StrictMath.sin(x)));
      worst = Math.max(worst, Math.abs(Trig.cos(x) - StrictMath.cos(x)));
      worst = Math.max(worst, Math.abs(Trig.atan2(y, x) - StrictMath.atan2(y, x)));
    }
    assertThat(worst).isLessThan(2e-15);
  }

  @Test
  void itsEdgesAreDefined() {
    assertThat(List.of(Trig.sin(0), Trig.cos(0), Trig.atan2(0, 0))).containsExactly(0.0, 1.0, 0.0);
    assertThat(List.of(Trig.sin(2e8), Trig.cos(Double.NaN), Trig.atan2(Double.NaN, 1)))
        .allMatch(each -> each.isNaN());
  }
}
