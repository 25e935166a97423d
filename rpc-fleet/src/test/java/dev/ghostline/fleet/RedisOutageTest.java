package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.ANY_PORT;
import static dev.ghostline.fleet.TestFleet.KEYS;
import static dev.ghostline.fleet.TestFleet.SCHEMA;
import static dev.ghostline.fleet.TestFleet.session;
import static dev.ghostline.fleet.Waiting.await;
import static dev.ghostline.fleet.Waiting.failureOf;
import static dev.ghostline.fleet.Waiting.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetServer;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.HttpProvider;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import redis.clients.jedis.Jedis;

/** Redis starts late, or hands over to a replica behind the same address. */
@EnabledIf(TestFleet.NEEDS_REDIS)
class RedisOutageTest {
  private static final SessionSettings RAID = SessionSettings.of("raid", 100);
  private static final String HOST = ANY_PORT.getAddress().getHostAddress();

  private final TestFleet fleet = new TestFleet();
  private MovingAddress address;

  @BeforeEach
  void open() throws IOException {
    address = fleet.own(new MovingAddress(fleet.redis.uri()));
  }

  @AfterEach
  void close() throws Exception {
    fleet.close();
  }

  /** Its renewals come too late to help any test. */
  private RedisProvider provider() {
    return fleet.own(RedisProvider.builder(address.uri()).expiry(Duration.ofHours(1)).build());
  }

  /** Starts a second Redis with the first one's password. */
  private URI standby() {
    URI own = fleet.own(new LocalRedis()).uri();
    String password = fleet.redis.uri().getUserInfo().substring(1);
    try (Jedis redis = new Jedis(own)) {
      redis.configSet("masterauth", password);
      redis.configSet("requirepass", password);
      // A replica saves what it is sent.
      redis.configSet("repl-diskless-load", "swapdb");
    }
    return URI.create(own.toString().replace(own.getUserInfo(), ":" + password));
  }

  /** The old primary becomes a replica, and keeps its connections. */
  private void failOverTo(URI standby) {
    try (Jedis primary = new Jedis(fleet.redis.uri());
        Jedis replica = new Jedis(standby)) {
      primary.configSet("masterauth", standby.getUserInfo().substring(1));
      primary.configSet("repl-diskless-sync-delay", "0");
      primary.configSet("repl-diskless-load", "swapdb");
      replica.replicaof(HOST, fleet.redis.uri().getPort());
      until(() -> primary.info("replication").contains("state=online"));
      primary.failover();
      until(() -> replica.info("replication").contains("role:master"));
      until(() -> primary.info("replication").contains("no-failover"));
    }
  }

  private List<Session> listedAt(URI redis) {
    try (RedisProvider reader = RedisProvider.builder(redis).build()) {
      return await(reader.find(SCHEMA.hash(), SessionQuery.ANY)).sessions();
    }
  }

  private List<CompletableFuture<?>> reserveAtOnce(LobbyService lobby, Session session) {
    URI uri = URI.create("http://localhost:" + lobby.localAddress().getPort());
    return IntStream.range(0, 24)
        .mapToObj(i -> fleet.own(new HttpProvider(uri, () -> "player" + i)))
        .<CompletableFuture<?>>map(player -> player.reserve(session).toCompletableFuture())
        .toList();
  }

  @Test
  void afterAFailoverNoRequestOfAServerOrOfTheLobbyServiceFails() {
    RedisProvider server = provider();
    LobbyService lobby =
        fleet.own(
            LobbyService.builder(provider(), new TicketIssuer(KEYS.getPrivate()), Optional::of)
                .requestTimeout(Duration.ofMinutes(1))
                .listen(ANY_PORT));
    Session raid = session(RAID);
    await(server.publish(raid, Set.of()));
    reserveAtOnce(lobby, raid).forEach(Waiting::await);

    URI standby = standby();
    failOverTo(standby);
    address.targetPort = standby.getPort();

    await(server.publish(raid.withPlayers(1), Set.of()));
    reserveAtOnce(lobby, raid).forEach(Waiting::await);
    assertThat(listedAt(standby)).containsExactly(raid.withPlayers(25));
  }

