package dev.ghostline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RideScenarioTest {
  @Test
  void oneSeedMeetsTheTargetsThatDoNotDependOnTheMachine() {
    Map<String, Number> figures = RideScenario.play(1);

    Map<String, Integer> most =
        Map.of(
            "seat_error_mm",
            5,
            "crate_corrections",
            10,
            "crate_overlap_mm",
            100,
            "shared_jump_mm",
            100);
    assertThat(figures)
        .hasSize(9)
        .allSatisfy(
            (key, value) ->
                assertThat(value.doubleValue())
                    .as(key)
                    .isLessThanOrEqualTo(most.getOrDefault(key, 0)));
  }
}
