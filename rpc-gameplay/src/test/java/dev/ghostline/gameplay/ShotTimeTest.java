package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShotTimeTest {
  private final SimulatedGame game = Lines.game(1, Lines.roundTrip(40), Schema.of());
  private final World world = game.server().world();
  private final Rewind rewind = world.spawnLocal(Rewind.class);
  private final PlayerController player = game.playerOf(Lines.join(game, Schema.of()));

  @AfterEach
  void close() {
    game.close();
  }

  /** How far the server rewinds, a second after the last shot, for a claim this old. */
  private double granted(double claimedAge) {
    run(game, 1);
    return world.serverTime() - rewind.shotTime(player, world.serverTime() - claimedAge);
  }

  @Test
  void aClaimIsBoundedByTheMinimumRoundTripTheBufferAnd100Ms() {
    assertThat(granted(0.12)).isCloseTo(0.12, within(1e-9));
    assertThat(granted(5)).isCloseTo(0.04 + 0.15 + 0.1, within(0.002));
    assertThat(granted(-5)).isZero();
    assertThat(granted(Double.NaN)).isZero();

    rewind.setMaxViewBuffer(1);
    assertThat(granted(5)).isCloseTo(0.4, within(1e-9));
    rewind.setMaxRewind(0.2);
    assertThat(granted(5)).isCloseTo(0.2, within(1e-9));
  }

  @Test
  void delayingSomePacketsBuysNothing() {
    rewind.setMaxRewind(1);
    game.network().setFaults(Lines.roundTrip(140).withJitter(Duration.ofMillis(60)));
    run(game, 30);

    assertThat(granted(5)).isCloseTo(player.minRoundTrip() + 0.25, within(1e-9)).isLessThan(0.35);
    assertThat(player.roundTrip()).isGreaterThan(player.minRoundTrip() + 0.03);
  }

  @Test
  void shotTimesNeverDecrease() {
    run(game, 1);
    double first = rewind.shotTime(player, world.serverTime() - 0.05);

    assertThat(rewind.shotTime(player, first - 0.1)).isEqualTo(first);
  }

  @Test
  void anActorWithNoPlayerShootsInThePresent() {
    assertThat(rewind.shotTime(rewind, 0)).isEqualTo(world.serverTime());
  }

  @Test
  void aHighPingTurnsRewindOffUntilItRecovers() {
    List<Boolean> events = new ArrayList<>();
    rewind.onHighPing((who, high) -> events.add(who == player ? high : null));
    rewind.track(player, Skeleton.builder().box("all", 1, 1, 1).build(), pose -> {});

    game.network().setFaults(Lines.roundTrip(300));
    game.runUntil(() -> !events.isEmpty());
    assertThat(rewind.hasHighPing(player)).isTrue();
    assertThat(granted(0.2)).isZero();

    game.network().setFaults(Lines.roundTrip(240));
    run(game, 10);
    assertThat(events).as("just under the threshold is no recovery").containsExactly(true);
    game.network().setFaults(Lines.roundTrip(100));
    run(game, 10);
    assertThat(events).containsExactly(true, false);
    assertThat(granted(0.2)).isCloseTo(0.2, within(1e-9));
  }

  @Test
  void delayingEveryPacketBuysNothingForTenSeconds() {
    run(game, 5);
    game.network().setFaults(Lines.roundTrip(140));

    for (int second = 1; second < 10; second++) {
      assertThat(granted(5)).as("after %d s", second).isCloseTo(0.29, within(0.002));
      assertThat(player.connectionStats().minRoundTrip()).isLessThan(Duration.ofMillis(42));
    }
    run(game, 12);
    assertThat(granted(5)).as("a line that stays slow is believed").isCloseTo(0.39, within(0.002));
  }
}
