package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BigJoinTest {
  @NetClass
  static class Prop extends Actor {
    @Replicated
    @Quantized(min = -4096, max = 4096, precision = 0.01)
    float x;

    @Replicated
    @Quantized(min = -4096, max = 4096, precision = 0.01)
    float y;

    @Replicated int kind;
  }

  @NetClass
  abstract static class Pinger extends Actor {
    final List<Double> roundTrips = new ArrayList<>();

    @Client(reliable = true)
    abstract void clientPing(double sentAt);

    void clientPing_Implementation(double sentAt) {
      serverPong(sentAt);
    }

    @Server(reliable = true, withValidation = false)
    abstract void serverPong(double sentAt);

    void serverPong_Implementation(double sentAt) {
      roundTrips.add(world().serverTime() - sentAt);
    }
  }

  /** What the players who were already there saw, in seconds, and how long the join took. */
  private record Experience(List<Double> ages, List<Double> roundTrips, double joinSeconds) {}

  @Test
  void aClientJoinsTenThousandActorsAtFivePercentLossAndTheOthersNoticeNothing() {
    Experience quiet = play(false);
    Experience joined = play(true);
    for (Experience each : List.of(quiet, joined)) {
      System.out.printf(
          "join %.2f s: update age p50 %.0f p99 %.0f ms, call round trip p50 %.0f p99 %.0f ms%n",
          each.joinSeconds,
          1e3 * quantile(each.ages, 50),
          1e3 * quantile(each.ages, 99),
          1e3 * quantile(each.roundTrips, 50),
          1e3 * quantile(each.roundTrips, 99));
    }
    assertThat(joined.joinSeconds).isBetween(0.1, 5.0);
    // One tick of tolerance, since the two games lose different packets.
    for (int percent : new int[] {50, 99}) {
      assertThat(quantile(joined.ages, percent)).isLessThan(quantile(quiet.ages, percent) + 0.017);
      assertThat(quantile(joined.roundTrips, percent))
          .isLessThan(quantile(quiet.roundTrips, percent) + 0.017);
    }
  }

  private static Experience play(boolean withJoin) {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Prop.class, Pinger.class))) {
      World world = game.server().world();
      SplittableRandom random = new SplittableRandom(1);
      LinkFaults line = LinkFaults.NONE.withDelay(Duration.ofMillis(45));
      game.network().setFaults(line);
      List<Prop> props =
          Stream.generate(
                  () ->
                      world.spawn(
                          Prop.class,
                          null,
                          it -> {
                            it.x = (float) random.nextDouble(-4000, 4000);
                            it.y = (float) random.nextDouble(-4000, 4000);
                            it.kind = random.nextInt(1000);
                          }))
              .limit(10_000)
              .toList();
      List<Prop> movers = props.subList(0, 500);
      List<NetClient> others = List.of(game.join(), game.join(), game.join());
      List<Pinger> pingers =
          others.stream().map(client -> world.spawn(Pinger.class, game.playerOf(client))).toList();
      game.runUntil(
          () ->
              others.stream()
                  .allMatch(client -> client.world().actors(Prop.class).size() == props.size()));

      List<Double> ages = new ArrayList<>();
      NetClient joiner = null;
      int[] arrived = {0};
      double joinSeconds = 0;
      for (int tick = -60; tick < 300; tick++) {
        if (tick == 0 && withJoin) {
          joiner = game.connect();
          joiner.world().onSpawn(Prop.class, prop -> arrived[0]++);
          game.network()
              .setFaults(
                  game.transportOf(joiner), game.transportOf(game.server()), line.withLoss(0.05));
          game.network()
              .setFaults(
                  game.transportOf(game.server()), game.transportOf(joiner), line.withLoss(0.05));
        }
        movers.forEach(mover -> mover.x += 0.1f);
        if (tick >= 0) {
          pingers.forEach(pinger -> pinger.clientPing(world.serverTime()));
        }
        game.step();
        for (int i = 0; i < 60 && tick >= 0; i++) {
          ages.add(
              world.serverTime() - game.copyOf(movers.get(i * 8), others.get(i % 3)).updateTime());
        }
        if (joinSeconds == 0 && arrived[0] == props.size()) {
          joinSeconds = tick / 60.0;
        }
      }
      game.run(Duration.ofSeconds(1));
      for (int i = 0; i < props.size() && withJoin; i++) {
        assertThat(game.copyOf(props.get(i), joiner).x).isCloseTo(props.get(i).x, within(0.006f));
      }
      return new Experience(
          ages,
          pingers.stream().flatMap(pinger -> pinger.roundTrips.stream()).toList(),
          joinSeconds);
    }
  }

  private static double quantile(List<Double> values, int percent) {
    return values.stream().sorted().toList().get(values.size() * percent / 100);
  }
}
