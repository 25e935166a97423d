package dev.ghostline.examples.blaster.hosting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.rules.BlasterMode;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class BotMatchTest {
  private static final LinkFaults BAD_LINE =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(75))
          .withJitter(Duration.ofMillis(10))
          .withLoss(0.05);

  @Test
  void everyWeaponScoresAndEveryClientEndsInStep() {
    try (BotMatch match =
        new BotMatch(Venue.simulated(BAD_LINE, 1), BlasterServer.builder(), 12, 90, 1)) {
      match.awaitStart();
      BlasterMode mode = match.mode();
      // The match ends a little after every weapon has scored, or else when its time is up.
      while (mode.game().timeLeft() > 5
          && Arrays.stream(WeaponKind.values()).anyMatch(weapon -> mode.tally.kills(weapon) == 0)) {
        match.step();
      }
      mode.setTimeLeft(5);

      Report report = match.play();

      for (WeaponKind weapon : WeaponKind.values()) {
        assertThat(match.mode().tally.kills(weapon)).as("kills with %s", weapon).isPositive();
      }
      assertThat(report.disconnects()).isZero();
      assertThat(report.desyncs()).isEmpty();
      assertThat(report.keptUp()).isTrue();
      assertThat(report.kbitPerClient()).isLessThan(64);
      assertThat(report.hitsConfirmed()).isGreaterThan(report.hitsClaimed() * 3 / 4);
    }
  }

  @Test
  void aMatchThatRanAtHalfItsRateSaysSo() {
    Venue venue = Venue.simulated(LinkFaults.NONE, 1);
    Venue overloaded =
        new Venue() {
          @Override
          public Transport bind() {
            return venue.bind();
          }

          @Override
          public Transport open() {
            return venue.open();
          }

          @Override
          public void awaitStep() {
            venue.awaitStep();
            venue.awaitStep();
          }
        };
    try (BotMatch match = new BotMatch(overloaded, BlasterServer.builder(), 1, 1, 1)) {
      Report report = match.play();

      assertThat(report.ticksPerSecond()).isBetween(14.9, 15.1);
      assertThat(report.keptUp()).isFalse();
    }
  }
}
