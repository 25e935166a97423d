package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ticks that are very slow, processes that stand still, and timers that are coarse. */
class PausesTest {
  /** Ticks each end at its own period, in steps of 50 ms. */
  private static void play(
      SimulatedGame game,
      NetClient client,
      int serverMillis,
      int clientMillis,
      int seconds,
      Runnable afterServerTick) {
    for (int millis = 0; millis < seconds * 1000; millis += 50) {
      if (millis % serverMillis == 0) {
        game.server().tick();
        afterServerTick.run();
      }
      if (millis % clientMillis == 0) {
        client.tick();
      }
      game.network().advance(Duration.ofMillis(50));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1500, 1500",
    "2000, 2000",
    "600, 600",
    "2000, 50",
    "50, 2000",
    "1500, 2000",
    "6000, 6000"
  })
  void slowTicksCarryEveryCallAndLoseNoPacket(int serverMillis, int clientMillis) {
    try (SimulatedGame game = Herald.game(Limits.builder())) {
      NetClient client = Herald.connect(game, Limits.builder());
      play(game, client, serverMillis, clientMillis, 60, () -> {});
      Chatter chatter = game.server().world().spawn(Chatter.class, game.playerOf(client));
      play(game, client, serverMillis, clientMillis, 18, () -> {});
      Chatter copy = game.copyOf(chatter, client);
      int[] made = {0};

      play(
          game,
          client,
          serverMillis,
          clientMillis,
          40 * 6,
          () -> {
            if (made[0] < 40) {
              chatter.clientSay(made[0]);
              chatter.clientDownload(new byte[5000]);
              copy.serverSay(made[0]++);
            }
          });
      play(game, client, serverMillis, clientMillis, 60, () -> {});

      assertThat(copy.heard).isEqualTo(Chatter.upTo(40));
      assertThat(chatter.heard).isEqualTo(Chatter.upTo(40));
      assertThat(client.stats().bytesReceived())
          .as("with what was sent again")
          .isLessThan(2 * 40 * 5000);
    }
  }

  @Test
  void aClientThatTicksSlowlyStillGivesUpOnAServerThatIsNotThere() {
    try (SimulatedGame game = Herald.game(Limits.builder())) {
      game.network().setFaults(LinkFaults.NONE.withLoss(1));
      NetClient client = Herald.connect(game, Limits.builder());

      play(game, client, 1500, 1500, 20, () -> {});

      assertThat(client.disconnectReason())
          .hasToString("TIMEOUT: there was no answer from 10.0.0.1:7777");
    }
  }

  @Test
  void aTimeoutShorterThanThePeersPingsHolds() {
    try (SimulatedGame game = Herald.game(Limits.builder().timeout(Duration.ofMillis(80)))) {
      game.network().clearFaults();
      NetClient client = Herald.join(game);

      game.run(Duration.ofSeconds(10));

      assertThat(client.disconnectReason()).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oneSettingBridgesABreakpointAndAnotherCapsTheTickAfterIt(boolean ofServer) {
    Limits.Builder debugging =
        Limits.builder().pauseTolerance(Duration.ofMinutes(10)).longestTick(Duration.ofMillis(100));
    try (SimulatedGame game = Herald.game(debugging)) {
      NetClient client = Herald.join(game, debugging);
      Herald herald = game.server().world().spawn(Herald.class, game.playerOf(client));
      game.run(Duration.ofSeconds(1));
      NetEndpoint paused = ofServer ? game.server() : client;
      List<String> timers = new ArrayList<>();
      Actor here = ofServer ? herald : game.copyOf(herald, client);
      here.after(0.09, () -> timers.add("near"));
      here.after(0.11, () -> timers.add("far"));
      CompletableFuture<Integer> answer = herald.ask(new byte[7]);

      game.setStalled(paused, true);
      game.transportOf(paused).setPaused(true);
      game.run(Duration.ofMinutes(5));
      game.setStalled(paused, false);
      game.transportOf(paused).setPaused(false);
      game.step();
      assertThat(timers).containsExactly("near");
      game.run(Duration.ofSeconds(2));

      assertThat(answer).isCompletedWithValue(7);
      assertThat(client.disconnectReason()).isNull();
    }
  }

  @Test
  void withoutACapATickIsAsLongAsTheGapBeforeIt() {
    try (SimulatedGame game = Herald.game(Limits.builder())) {
      game.step();
      Herald herald = game.server().world().spawn(Herald.class);
      herald.after(60, herald::destroy);

      game.network().advance(Duration.ofSeconds(61));
      game.step();

      assertThat(herald.isDestroyed()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 60, 120, 240})
  void runKeepsItsRateOnACoarseTimer(int hertz) {
    long beatNs = 15_625_000;
    SimulatedNetwork network = new SimulatedNetwork(1);
    Transport coarse =
        new Relay(network.bind(7777)) {
          @Override
          public void idle(long nanos) {
            long wakeNs = (nanoTime() + nanos + beatNs - 1) / beatNs * beatNs;
            super.idle(wakeNs - nanoTime());
          }
        };
    NetServer server = NetServer.builder(Schema.of()).plaintext().listen(coarse);

    server.run(
        hertz,
        () -> {
          if (server.world().serverTime() >= 10) {
            server.close();
          }
        });

    assertThat(server.stats().ticks()).isBetween(10L * hertz - 4, 10L * hertz + 2);
  }
}
