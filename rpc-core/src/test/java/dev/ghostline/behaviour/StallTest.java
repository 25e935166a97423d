package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game thread that stops ticking, and a process that stops altogether. */
class StallTest {
  private final SimulatedGame game = Chatter.game(server -> {});

  @AfterEach
  void close() {
    game.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStallOfFifteenSecondsIsBridgedAndThePeerHoldsItsDataBack(boolean ofServer) {
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(30)));
    NetClient client = game.join();
    Chatter chatter = Chatter.spawnFor(game, client);
    Chatter copy = game.copyOf(chatter, client);
    NetEndpoint stalled = ofServer ? game.server() : client;
    long before = stalled.stats().datagramsReceived();
    game.setStalled(stalled, true);
    for (int i = 0; i < 900; i++) {
      if (ofServer) {
        copy.serverSay(i);
      } else {
        chatter.clientSay(i);
      }
      game.step();
    }
    game.setStalled(stalled, false);
    game.step();

    assertThat(stalled.stats().datagramsReceived() - before).isLessThan(300);
    assertThat(game.runUntil(() -> (ofServer ? chatter : copy).heard.size() == 900))
        .isLessThan(Duration.ofSeconds(1));
    assertThat((ofServer ? chatter : copy).heard).isEqualTo(Chatter.upTo(900));
  }

  @Test
  void aStallInsideAHandlerIsBridged() {
    NetClient client = game.join();
    Chatter chatter = Chatter.spawnFor(game, client);
    chatter.onServerSay =
        () -> {
          game.setStalled(game.server(), true);
          game.run(Duration.ofSeconds(15));
          game.setStalled(game.server(), false);
          chatter.clientSay(2);
        };
    game.copyOf(chatter, client).serverSay(1);
    game.run(Duration.ofSeconds(30));

    assertThat(chatter.heard).containsExactly(1);
    assertThat(game.copyOf(chatter, client).heard).containsExactly(2);
  }

  @Test
  void aStallIsBridgedOnlyUpToTheLimit() {
    NetClient client = game.join();
    game.setStalled(game.server(), true);

    assertThat(game.runUntil(client::isClosed, Duration.ofSeconds(90)))
        .isBetween(Duration.ofSeconds(69), Duration.ofSeconds(71));
    assertThat(client.disconnectReason().kind()).isEqualTo(Kind.TIMEOUT);
  }

  @Test
  void aPausedServerReadsBeforeItTimesAnyoneOut() {
    Limits patient = Limits.builder().timeout(Duration.ofSeconds(60)).build();
    NetClient alive =
        game.awaitJoin(game.connect(Chatter.client().limits(patient), game.network().open()));
    game.transportOf(game.join()).crash();
    game.step();
    game.setStalled(game.server(), true);
    game.transportOf(game.server()).setPaused(true);
    game.run(Duration.ofSeconds(30));
    game.setStalled(game.server(), false);
    game.transportOf(game.server()).setPaused(false);
    game.run(Duration.ofSeconds(3));

    assertThat(game.server().players()).containsExactly(game.playerOf(alive));
  }

  @Test
  void silenceEndsBothSidesAfterTenSeconds() {
    NetClient client = game.join();
    game.network().setFaults(LinkFaults.NONE.withLoss(1));
    game.run(Duration.ofMillis(9500));
    assertThat(game.playerOf(client).isConnected()).isTrue();

    game.run(Duration.ofSeconds(1));
    assertThat(client.disconnectReason().kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(game.server().players()).isEmpty();
  }
}
