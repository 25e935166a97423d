package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is scarce before a login is shared by source. */
class FairAdmissionTest {
  @ParameterizedTest
  @CsvSource({"10.9.9.9, 10.9.9.10", "2001:db8:0:1::%x, 2001:db8:0:2::1"})
  void oneSourceCannotTakeAllKeyAgreements(String greedy, String honest) {
    Limits limits = Limits.builder().keyAgreementsPerSecond(20).build();
    try (SimulatedGame game = Chatter.game(server -> server.limits(limits))) {
      Traffic traffic = new Traffic(game);
      SocketAddress server = game.server().localAddress();
      for (int i = 1; i <= 500; i++) {
        game.network()
            .inject(new InetSocketAddress(greedy.formatted(i), i), server, Traffic.hello(i));
      }
      game.step();
      for (Traffic.Sent cookie : List.copyOf(traffic.sent)) {
        game.network().inject(cookie.to(), server, Traffic.helloWith(cookie.bytes()));
      }
      game.run(Duration.ofSeconds(1));
      assertThat(traffic.ofType(Traffic.WELCOME)).hasSizeBetween(14, 21);

      NetClient client =
          game.connect(Chatter.client(), game.network().bind(new InetSocketAddress(honest, 0)));

      assertThat(game.runUntil(client::isConnected)).isLessThan(Duration.ofMillis(300));
    }
  }

  @Test
  void slowKeyAgreementsGetAFifthOfTheTime() {
    try (SimulatedGame game = Chatter.game(NetServer.Builder::plaintext)) {
      Traffic traffic = new Traffic(game);
      traffic.drops =
          sent -> {
            if (sent.bytes()[0] == Traffic.WELCOME) {
              game.network().advance(Duration.ofMillis(5));
            }
            return false;
          };
      for (int i = 0; i < 100; i++) {
        game.connect(Chatter.client().plaintext(), game.network().open());
      }
      game.run(Duration.ofSeconds(1));

      assertThat(traffic.ofType(Traffic.WELCOME)).hasSizeBetween(36, 43);
    }
  }

  /** Plaintext waits in the same queue, and spares the test the arithmetic. */
  @Test
  void aThousandClientsBehindOneAddressGetIn() {
    Limits limits = Limits.builder().players(1000).build();
    try (SimulatedGame game = Chatter.game(server -> server.plaintext().limits(limits))) {
      game.setTickRate(20);
      game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(30)));
      for (int i = 0; i < 1000; i++) {
        game.connect(
            Chatter.client().plaintext(),
            game.network().bind(new InetSocketAddress("10.9.9.9", 0)));
      }
      Duration took = game.runUntil(() -> game.clients().stream().allMatch(NetClient::isConnected));

      assertThat(game.clients()).hasSize(1000);
      assertThat(took).isLessThan(Duration.ofSeconds(6));
    }
  }

  @Test
  void clientsWaitInTheQueueOfASlowServerPastTheirTimeout() {
    Limits limits = Limits.builder().keyAgreementsPerSecond(4).build();
    try (SimulatedGame game = Chatter.game(server -> server.plaintext().limits(limits))) {
      List<NetClient> clients = new ArrayList<>();
      for (int i = 0; i < 128; i++) {
        clients.add(game.connect(Chatter.client().plaintext(), game.network().open()));
      }
      game.runUntil(() -> game.clients().stream().allMatch(NetClient::isConnected));

      assertThat(game.clients().size()).isBetween(4 * 25, 4 * 30);
      assertThat(clients)
          .filteredOn(NetClient::isClosed)
          .allMatch(client -> client.disconnectReason().message().contains("too busy"));
    }
  }

  @Test
  void connectionsThatNeverLogInAreBoundedAndCrowdOutOnlyTheirOwn() {
    CompletableFuture<Admission> answer = new CompletableFuture<>();
    try (SimulatedGame game =
        Chatter.game(server -> server.plaintext().preLogin(login -> answer))) {
      game.setTickRate(20);
      NetClient honest = game.connect(Chatter.client().plaintext(), game.network().open());
      List<RawClient> silent = new ArrayList<>();
      for (int i = 0; i < 1100; i++) {
        silent.add(
            new RawClient(game, game.network().bind(new InetSocketAddress("10.9.9.9", 0)), true));
      }
      game.runUntil(() -> silent.stream().filter(RawClient::dial).count() == silent.size());
      silent.forEach(client -> client.sendSections(out -> {}));
      game.run(Duration.ofMillis(200));
      answer.complete(Admission.admit());
      game.awaitJoin(honest);

      assertThat(silent.stream().map(RawClient::goodbye).filter(Objects::nonNull))
          .hasSize(1100 + 1 - 1024)
          .allMatch(reason -> reason.kind() == Kind.SERVER_FULL);
      game.run(Duration.ofSeconds(11));
      assertThat(silent).allMatch(client -> client.goodbye() != null);
    }
  }
}
