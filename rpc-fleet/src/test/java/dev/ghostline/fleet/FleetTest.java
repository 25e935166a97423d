package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.SCHEMA;
import static dev.ghostline.fleet.Waiting.await;
import static dev.ghostline.fleet.Waiting.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.fleet.TestFleet.Host;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Whole games: Redis, the lobby service, tickets and UDP. */
@EnabledIf(TestFleet.NEEDS_REDIS)
class FleetTest {
  private static final SessionSettings EIGHT = SessionSettings.of("arena", 8);

  private final TestFleet fleet = new TestFleet();
  private final MockSidecar sidecar = fleet.own(new MockSidecar());

  @AfterEach
  void close() throws Exception {
    fleet.close();
  }

  private List<Session> listed() {
    return await(fleet.directory.find(SCHEMA.hash(), SessionQuery.ANY.includingUnjoinable()))
        .sessions();
  }

  private Session firstListed() {
    List<Session> found = new ArrayList<>();
    fleet.runUntil(() -> found.addAll(listed()));
    return found.get(0);
  }

  private NetClient reserve(String name, Session session) throws InterruptedException {
    Sessions player = fleet.sessions(fleet.player(name));
    return player.await(fleet.join(player, session));
  }

  private NetClient connect(NetClient client) {
    fleet.tickToo(client);
    fleet.runUntil(client::isConnected);
    return client;
  }

  @Test
  void twoHundredRaceForSixteenSlotsOnTwoServers() throws InterruptedException {
    List<Host> hosts =
        List.of(
            fleet.host(EIGHT, Duration.ofSeconds(15)), fleet.host(EIGHT, Duration.ofSeconds(15)));
    CompletableFuture<Void> go = new CompletableFuture<>();
    List<CompletableFuture<NetClient>> joins = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Sessions player = fleet.sessions(fleet.player("player" + i));
      Session first = hosts.get(i % 2).session();
      Session second = hosts.get(1 - i % 2).session();
      joins.add(
          go.thenCompose(signal -> fleet.join(player, first))
              .exceptionallyCompose(full -> fleet.join(player, second))
              .thenApply(fleet::tickToo));
    }
    go.complete(null);
    fleet.runUntil(() -> joins.stream().allMatch(CompletableFuture::isDone));

    List<NetClient> winners =
        joins.stream()
            .filter(join -> !join.isCompletedExceptionally())
            .map(CompletableFuture::join)
            .toList();
    assertThat(winners).hasSize(16);
    assertThat(joins)
        .filteredOn(CompletableFuture::isCompletedExceptionally)
        .hasSize(184)
        .allMatch(join -> failureOf(join).kind() == Kind.FULL);
    fleet.runUntil(() -> winners.stream().allMatch(NetClient::isConnected));
    assertThat(hosts).allSatisfy(host -> assertThat(host.server().players()).hasSize(8));

