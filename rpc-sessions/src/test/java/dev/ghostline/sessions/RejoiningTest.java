package dev.ghostline.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A player whose game has crashed comes back over the LAN, with the token that it saved. */
@Timeout(30)
class RejoiningTest {
  private static final Schema SCHEMA = Schema.of();

  enum Match {
    FULL,
    LOCKED,
    UNLISTED
  }

  private final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(1), SCHEMA, server -> server.rejoinGrace(Duration.ofMinutes(5)));
  private final LanStore lan = new LanStore();
  private final Sessions host = Sessions.builder(SCHEMA).provider(lan.newHost()).build();

  @AfterEach
  void close() {
    host.close();
    game.close();
  }

  private NetClient rejoin(Session session, byte[] token) throws InterruptedException {
    try (Sessions player = Sessions.builder(SCHEMA).provider(lan.newPlayer()).build()) {
      return game.add(
          player.await(
              player.join(session, NetClient.builder(SCHEMA).rejoin(token), game.network()::open)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void theTokenGetsTheKeptSlotAndAMadeUpOneGetsNothing(Match match) throws InterruptedException {
    SessionSettings settings =
        SessionSettings.of("duel", match == Match.FULL ? 1 : 8).withJoinInProgress(false);
    Session session = host.await(host.create(game.server(), settings));
    NetClient crashed = game.join();
    PlayerController kept = game.playerOf(crashed);
    game.transportOf(crashed).crash();
    game.runUntil(() -> !kept.isConnected(), Duration.ofMinutes(1));
    if (match == Match.LOCKED) {
      host.await(host.start());
    } else if (match == Match.UNLISTED) {
      host.await(host.destroy());
    }

    NetClient stranger = rejoin(session, new byte[crashed.rejoinToken().length]);
    game.runUntil(stranger::isClosed);
    assertThat(stranger.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.REFUSED);
    assertThat(kept.isConnected()).isFalse();

    assertThat(game.playerOf(game.awaitJoin(rejoin(session, crashed.rejoinToken()))))
        .isSameAs(kept);
    assertThat(game.server().players()).containsExactly(kept);
  }
}
