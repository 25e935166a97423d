package dev.ghostline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RewindScenarioTest {
  @Test
  void shotsHitWhatTheShooterSawAndNothingElse() {
    RewindScenario duel = new RewindScenario(RewindScenario.USUAL_ACCELERATION);

    duel.play(1);

    assertThat(duel.confirmed).isGreaterThanOrEqualTo(990);
    assertThat(duel.confirmedWithoutRewind).isLessThan(500);
    assertThat(duel.falseHits).isZero();
  }

  @Test
  void mostShotsHitThroughHitchesOutagesAndALongerRoute() {
    RewindScenario duel = new RewindScenario(RewindScenario.USUAL_ACCELERATION, true);

    duel.play(1);

    assertThat(duel.confirmed).isGreaterThanOrEqualTo(950);
  }
}
