package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins that meet another limit: several addresses, a second login, an endless grace, a load. */
class ComingInTest {
  private static CompletableFuture<Admission> asAnn() {
    return CompletableFuture.completedFuture(Admission.admit().withIdentity("ann"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void aNameIsReachedAtWhicheverOfItsAddressesAnswers(int deadAddresses) {
    try (SimulatedGame game = Herald.game(Limits.builder())) {
      Transport named =
          new Relay(game.network().open()) {
            @Override
            public List<SocketAddress> resolveAll(SocketAddress name) {
              List<SocketAddress> all = new ArrayList<>();
              for (int i = 0; i < 4; i++) {
                all.add(
                    i == deadAddresses
                        ? game.server().localAddress()
                        : new InetSocketAddress(InetAddress.getLoopbackAddress(), 1000 + i));
              }
              return all;
            }
          };
      NetClient client =
          game.add(
              NetClient.builder(Herald.SCHEMA)
                  .plaintext()
                  .connect(named, InetSocketAddress.createUnresolved("game.test", 7777)));

      game.runUntil(client::isConnected, Duration.ofMillis(450 + 270L * deadAddresses));

      assertThat(client.controller().remoteAddress()).isEqualTo(game.server().localAddress());
    }
  }

  @Test
  void theFirstLoginPlaysOnWhenTheSecondIsRefused() {
    try (SimulatedGame game = Herald.game(server -> server.preLogin(login -> asAnn()))) {
      NetClient first = Herald.join(game);
      game.server().checkAdmission(admitted -> Admission.refuse("locked"));

      NetClient second = Herald.connect(game, Limits.builder());
      game.run(Duration.ofSeconds(2));

      assertThat(second.disconnectReason()).hasToString("REFUSED: locked");
      assertThat(first.isConnected()).isTrue();
      assertThat(game.server().players()).containsExactly(game.playerOf(first));
    }
  }

  @Test
  void aSecondLoginTakesTheFirstsPlaceInAFullServerWhoseCheckCountsPlaces() {
    try (SimulatedGame game =
        Herald.game(
            server ->
                server.preLogin(login -> asAnn()).limits(Limits.builder().players(1).build()))) {
      game.server()
          .checkAdmission(
              admitted -> game.server().players().isEmpty() ? admitted : Admission.refuse("full"));
      NetClient first = Herald.join(game);

      NetClient second = Herald.join(game);
      game.runUntil(first::isClosed);

      assertThat(first.disconnectReason().kind()).isEqualTo(Kind.REPLACED);
      assertThat(game.server().players()).containsExactly(game.playerOf(second));
    }
  }

  static List<Duration> endlessGraces() {
    return List.of(Duration.ofNanos(Long.MAX_VALUE), ChronoUnit.FOREVER.getDuration());
  }

  @ParameterizedTest
  @MethodSource("endlessGraces")
  void anEndlessGraceKeepsThePlace(Duration grace) {
    try (SimulatedGame game = Herald.game(server -> server.rejoinGrace(grace))) {
      NetClient client = Herald.join(game);
      PlayerController player = game.playerOf(client);
      game.transportOf(client).crash();
      game.run(Duration.ofMinutes(1));

      NetClient back =
          game.awaitJoin(
              game.connect(
                  NetClient.builder(Herald.SCHEMA).plaintext().rejoin(client.rejoinToken()),
                  game.network().open()));

      assertThat(game.playerOf(back)).isSameAs(player);
    }
  }

  @Test
  void whateverFailsABuildFreesThePortUnlessAnotherEndpointHasIt() {
    SimulatedNetwork network = new SimulatedNetwork(1);
    Transport faulty =
        new Relay(network.bind(7777)) {
          @Override
          public long nanoTime() {
            throw new UnsupportedOperationException("no clock");
          }
        };
    assertThatThrownBy(() -> NetServer.builder(Schema.of()).listen(faulty)).hasMessage("no clock");

    SimulatedTransport taken = network.bind(7777);
    try (NetServer server = NetServer.builder(Schema.of()).listen(taken)) {
      assertThatThrownBy(() -> NetServer.builder(Schema.of()).listen(taken))
          .isInstanceOf(IllegalStateException.class);
      assertThatThrownBy(() -> network.bind((InetSocketAddress) server.localAddress()))
          .hasMessageContaining("in use");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClientThatNeverFinishesLoadingIsDroppedOnlyIfTheGameAsks(boolean asks) {
    try (SimulatedGame game =
        Herald.game(
            asks ? Limits.builder().loadTimeout(Duration.ofSeconds(20)) : Limits.builder())) {
      NetClient stuck = Herald.join(game);
      NetClient prompt = Herald.join(game);
      stuck.world().onTravel(travel -> travel.waitFor(new CompletableFuture<>()));
      // The server's own load is not held against anyone.
      game.server().world().onTravel(travel -> travel.waitFor(new CompletableFuture<>()));
      game.run(Duration.ofSeconds(30));

      game.server().world().travel("arena");
      game.run(Duration.ofSeconds(19));
      assertThat(stuck.isConnected()).isTrue();
      game.run(Duration.ofSeconds(2));

      assertThat(String.valueOf(stuck.disconnectReason()))
          .isEqualTo(
              asks ? "LOAD_FAILED: the level \"arena\" was not loaded within 20000 ms" : "null");
      assertThat(prompt.isConnected()).isTrue();
    }
  }
}
