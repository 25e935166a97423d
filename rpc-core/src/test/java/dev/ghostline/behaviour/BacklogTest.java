package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reliable data at the far ends of the limits on a backlog. */
class BacklogTest {
  private static final int MILLION = 1_000_000;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLargeMulticastReachesAHundredPlayers(boolean behindItsSpawn) {
    try (SimulatedGame game = Herald.game(Limits.builder())) {
      List<NetClient> clients =
          Stream.generate(() -> Herald.connect(game, Limits.builder())).limit(100).toList();
      clients.forEach(game::awaitJoin);
      Herald herald = game.server().world().spawn(Herald.class);
      game.run(Duration.ofSeconds(behindItsSpawn ? 0 : 1));

      herald.proclaim(new byte[MILLION]);
      game.run(Duration.ofSeconds(5));

      assertThat(game.server().players()).hasSize(100);
      assertThat(clients)
          .allSatisfy(
              client -> assertThat(game.copyOf(herald, client).sizes).containsExactly(MILLION));
    }
  }

  @Test
  void aSharedBodyIsFreedWhetherItsRecipientsAcknowledgeOrLeave() {
    try (SimulatedGame game = Herald.game(Limits.builder().serverBacklogBytes(150_000))) {
      NetClient stayer = Herald.join(game);
      Herald herald = game.server().world().spawn(Herald.class);
      for (int round = 1; round <= 5; round++) {
        NetClient leaver = Herald.join(game);
        herald.proclaim(new byte[100_000]);
        game.step();
        leaver.close();
        game.run(Duration.ofSeconds(3));

        assertThat(game.copyOf(herald, stayer).sizes).hasSize(round);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void hundredsOfMegabytesInOneTickArrive(boolean behindTheirSpawn) {
    try (SimulatedGame game =
        Herald.game(Limits.builder().backlogBytes(1 << 30).bytesPerSecond(50 * MILLION))) {
      NetClient client = Herald.join(game);
      Herald herald = game.server().world().spawn(Herald.class);
      game.run(Duration.ofSeconds(behindTheirSpawn ? 0 : 1));

      for (int i = 0; i < 320; i++) {
        herald.proclaim(new byte[MILLION + i]);
      }
      game.run(Duration.ofSeconds(1));
      Herald copy = game.copyOf(herald, client);
      game.runUntil(() -> copy.sizes.size() == 320, Duration.ofMinutes(2));

      assertThat(copy.sizes).isEqualTo(herald.sizes);
    }
  }

  @Test
  void aRaisedMessageLimitWorksWithTheOtherLimitsAtTheirDefaults() {
    Limits.Builder large =
        Limits.builder().serverMessageBytes(12 * MILLION).bytesPerSecond(50 * MILLION);
    try (SimulatedGame game = Herald.game(large)) {
      NetClient client = Herald.join(game, large);
      Herald herald = game.server().world().spawn(Herald.class, game.playerOf(client));

      CompletableFuture<Integer> size = herald.ask(new byte[11 * MILLION]);
      game.runUntil(size::isDone);

      assertThat(size).isCompletedWithValue(11 * MILLION);
    }
  }

  @Test
  void aCallThatNoBacklogCouldHoldThrowsAndEndsNothing() {
    try (SimulatedGame game = Herald.game(Limits.builder().backlogBytes(50_000))) {
      NetClient client = Herald.join(game);
      Herald herald = game.server().world().spawn(Herald.class);

      assertThatThrownBy(() -> herald.proclaim(new byte[60_000]))
          .hasMessageContaining("over the limit of 49872");
      herald.proclaim(new byte[49_000]);
      game.run(Duration.ofSeconds(3));

      assertThat(game.copyOf(herald, client).sizes).containsExactly(49_000);
    }
  }

  @Test
  void aJoinNeverOverflowsASmallBacklog() {
    try (SimulatedGame game = Herald.game(Limits.builder().backlogBytes(2000))) {
      for (int i = 0; i < 100; i++) {
        game.server().world().spawn(Herald.class).bulk = new byte[i * 15];
      }
      NetClient client = Herald.join(game);

      game.runUntil(() -> client.isClosed() || client.world().actors(Herald.class).size() == 100);

      assertThat(client.disconnectReason()).isNull();
    }
  }
}