    winners.get(0).close();
    fleet.runUntil(() -> listed().stream().anyMatch(Session::isJoinable));
    connect(
        reserve(
            "latecomer", listed().stream().filter(Session::isJoinable).findFirst().orElseThrow()));
  }

  @Test
  void aRestartOfRedisDropsNoPlayer() throws InterruptedException {
    Host host = fleet.host(EIGHT, Duration.ofSeconds(1));
    List<DisconnectReason> leaves = new ArrayList<>();
    host.server().onLeave((player, reason) -> leaves.add(reason));
    NetClient playing = connect(reserve("ada", firstListed()));
    NetClient ticketed = reserve("bo", firstListed());

    fleet.redis.kill();
    assertThat(failureOf(fleet.player("cy").reserve(host.session())).kind())
        .isEqualTo(Kind.UNAVAILABLE);
    connect(ticketed);
    host.server().world().travel("second round");
    fleet.runUntil(() -> playing.world().level().equals("second round"));

    fleet.redis.restart();
    Session again = firstListed();
    assertThat(again.id()).isEqualTo(host.session().id());
    assertThat(again.players()).isEqualTo(2);
    assertThat(List.of(playing, ticketed, connect(reserve("cy", again))))
        .allMatch(NetClient::isConnected);
    assertThat(leaves).isEmpty();
  }

  private NetClient rejoin(SessionProvider provider, Session session, byte[] token)
      throws InterruptedException {
    Sessions player = fleet.sessions(provider);
    return player.await(
        player.join(
            session,
            NetClient.builder(SCHEMA).rejoin(token),
            () -> NettyTransport.bind(TestFleet.ANY_PORT)));
  }

  @Test
  void aRejoinTokenOpensItsOwnSlotAndNoOtherWhateverTheDirectorySays() throws InterruptedException {
    Host host =
        fleet.host(SessionSettings.of("duel", 2), Duration.ofMinutes(1), Duration.ofMinutes(5));
    byte[] token = connect(reserve("ada", host.session())).rejoinToken();
    PlayerController ada = host.server().players().get(0);

    NetClient stranger =
        fleet.tickToo(rejoin(fleet.player("eve"), host.session(), new byte[token.length]));
    fleet.runUntil(stranger::isClosed);
    assertThat(stranger.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.REFUSED);
    // The stranger holds no slot, so the last one is free.
    connect(reserve("bo", host.session()));

    connect(rejoin(fleet.player("ada"), host.session(), token));
    connect(rejoin(fleet.newHost(), host.session(), token));
    // Without the token, a ticket names the player.
    connect(reserve("ada", host.session()));
    fleet.redis.kill();
    connect(rejoin(fleet.player("ada"), host.session(), token));
    assertThat(ada.rejoins()).isEqualTo(4);
    assertThat(host.server().players())
        .map(PlayerController::identity)
        .containsExactly("ada", "bo");
  }

  @Test
  void aServerStaysListedWhileItsGameThreadStalls() throws InterruptedException {
    Duration expiry = Duration.ofMillis(300);
    Host host = fleet.host(EIGHT, expiry);
    long start = System.nanoTime();
    Waiting.until(() -> System.nanoTime() - start > 2 * expiry.toNanos() && !listed().isEmpty());
    assertThat(host.server().stats().ticks()).isZero();
  }

  @Test
  void aKilledServerLeavesTheListWithinItsExpiry() throws Exception {
    ChildServer child = fleet.own(new ChildServer(fleet.redis.uri(), sidecar, Duration.ZERO));
    Session session = firstListed();
    child.close();
    long killedAt = System.nanoTime();
    Waiting.until(
        () -> {
          // A slow machine only makes the search later, so this cannot fail by chance.
          long asked = System.nanoTime() - killedAt;
          boolean isGone = listed().isEmpty();
          assertThat(isGone || asked < ChildServer.EXPIRY.toNanos()).isTrue();
          return isGone;
        });
    System.out.printf(
        "Unlisted %d ms after the kill; the expiry is %d ms%n",
        (System.nanoTime() - killedAt) / 1_000_000, ChildServer.EXPIRY.toMillis());
    assertThat(failureOf(fleet.player("ada").reserve(session)).kind()).isEqualTo(Kind.NOT_FOUND);
  }

  @Test
  void sigtermUnlistsTheServerAndLetsItsPlayersFinish() throws Exception {
    ChildServer child =
        fleet.own(new ChildServer(fleet.redis.uri(), sidecar, Duration.ofMinutes(5)));
    Session session = firstListed();
    NetClient playing = connect(reserve("ada", session));
    child.process.destroy();
    fleet.runUntil(() -> listed().isEmpty());

    NetClient late =
        fleet.tickToo(
            NetClient.builder(SCHEMA)
                .connect(NettyTransport.bind(TestFleet.ANY_PORT), session.address()));
    int reports = sidecar.healthReports();
    fleet.runUntil(() -> late.isClosed() && sidecar.healthReports() > reports);
    assertThat(late.disconnectReason().message()).isEqualTo("the server is shutting down");
    assertThat(playing.isConnected()).isTrue();
    assertThat(sidecar.states()).containsExactly("/ready", "/allocate");

    playing.close();
    fleet.runUntil(() -> !child.process.isAlive());
    assertThat(sidecar.states()).containsExactly("/ready", "/allocate", "/shutdown");
  }

  @Test
  void whenTheGraceIsOverThePlayersAreToldGoodbye() throws Exception {
    ChildServer child =
        fleet.own(new ChildServer(fleet.redis.uri(), sidecar, Duration.ofMillis(100)));
    NetClient playing = connect(reserve("ada", firstListed()));
    child.process.destroy();
    fleet.runUntil(() -> playing.isClosed() && !child.process.isAlive());
    assertThat(playing.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.SERVER_SHUTDOWN);
    assertThat(sidecar.states()).endsWith("/shutdown");
  }
}