  @Test
  void whenTheAddressMovesLaterThanTheRoleTheEntryDoesNotWaitForItsRenewal() {
    RedisProvider server = provider();
    Session raid = session(RAID);
    await(server.publish(raid, Set.of()));
    URI standby = standby();
    failOverTo(standby);
    assertThat(failureOf(server.publish(raid.withPlayers(1), Set.of())))
        .hasMessageContaining("READONLY");
    address.targetPort = standby.getPort();
    until(() -> listedAt(standby).equals(List.of(raid.withPlayers(1))));
  }

  @Test
  void aSearchLeavesAReplicaThatHearsNothingFromThePrimary() throws IOException {
    RedisProvider searcher = provider();
    assertThat(await(searcher.find(SCHEMA.hash(), SessionQuery.ANY)).sessions()).isEmpty();
    URI standby = standby();
    try (Jedis old = new Jedis(fleet.redis.uri())) {
      ServerSocket silent = fleet.own(new ServerSocket(0, 1, ANY_PORT.getAddress()));
      old.replicaof(HOST, silent.getLocalPort());
    }
    address.targetPort = standby.getPort();
    Session raid = session(RAID);
    await(provider().publish(raid, Set.of()));
    assertThat(await(searcher.find(SCHEMA.hash(), SessionQuery.ANY)).sessions())
        .containsExactly(raid);
  }

  private NetServer server() {
    return fleet.tickToo(NetServer.builder(SCHEMA).listen(NettyTransport.bind(ANY_PORT)));
  }

  /** Lists a server as the manual does. */
  private void listUnderAgones(MockSidecar sidecar, Sessions sessions) {
    sidecar.gameServer =
        """
        {"status": {"address": "node.invalid", "ports": [{"name": "default", "port": 7002}]}}\
        """;
    NetServer server = server();
    sessions.deliverOn(server);
    var unused =
        fleet
            .own(Agones.attach(server, sidecar.port()))
            .publicAddress("default")
            .thenComposeAsync(reachable -> sessions.create(server, RAID, reachable), server)
            .whenCompleteAsync(
                (session, error) -> {
                  if (error != null) {
                    server.close();
                  }
                },
                server);
  }

  @Test
  void aServerThatStartsBeforeRedisIsListed() {
    MockSidecar sidecar = fleet.own(new MockSidecar());
    fleet.redis.kill();
    listUnderAgones(sidecar, fleet.sessions(provider()));
    fleet.runUntil(() -> address.connections.get() > 2);
    fleet.redis.restart();
    fleet.runUntil(() -> !listedAt(fleet.redis.uri()).isEmpty() && !sidecar.states().isEmpty());
    assertThat(listedAt(fleet.redis.uri()).get(0).address())
        .isEqualTo(InetSocketAddress.createUnresolved("node.invalid", 7002));
    assertThat(sidecar.states()).containsExactly("/ready");
  }

  @Test
  void aServerThatRedisIsTooLateForShutsDown() {
    MockSidecar sidecar = fleet.own(new MockSidecar());
    fleet.redis.kill();
    listUnderAgones(
        sidecar,
        fleet.own(
            Sessions.builder(SCHEMA).provider(provider()).timeout(Duration.ofMillis(300)).build()));
    fleet.runUntil(() -> sidecar.states().contains("/shutdown"));
  }

  @Test
  void aWrongPasswordIsNotWaitedOut() {
    URI wrong = URI.create(address.uri().toString().replaceFirst(":[^:@]*@", ":wrong@"));
    Sessions sessions = fleet.sessions(RedisProvider.builder(wrong).build());
    CompletableFuture<Session> created = sessions.create(server(), RAID);
    fleet.runUntil(created::isDone);
    assertThat(failureOf(created).kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(failureOf(created)).hasMessageContaining("WRONGPASS");
  }
}
