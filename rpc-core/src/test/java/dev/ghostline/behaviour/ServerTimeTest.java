package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerTimeTest extends StateFixture {
  private static final LinkFaults LINE =
      LinkFaults.NONE.withDelay(Duration.ofMillis(50)).withJitter(Duration.ofMillis(20));

  @ParameterizedTest
  @ValueSource(doubles = {1.01, 0.99})
  void aClientFollowsTheServerThroughJitterAndDrift(double clockRate) {
    List<Double> early = new ArrayList<>();
    List<Double> late = new ArrayList<>();
    double worstEarly = 0;
    double worstLate = 0;
    for (long seed = 1; seed <= 20; seed++) {
      restart(seed, builder -> {});
      game.network().setFaults(LINE);
      steps((int) seed * 7);
      NetClient client = connect();
      game.transportOf(client).setClockRate(clockRate);
      game.awaitJoin(client);
      errorsInMillis(client, 2);
      List<Double> fromTwo = errorsInMillis(client, 28);
      List<Double> fromThirty = errorsInMillis(client, 60);
      early.addAll(fromTwo.subList(0, 60));
      late.addAll(fromThirty.subList(0, 60));
      worstEarly = Math.max(worstEarly, p99(fromTwo));
      worstLate = Math.max(worstLate, p99(fromThirty));
    }
    System.out.printf(
        "clock rate %s: p99 error of the worst seed %.2f ms after 2 s, %.2f ms after 30 s; of all"
            + " seeds in the first second of each, %.2f and %.2f ms%n",
        clockRate, worstEarly, worstLate, p99(early), p99(late));
    assertThat(List.of(worstEarly, p99(early))).allMatch(error -> error <= 10);
    assertThat(List.of(worstLate, p99(late))).allMatch(error -> error <= 2);
  }

  @Test
  void itRecoversWhenTheRouteChangesOrAClockJumps() {
    game.network().setFaults(LINE);
    NetClient client = join();
    errorsInMillis(client, 30);
    game.network().setFaults(LINE.withDelay(Duration.ofMillis(150)).withLoss(0.1));
    assertThat(p99(errorsInMillis(client, 70))).isLessThan(10);

    // As after a suspend, in which the clock stood still.
    game.transportOf(client).setClockRate(0.001);
    errorsInMillis(client, 2);
    game.transportOf(client).setClockRate(1);
    errorsInMillis(client, 8);
    assertThat(p99(errorsInMillis(client, 10))).isLessThan(25);

    // The server's clock stands still instead, and the client waits for it.
    game.transportOf(game.server()).setClockRate(0.001);
    errorsInMillis(client, 1);
    game.transportOf(game.server()).setClockRate(1);
    errorsInMillis(client, 8);
    assertThat(p99(errorsInMillis(client, 10))).isLessThan(25);
  }

  /** Also checks that the client's time never runs backward. */
  private List<Double> errorsInMillis(NetClient client, int seconds) {
    List<Double> errors = new ArrayList<>();
    for (int step = 0; step < seconds * 60; step++) {
      double before = client.world().serverTime();
      game.step();
      assertThat(client.world().serverTime()).isGreaterThanOrEqualTo(before);
      errors.add(Math.abs(client.world().serverTime() - world.serverTime()) * 1000);
    }
    return errors;
  }

  private static double p99(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() * 99 / 100);
  }
}
