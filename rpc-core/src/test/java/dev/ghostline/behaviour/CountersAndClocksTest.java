package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wrap-around bugs hide in what is idle. */
class CountersAndClocksTest {
  @Test
  void aCallAndAChangeArriveAtOnceAfterSeventyThousandPacketsWithoutAny() {
    try (SimulatedGame game = Chatter.game(NetServer.Builder::plaintext)) {
      NetClient client =
          game.awaitJoin(game.connect(Chatter.client().plaintext(), game.network().open()));
      Chatter chatter = Chatter.spawnFor(game, client);
      Chatter copy = game.copyOf(chatter, client);
      for (int i = 0; i < 70_000; i++) {
        chatter.clientWhisper(new byte[0]);
        copy.serverWhisper(new byte[0]);
        game.step();
      }
      chatter.value = 1;
      game.step();
      assertThat(copy.value).isEqualTo(1);

      chatter.clientSay(2);
      copy.serverSay(3);
      game.step();
      game.step();
      assertThat(copy.heard).containsExactly(2);
      assertThat(chatter.heard).containsExactly(3);
      assertThat(client.stats().datagramsReceived()).isGreaterThan(70_000);
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {-3_000_000_000L, Long.MIN_VALUE, Long.MAX_VALUE - 3_000_000_000L})
  void theClockMayStartAnywhere(long start) {
    SimulatedNetwork network = new SimulatedNetwork(1, start);
    try (SimulatedGame game = new SimulatedGame(network, Schema.of(Chatter.class), server -> {})) {
      NetClient client = game.join();
      Chatter chatter = Chatter.spawnFor(game, client);
      chatter.after(5, () -> chatter.clientSay(1));

      assertThat(game.runUntil(() -> !game.copyOf(chatter, client).heard.isEmpty()))
          .isBetween(Duration.ofMillis(4950), Duration.ofMillis(5100));
      game.transportOf(client).crash();
      assertThat(game.runUntil(() -> game.server().players().isEmpty()))
          .isBetween(Duration.ofMillis(9800), Duration.ofMillis(10_200));
    }
  }

  @Test
  void statsShowTheLine() {
    try (SimulatedGame game = Chatter.game(server -> {})) {
      game.network()
          .setFaults(
              LinkFaults.NONE
                  .withDelay(Duration.ofMillis(50))
                  .withJitter(Duration.ofMillis(5))
                  .withLoss(0.1));
      NetClient client = game.join();
      Chatter chatter = Chatter.spawnFor(game, client);
      for (int i = 0; i < 900; i++) {
        chatter.clientSay(i);
        game.copyOf(chatter, client).serverSay(i);
        game.step();
      }

      for (ConnectionStats stats :
          List.of(client.connectionStats(), game.playerOf(client).connectionStats())) {
        assertThat(stats.roundTrip().toMillis()).isBetween(95L, 105L);
        assertThat(stats.minRoundTrip().toMillis()).isBetween(90L, 95L);
        assertThat(stats.jitter().toMillis()).isBetween(2L, 8L);
        assertThat(stats.loss()).isBetween(0.05, 0.16);
        assertThat(stats.backlogBytes()).isBetween(1L, 200L);
      }
      game.runUntil(() -> client.connectionStats().backlogBytes() == 0);
    }
  }
}
