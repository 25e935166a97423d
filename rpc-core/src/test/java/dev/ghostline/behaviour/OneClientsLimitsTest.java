package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.net.RpcException;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * A client chooses its own limits, and must not reach the server's code or another player by them.
 */
class OneClientsLimitsTest {
  private final SimulatedGame game = Herald.game(Limits.builder());
  private final NetClient modest =
      Herald.join(game, Limits.builder().unreliableCallBytes(16).serverMessageBytes(1024));
  private final NetClient usual = Herald.join(game);
  private final Herald ofModest = game.server().world().spawn(Herald.class, game.playerOf(modest));
  private final Herald ofUsual = game.server().world().spawn(Herald.class, game.playerOf(usual));

  @AfterEach
  void close() {
    game.close();
  }

  private long tooLarge() {
    return game.server().stats().dropped(DropCause.TOO_LARGE);
  }

  @Test
  void aLoopOverThePlayersReachesTheNextOne() {
    for (int tick = 0; tick < 61; tick++) {
      List.of(ofModest, ofUsual).forEach(herald -> herald.greet(new byte[40]));
      game.step();
    }
    game.run(Duration.ofSeconds(1));

    assertThat(game.copyOf(ofUsual, usual).sizes).hasSize(61);
    assertThat(game.copyOf(ofModest, modest).sizes).isEmpty();
    assertThat(tooLarge()).isEqualTo(61);
  }

  @Test
  void pastTheClientsLimitAFutureFailsAndPastTheServersTheCallThrows() {
    assertThatThrownBy(ofModest.ask(new byte[2000])::join)
        .cause()
        .isInstanceOfSatisfying(
            RpcException.class, e -> assertThat(e.kind()).isEqualTo(RpcException.Kind.DROPPED));
    assertThatThrownBy(() -> ofModest.ask(new byte[2 << 20]).join())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("1048576");
    assertThat(tooLarge()).isOne();
  }

  @Test
  void neitherAMulticastNorAnotherPlayersWordsEndTheConnection() {
    game.run(Duration.ofSeconds(1));
    ofUsual.proclaim(new byte[2000]);
    ofUsual.murmur(new byte[100]);
    game.copyOf(ofUsual, usual).say(new byte[3000]);
    game.run(Duration.ofSeconds(1));
    ofUsual.proclaim(new byte[1]);
    game.run(Duration.ofSeconds(1));

    assertThat(game.copyOf(ofUsual, usual).sizes).containsExactlyInAnyOrder(2000, 100, 3000, 1);
    assertThat(modest.isConnected()).isTrue();
    assertThat(game.copyOf(ofUsual, modest).sizes).containsExactly(1);
    assertThat(tooLarge()).isEqualTo(3);
  }

  @Test
  void stateThatOutgrowsAClientBySmallUpdatesEndsItWithThatCause() {
    List<Kind> leaves = new ArrayList<>();
    game.server().onLeave((player, reason) -> leaves.add(reason.kind()));
    for (int size = 200; size <= 1600; size += 200) {
      ofUsual.bulk = new byte[size];
      game.run(Duration.ofMillis(500));
    }

    assertThat(modest.disconnectReason().kind()).isEqualTo(Kind.LIMIT_EXCEEDED);
    assertThat(leaves).containsExactly(Kind.LIMIT_EXCEEDED);
    assertThat(game.copyOf(ofUsual, usual).bulk).hasSize(1600);
  }
}
