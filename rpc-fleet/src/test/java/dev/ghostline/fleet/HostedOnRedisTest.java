package dev.ghostline.fleet;

import static dev.ghostline.fleet.HomeLobby.SCHEMA;
import static dev.ghostline.fleet.HomeLobby.dial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.NetClient;
import dev.ghostline.fleet.HomeLobby.Host;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.HttpProvider;
import dev.ghostline.sessions.http.InternetProvider;
import dev.ghostline.sessions.testing.ProviderContract;
import java.net.URI;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Two lobby services that share their hosted games. */
class HostedOnRedisTest {
  private static LocalRedis server;

  private final HomeLobby home = new HomeLobby();
  private final RedisProvider redis =
      home.keep(
          RedisProvider.builder(server.uri()).namespace(UUID.randomUUID().toString()).build());
  private final URI first = home.start(LobbyService.builder().hostedGames(redis));
  private final URI second = home.start(LobbyService.builder().hostedGames(redis));

  @BeforeAll
  static void startRedis() {
    assumeTrue(LocalRedis.isAvailable());
    server = new LocalRedis();
  }

  @AfterAll
  static void stopRedis() {
    if (server != null) {
      server.close();
    }
  }

  @AfterEach
  void close() throws Exception {
    home.close();
  }

  @ParameterizedTest
  @MethodSource("dev.ghostline.sessions.testing.ProviderContract#clauses")
  void keepsTheContract(ProviderContract clause) {
    clause.verify(HostedGamesTest.storeAt(first, second));
  }

  /** A long poll that nobody woke would end only after the guest has given up. */
  @Test
  void aGuestOfOneServiceJoinsTheHostOfAnother() {
    Host host = home.host(first);
    home.enter(dial(home.sessions(second), host.session().code()));
    home.enter(dial(home.sessions(second), host.session().code()));
    assertThat(host.server().players()).hasSize(2);
  }

  @Test
  void guessesCountAcrossServices() {
    Sessions guesser = home.sessions(first);
    home.until(() -> home.failureOf(dial(guesser, "CCCCCCCCC")).kind() == Kind.BUSY);
    assertThat(home.failureOf(dial(home.sessions(second), "FFFFFFFFF")).kind())
        .isEqualTo(Kind.BUSY);
  }

  @Test
  void hostedGamesAreOffByDefaultAndNeverMixWithAFleets() {
    LobbyService.Builder builder =
        LobbyService.builder(
            redis, new TicketIssuer(TicketKeys.generate().getPrivate()), Optional::of);
    Sessions early = home.sessions(InternetProvider.builder(home.start(builder)).token(() -> "a"));
    assertThat(home.failureOf(dial(early, "CCCCCCCCC")))
        .hasMessageContaining("does not list games that players host");

    URI both = home.start(builder.hostedGames(redis));
    Sessions player = home.sessions(InternetProvider.builder(both).token(() -> "a").listPublicly());
    Session hosted = home.host(player, HomeLobby.socket()).session();
    Session ofFleet =
        new Session(
            "fleet",
            hosted.settings(),
            SCHEMA.hash(),
            hosted.key(),
            hosted.address(),
            0,
            false,
            null);
    Waiting.await(redis.publish(ofFleet, Set.of()));
    HttpProvider fleetPlayer = home.keep(new HttpProvider(both, () -> "a"));

    assertThat(home.await(player.find(SessionQuery.ANY)).sessions())
        .extracting(Session::id)
        .containsExactly(hosted.id());
    assertThat(Waiting.await(fleetPlayer.find(SCHEMA.hash(), SessionQuery.ANY)).sessions())
        .extracting(Session::id)
        .containsExactly("fleet");
    assertThat(Waiting.failureOf(fleetPlayer.reserve(hosted)).kind()).isEqualTo(Kind.NOT_FOUND);
    assertThat(
            home.failureOf(player.join(ofFleet, NetClient.builder(SCHEMA), HomeLobby::socket))
                .kind())
        .isEqualTo(Kind.NOT_FOUND);
  }
}
