package dev.ghostline.steam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.Lobby;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.testing.ProviderContract;
import dev.ghostline.testing.SimulatedNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class SteamProviderTest {
  private static final Schema SCHEMA = Schema.of(Echo.class);
  private static final SessionSettings TRIO =
      SessionSettings.of("trio", 3).withJoinInProgress(false);

  private final FakeSteam steam = new FakeSteam();
  private final List<Sessions> polled = new ArrayList<>();
  private final List<NetEndpoint> ticked = new ArrayList<>();
  private final SimulatedNetwork udp = new SimulatedNetwork(1);
  private long lastStepNs = System.nanoTime();

  @AfterEach
  void close() {
    ticked.forEach(NetEndpoint::close);
    polled.forEach(Sessions::close);
    steam.close();
  }

  private Sessions sessionsOn(SteamProvider provider) {
    polled.add(Sessions.builder(SCHEMA).provider(provider).build());
    return polled.get(polled.size() - 1);
  }

  private <T extends NetEndpoint> T tick(T endpoint) {
    ticked.add(endpoint);
    return endpoint;
  }

  private void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(Thread.interrupted()).as("timed out").isFalse();
      long nowNs = System.nanoTime();
      udp.advanceNanos(nowNs - lastStepNs);
      lastStepNs = nowNs;
      ticked.forEach(NetEndpoint::tick);
      polled.forEach(Sessions::poll);
      LockSupport.parkNanos(2_000_000);
    }
  }

  private <T> T await(CompletableFuture<T> result) {
    until(result::isDone);
    return result.join();
  }

  private Kind failureOf(CompletableFuture<?> result) {
    return ((SessionException) catchThrowable(() -> await(result)).getCause()).kind();
  }

  private static Transport noSocket() {
    throw new AssertionError("Steam needs no socket");
  }

  private static CompletableFuture<NetClient> dial(Sessions sessions, String code) {
    return sessions.join(code, NetClient.builder(SCHEMA), SteamProviderTest::noSocket);
  }

  @ParameterizedTest
  @MethodSource("dev.ghostline.sessions.testing.ProviderContract#clauses")
  void keepsTheContract(ProviderContract clause) {
    clause.verify(
        new ProviderContract.Store() {
          @Override
          public SessionProvider newHost() {
            return steam.newProvider(true);
          }

          @Override
          public SessionProvider newPlayer() {
            return steam.newProvider(true);
          }
        });
    assertThat(steam.lobbyCount()).isZero();
    assertThat(steam.accounts).allMatch(account -> account.disposed);
  }

  @Test
  void bothEndsKeepToSteamsLargestPacketWhateverTheirLimits() {
    Limits large = Limits.builder().datagramBytes(Transport.MAX_DATAGRAM).build();
    NetServer server = tick(NetServer.builder(SCHEMA).limits(large).listen(udp.bind(7777)));
    String code = await(sessionsOn(steam.newProvider(true)).create(server, TRIO)).code();
    NetClient client =
        tick(
            await(
                sessionsOn(steam.newProvider(true))
                    .join(
                        code,
                        NetClient.builder(SCHEMA).limits(large),
                        SteamProviderTest::noSocket)));
    until(client::isConnected);
    assertThat(server.world().limitsOf(server.players().get(0)).datagramBytes()).isEqualTo(1200);
  }

  @Test
  void aWholeMatchOfAnInvitedFriendAStrangerAndAPlayerOnUdp() {
    steam.loss = 0.1;
    SteamProvider hosts = steam.newProvider(true);
    SteamProvider friends = steam.newProvider(true);
    Sessions host = sessionsOn(hosts);
    Sessions friend = sessionsOn(friends);
    Sessions stranger = sessionsOn(steam.newProvider(true));
    NetServer server = tick(NetServer.builder(SCHEMA).listen(udp.bind(7777)));
    Session session = await(host.create(server, TRIO));
    Lobby.open(host, server, 3, "arena");

    List<String> invitations = new ArrayList<>();
    friends.onInvitation(invitations::add);
    hosts.invite(session);
    steam.accounts.get(1).events.onJoinRequested(steam.accounts.get(0).invitesTo);
    NetClient invited = tick(await(dial(friend, invitations.get(0))));
    until(invited::isConnected);
    Session found = await(stranger.find(SessionQuery.of("trio"))).sessions().get(0);
    List<NetClient> clients =
        List.of(
            invited,
            tick(
                await(
                    stranger.join(found, NetClient.builder(SCHEMA), SteamProviderTest::noSocket))),
            tick(NetClient.builder(SCHEMA).connect(udp.open(), server.localAddress())));
    List<Echo> owned = new ArrayList<>();
    for (NetClient client : clients) {
      client
          .world()
          .onSpawn(
              Echo.class,
              echo -> {
                if (echo.isLocallyOwned()) {
                  owned.add(echo);
                }
              });
    }
    until(
        () ->
            host.hosted().started()
                && server.players().stream().allMatch(each -> each.hasLoadedLevel()));
    assertThat(failureOf(dial(sessionsOn(steam.newProvider(true)), session.code())))
        .isEqualTo(Kind.LOCKED);
    server.players().forEach(player -> server.world().spawn(Echo.class, player));
    until(() -> owned.size() == 3);

    // The match outlasts the list.
    host.close();
    for (int i = 0; i < 10; i++) {
      for (Echo echo : owned) {
        echo.serverTake(i, new byte[2000]);
      }
    }
    until(() -> owned.stream().allMatch(echo -> echo.calls == 10));
    assertThat(invited.serverIdentity()).isEqualTo(server.serverIdentity());
    assertThat(invited.connectionStats().path()).isEqualTo(NetPath.RELAYED);
    assertThat(((SteamAddress) server.players().get(0).remoteAddress()).steamId())
        .isEqualTo(steam.accounts.get(1).id);

    steam.loss = 0;
    server.close();
    until(() -> clients.stream().allMatch(NetClient::isClosed));
    assertThat(clients)
        .allMatch(
            client -> client.disconnectReason().kind() == DisconnectReason.Kind.SERVER_SHUTDOWN);
    assertThat(steam.accounts.get(0).disposed).isTrue();
    assertThat(failureOf(dial(friend, session.code()))).isEqualTo(Kind.NOT_FOUND);
  }

  @Test
  void aGameForFriendsIsJoinedByItsCodeAloneAndEachMistakeIsNamed() {
    SteamProvider hosts = steam.newProvider(false);
    Sessions host = sessionsOn(hosts);
    Sessions friend = sessionsOn(steam.newProvider(false));
    NetServer server = tick(NetServer.builder(SCHEMA).listen(hosts.serverTransport()));
    String code = await(host.create(server, TRIO)).code();

    assertThat(await(friend.find(SessionQuery.ANY)).sessions()).isEmpty();
    until(tick(await(dial(friend, code.substring(0, 9) + " " + code.substring(9))))::isConnected);
    assertThat(failureOf(dial(friend, code))).isEqualTo(Kind.INVALID);
    assertThat(failureOf(dial(host, code))).isEqualTo(Kind.INVALID);
    assertThat(failureOf(dial(friend, "KW4-7HM-RXC"))).isEqualTo(Kind.NO_SUCH_CODE);
    assertThatIllegalStateException().isThrownBy(hosts::serverTransport);
    steam.isOffline = true;
    assertThat(failureOf(dial(friend, code))).isEqualTo(Kind.UNAVAILABLE);
    assertThat(failureOf(host.create(server, TRIO))).isEqualTo(Kind.UNAVAILABLE);
    assertThatIllegalStateException()
        .isThrownBy(SteamProvider::forFriends)
        .withMessageContaining("SteamAPI.init");
  }

  @Test
  void requestsAtOnceAreAllAnsweredAndALobbyThatComesTooLateIsLeft() {
    steam.delayMillis = 50;
    SteamProvider provider = steam.newProvider(true);
    Sessions sessions = sessionsOn(provider);
    NetServer server = tick(NetServer.builder(SCHEMA).listen(udp.bind(7777)));
    var unused = sessions.create(server, TRIO);
    Session kept = await(sessions.create(server, TRIO));
    assertThat(steam.lobbiesMade()).isEqualTo(2);
    assertThat(steam.lobbyCount()).isOne();

    var trios = sessions.find(SessionQuery.of("trio"));
    var duels = sessions.find(SessionQuery.of("duel"));
    assertThat(await(trios).sessions()).extracting(Session::id).containsExactly(kept.id());
    assertThat(await(duels).sessions()).isEmpty();

    Session other = new Session("other", TRIO, 1, kept.key(), kept.address(), 0, false, null);
    var late = provider.publish(other, Set.of()).toCompletableFuture();
    sessions.close();
    assertThat(failureOf(late)).isEqualTo(Kind.CLOSED);
    until(() -> steam.lobbyCount() == 0);
  }

  @Test
  void theCheckForARealSteamPassesOnTheFake() throws Exception {
    BlockingQueue<String> hostSays = new LinkedBlockingQueue<>();
    CompletableFuture<Void> host =
        CompletableFuture.runAsync(
            new Checkup(steam.newProvider(true), () -> {}, hostSays::add)::host,
            task -> new Thread(task).start());
    String line = hostSays.take();
    while (line.startsWith("ok")) {
      line = hostSays.take();
    }
    List<String> guestSays = new ArrayList<>();
    new Checkup(steam.newProvider(true), () -> {}, guestSays::add).join(line.replaceAll("\\D", ""));
    host.get();

    assertThat(guestSays).hasSize(3);
    assertThat(hostSays).last().asString().contains("50 calls came in order", "LEFT");
  }
}
