package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Role;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A player may outlive a connection. */
class RejoinTest {
  private final List<String> events = new ArrayList<>();

  /** A server with one place, where a login is an identity. */
  private SimulatedGame game(int graceSeconds) {
    SimulatedGame game =
        Chatter.game(
            server ->
                server
                    .rejoinGrace(Duration.ofSeconds(graceSeconds))
                    .limits(Limits.builder().players(1).build())
                    .preLogin(
                        login ->
                            CompletableFuture.completedFuture(
                                Admission.admit().withIdentity(login.text()))));
    game.server().onJoin(player -> events.add("join"));
    game.server().onAway((player, reason) -> events.add("away " + reason.kind()));
    game.server().onBack(player -> events.add("back"));
    game.server().onLeave((player, reason) -> events.add("leave " + reason.kind()));
    return game;
  }

  private static NetClient attempt(SimulatedGame game, NetClient.Builder builder) {
    NetClient client = game.connect(builder, game.network().open());
    game.runUntil(() -> client.isConnected() || client.isClosed());
    return client;
  }

  @ParameterizedTest
  @CsvSource({"true, 15, TIMEOUT", "false, 15, TIMEOUT", "true, 1, REPLACED", "false, 1, REPLACED"})
  void thePlayerGetsBackWhatTheyOwned(boolean byToken, int secondsGone, Kind awayFor) {
    try (SimulatedGame game = game(30)) {
      NetClient first = attempt(game, Chatter.client().login("ada"));
      PlayerController player = game.playerOf(first);
      Chatter pawn = Chatter.spawnFor(game, first);
      player.possess(pawn);
      game.transportOf(first).crash();
      game.run(Duration.ofSeconds(secondsGone));
      pawn.value = 5;

      NetClient second =
          attempt(
              game,
              byToken
                  ? Chatter.client().rejoin(first.rejoinToken())
                  : Chatter.client().login("ada"));
      game.runUntil(() -> second.controller().pawn() != null);
      Chatter copy = game.copyOf(pawn, second);
      copy.serverSay(1);
      pawn.clientSay(2);
      game.run(Duration.ofSeconds(40));

      assertThat(game.playerOf(second)).isSameAs(player);
      assertThat(copy.role()).isEqualTo(Role.AUTONOMOUS_PROXY);
      assertThat(copy.value).isEqualTo(5);
      assertThat(pawn.heard).containsExactly(1);
      assertThat(copy.heard).containsExactly(2);
      assertThat(events).containsExactly("join", "away " + awayFor, "back");
    }
  }

  @Test
  void thePlaceIsKeptFromOthersUntilTheGraceEnds() {
    try (SimulatedGame game = game(30)) {
      NetClient first = attempt(game, Chatter.client().login("ada"));
      Chatter owned = Chatter.spawnFor(game, first);
      game.transportOf(first).crash();
      game.run(Duration.ofSeconds(38));
      owned.clientSay(1);

      assertThat(game.server().stats().dropped(DropCause.NO_CONNECTION)).isEqualTo(1);
      assertThat(attempt(game, Chatter.client().login("bob")).disconnectReason().kind())
          .isEqualTo(Kind.SERVER_FULL);
      assertThat(attempt(game, Chatter.client().rejoin(new byte[16])).disconnectReason().kind())
          .isEqualTo(Kind.REFUSED);
      assertThat(owned.isDestroyed()).isFalse();

      game.run(Duration.ofSeconds(3));
      assertThat(events).containsExactly("join", "away TIMEOUT", "leave TIMEOUT");
      assertThat(owned.isDestroyed()).isTrue();
      assertThat(attempt(game, Chatter.client().rejoin(first.rejoinToken())).isClosed()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LEFT", "KICKED", "KICKED while away"})
  void thereIsNoWayBackAfterLeavingOrAKick(String how) {
    try (SimulatedGame game = game(30)) {
      NetClient first = attempt(game, Chatter.client().login("ada"));
      PlayerController player = game.playerOf(first);
      if (how.endsWith("away")) {
        game.transportOf(first).crash();
        game.runUntil(() -> !player.isConnected());
      }
      if (how.equals("LEFT")) {
        first.close();
      } else {
        player.kick();
      }
      NetClient second = attempt(game, Chatter.client().rejoin(first.rejoinToken()));

      assertThat(second.disconnectReason().kind()).isEqualTo(Kind.REFUSED);
      assertThat(events).endsWith(how.equals("LEFT") ? "leave LEFT" : "leave KICKED");
    }
  }

  @Test
  void withoutAGraceTheSameIdentityStartsAfresh() {
    try (SimulatedGame game = game(0)) {
      NetClient first = attempt(game, Chatter.client().login("ada"));
      attempt(game, Chatter.client().login("ada"));
      game.runUntil(first::isClosed);

      assertThat(first.rejoinToken()).isEmpty();
      assertThat(first.disconnectReason().kind()).isEqualTo(Kind.REPLACED);
      assertThat(events).containsExactly("join", "leave REPLACED", "join");
    }
  }
}
