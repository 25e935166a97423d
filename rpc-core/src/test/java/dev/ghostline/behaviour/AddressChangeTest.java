package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection is known by its id and keys, and follows its client. */
class AddressChangeTest {
  private final SimulatedGame game = Chatter.game(server -> {});
  private final List<Kind> leaves = new ArrayList<>();

  @BeforeEach
  void listen() {
    game.server().onLeave((player, reason) -> leaves.add(reason.kind()));
  }

  @AfterEach
  void close() {
    game.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"10.1.0.1", "10.7.7.7", "2001:db8::7"})
  void aMoveLosesNoCall(String host) {
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(40)).withLoss(0.1));
    NetClient client = game.join();
    Chatter chatter = Chatter.spawnFor(game, client);
    for (int i = 0; i < 300; i++) {
      if (i % 100 == 50) {
        game.transportOf(client).rebind(new InetSocketAddress(host, 4000 + i));
      }
      chatter.clientSay(i);
      game.copyOf(chatter, client).serverSay(i);
      game.step();
    }
    game.run(Duration.ofSeconds(2));

    assertThat(chatter.heard).isEqualTo(Chatter.upTo(300));
    assertThat(game.copyOf(chatter, client).heard).isEqualTo(Chatter.upTo(300));
    assertThat(game.playerOf(client).remoteAddress()).isEqualTo(new InetSocketAddress(host, 4250));
  }

  @Test
  void copiesRacedFromElsewhereNeitherMoveTheConnectionNorAmplify() {
    NetClient client = game.join();
    Chatter chatter = Chatter.spawnFor(game, client);
    SocketAddress home = game.transportOf(client).localAddress();
    SocketAddress elsewhere = new InetSocketAddress("10.6.6.6", 666);
    Traffic traffic = new Traffic(game);
    int[] raced = {0};
    traffic.drops =
        sent -> {
          if (sent.from().equals(home)) {
            game.network().inject(elsewhere, sent.to(), sent.bytes());
            raced[0] += sent.bytes().length;
          }
          return false;
        };
    chatter.clientDownload(new byte[100_000]);
    game.run(Duration.ofSeconds(3));

    assertThat(game.copyOf(chatter, client).blockSizes).containsExactly(100_000);
    assertThat(game.playerOf(client).remoteAddress()).isEqualTo(home);
    assertThat(traffic.to(elsewhere).stream().mapToInt(bytes -> bytes.length).sum())
        .isBetween(1, raced[0]);
  }

  @Test
  void aCrashedClientReturnsFromTheSamePortAndItsOldPacketsAreIgnored() {
    NetClient old = game.join();
    Chatter chatter = Chatter.spawnFor(game, old);
    InetSocketAddress address = game.transportOf(old).localAddress();
    Traffic traffic = new Traffic(game);
    traffic.drops = sent -> true;
    game.copyOf(chatter, old).serverSay(1);
    old.close();
    List<byte[]> delayed = traffic.to(game.server().localAddress());
    traffic.drops = sent -> false;

    NetClient fresh = game.connect(Chatter.client(), game.network().bind(address));
    game.runUntil(() -> fresh.serverIdentity() != null);
    assertThat(leaves).as("before its first authenticated packet").isEmpty();
    assertThat(game.runUntil(fresh::isConnected)).isLessThan(Duration.ofMillis(100));
    delayed.forEach(bytes -> game.network().inject(address, game.server().localAddress(), bytes));
    game.run(Duration.ofSeconds(15));

    assertThat(leaves).containsExactly(Kind.REPLACED);
    assertThat(chatter.heard).isEmpty();
    assertThat(game.server().players()).containsExactly(game.playerOf(fresh));
  }

  @Test
  void theDelayedLoginOfAnOlderHandshakeReplacesNobody() {
    Traffic traffic = new Traffic(game);
    traffic.drops = sent -> sent.bytes()[0] == Traffic.SEALED;
    NetClient old = game.connect();
    InetSocketAddress address = game.transportOf(old).localAddress();
    game.runUntil(() -> old.serverIdentity() != null);
    old.close();
    byte[] login = traffic.ofType(Traffic.SEALED).get(0);
    traffic.drops = sent -> false;

    NetClient fresh = game.awaitJoin(game.connect(Chatter.client(), game.network().bind(address)));
    game.network().inject(address, game.server().localAddress(), login);
    game.run(Duration.ofSeconds(1));

    assertThat(leaves).isEmpty();
    assertThat(game.server().players()).containsExactly(game.playerOf(fresh));
  }
}
