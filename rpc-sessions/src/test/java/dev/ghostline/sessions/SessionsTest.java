package dev.ghostline.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SessionsTest {
  private static final Schema SCHEMA = Schema.of();
  private static final SessionSettings DUEL = SessionSettings.of("duel", 2);

  private final List<String> logins = new ArrayList<>();
  private final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(1),
          SCHEMA,
          server ->
              server.preLogin(
                  login -> {
                    logins.add(login.text());
                    return CompletableFuture.completedFuture(
                        login.text().isEmpty()
                            ? Admission.admit()
                            : Admission.admit().withIdentity(login.text()));
                  }));
  private final ScriptedProvider provider = new ScriptedProvider();
  private final Sessions sessions = Sessions.builder(SCHEMA).provider(provider).build();

  @AfterEach
  void close() {
    sessions.close();
    game.close();
  }

  private Session create(SessionSettings settings) throws InterruptedException {
    return sessions.await(sessions.create(game.server(), settings));
  }

  private CompletableFuture<NetClient> join(Session session) {
    return sessions.join(session, NetClient.builder(SCHEMA), game.network()::open);
  }

  private static SessionException failureOf(Sessions owner, CompletableFuture<?> result) {
    return catchThrowableOfType(SessionException.class, () -> owner.await(result));
  }

  private static void eventually(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      LockSupport.parkNanos(1_000_000);
    }
  }

  private static Session withAnotherKey(Session session) {
    return new Session(
        session.id(),
        DUEL,
        session.schemaHash(),
        ServerKey.generate().identity(),
        session.address(),
        0,
        false,
        null);
  }

  @Test
  void aGameIsHostedFoundAndJoinedOverTheLan() throws InterruptedException {
    LanStore lan = new LanStore();
    try (Sessions host = Sessions.builder(SCHEMA).provider(lan.newHost()).build()) {
      host.await(host.create(game.server(), DUEL.withAttribute("name", "Ada's game")));
      try (Sessions player = Sessions.builder(SCHEMA).provider(lan.newPlayer()).build()) {
        Session found = player.await(player.find(SessionQuery.of("duel"))).sessions().get(0);
        NetClient client =
            player.await(player.join(found, NetClient.builder(SCHEMA), game.network()::open));
        assertThat(game.awaitJoin(game.add(client)).serverIdentity()).isEqualTo(found.key());
        assertThat(host.hosted().players()).isOne();
      }
    }
  }

  @Test
  void creatingAgainReplacesTheSessionAndKeepsItsPlayers() throws InterruptedException {
    Session first = create(DUEL);
    game.join();
    Session second = create(SessionSettings.of("raid", 8));
    assertThat(second.id()).isNotEqualTo(first.id());
    game.join();
    game.join();
    assertThat(provider.listed.values()).containsExactly(second.withPlayers(3));
  }

  @Test
  void theEntryFollowsPlayersSettingsAndTheStart() throws InterruptedException {
    Session session = create(DUEL);
    provider.reservation = new Reservation(session, "ada");
    NetClient client = game.awaitJoin(game.add(sessions.await(join(session))));
    assertThat(provider.identities).containsExactly("ada");
    sessions.await(sessions.update(DUEL.withAttribute("map", "mines")));
    sessions.await(sessions.start());
    client.close();
    game.runUntil(() -> game.server().players().isEmpty());
    assertThat(provider.identities).isEmpty();
    assertThat(provider.listed.values())
        .containsExactly(session.withSettings(DUEL.withAttribute("map", "mines")).asStarted());
    sessions.await(sessions.destroy());
    assertThat(provider.listed).isEmpty();
    assertThat(failureOf(sessions, sessions.start()).kind()).isEqualTo(Kind.NOT_FOUND);
  }

  @Test
  void theServerKicksThoseWhoComePastTheSlotsOrAfterALockedStart() throws InterruptedException {
    create(DUEL);
    List<NetClient> clients = List.of(game.connect(), game.connect(), game.connect());
    game.run(Duration.ofSeconds(2));
    assertThat(clients)
        .filteredOn(NetClient::isClosed)
        .extracting(client -> client.disconnectReason().message())
        .containsExactly("the session is full");
    assertThat(sessions.hosted().players()).isEqualTo(2);

    sessions.await(sessions.update(SessionSettings.of("duel", 8).withJoinInProgress(false)));
    sessions.await(sessions.start());
    NetClient late = game.connect();
    game.runUntil(late::isClosed);
    assertThat(late.disconnectReason().message()).isEqualTo("the match has started");
  }

  @Test
  void aPlayerWhoReplacesTheirOwnConnectionStaysInALockedMatch() throws InterruptedException {
    Session session = create(DUEL.withJoinInProgress(false));
    provider.reservation = new Reservation(session, "ada");
    game.awaitJoin(game.add(sessions.await(join(session))));
    sessions.await(sessions.start());
    NetClient again = game.add(sessions.await(join(session)));
    game.run(Duration.ofSeconds(2));
    assertThat(again.disconnectReason()).isNull();
    assertThat(provider.identities).containsExactly("ada");
    assertThat(sessions.hosted().players()).isOne();

    again.close();
    game.runUntil(() -> game.server().players().isEmpty());
    NetClient afterLeaving = game.add(sessions.await(join(session)));
    game.runUntil(afterLeaving::isClosed);
    assertThat(afterLeaving.disconnectReason().message()).isEqualTo("the match has started");
  }

  @Test
  void aSessionEndsWithItsServer() throws InterruptedException {
    create(DUEL);
    game.server().close();
    eventually(provider.listed::isEmpty);
    assertThat(sessions.hosted()).isNull();
    assertThat(failureOf(sessions, sessions.create(game.server(), DUEL)).kind())
        .isEqualTo(Kind.CLOSED);
  }

  @Test
  void resultsWaitForTheGameThread() throws InterruptedException {
    provider.page = new CompletableFuture<>();
    try (Sessions onServer = Sessions.builder(SCHEMA).provider(provider).build()) {
      onServer.deliverOn(game.server());
      CompletableFuture<Thread> polled =
          sessions.find(SessionQuery.ANY).thenApply(page -> Thread.currentThread());
      CompletableFuture<Thread> ticked =
          onServer.find(SessionQuery.ANY).thenApply(page -> Thread.currentThread());
      Thread other = new Thread(() -> provider.page.complete(new SessionPage(List.of(), null)));
      other.start();
      other.join();
      assertThat(List.of(polled, ticked)).noneMatch(CompletableFuture::isDone);
      sessions.poll();
      game.step();
      assertThat(polled).isCompletedWithValue(Thread.currentThread());
      assertThat(ticked).isCompletedWithValue(Thread.currentThread());
    }
  }

  @Test
  void aSilentProviderTimesOutAndLeavesNoSession() {
    provider.written = new CompletableFuture<>();
    try (Sessions hasty =
        Sessions.builder(SCHEMA).provider(provider).timeout(Duration.ofMillis(20)).build()) {
      SessionException failure = failureOf(hasty, hasty.create(game.server(), DUEL));
      assertThat(failure.kind()).isEqualTo(Kind.TIMEOUT);
      assertThat(failure).hasMessage("Creating the session got no answer in 20 ms");
      assertThat(hasty.hosted()).isNull();
      assertThat(provider.listed).isEmpty();
    }
  }

  @Test
  void aProvidersOwnFailureIsTheCause() {
    IOException cause = new IOException("line\ndown");
    provider.page = CompletableFuture.failedFuture(cause);
    assertThat(failureOf(sessions, sessions.find(SessionQuery.ANY)))
        .hasCause(cause)
        .hasMessage("line?down");
  }

  @Test
  void closingFailsWhatIsUnfinishedAndWhatComesLater() throws InterruptedException {
    Session session = create(DUEL);
    provider.page = new CompletableFuture<>();
    List<CompletableFuture<?>> results =
        new ArrayList<>(List.of(sessions.find(SessionQuery.ANY), join(session)));
    sessions.close();
    results.add(sessions.create(game.server(), DUEL));
    assertThat(results)
        .allMatch(CompletableFuture::isDone)
        .allMatch(result -> failureOf(sessions, result).kind() == Kind.CLOSED);
    assertThat(provider.listed).isEmpty();
    eventually(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("ghostline-sessions")));
  }

  @Test
  void closingCompletesWhatAnExecutorNeverGotTo() {
    sessions.deliverOn(forgotten -> {});
    CompletableFuture<SessionPage> answered = sessions.find(SessionQuery.ANY);
    provider.page = new CompletableFuture<>();
    CompletableFuture<SessionPage> unanswered = sessions.find(SessionQuery.ANY);
    sessions.close();
    assertThat(answered).isCompleted();
    assertThat(unanswered).isCompletedExceptionally();
  }

  @Test
  @Timeout(5)
  void awaitingOnTheThreadOfTheExecutorDoesNotHang() throws InterruptedException {
    sessions.deliverOn(game.server());
    assertThat(create(DUEL)).isEqualTo(sessions.hosted());
  }

  @Test
  void aTicketDoesNotStayInTheBuilderForTheNextServer() throws InterruptedException {
    Session session = create(DUEL);
    NetClient.Builder builder = NetClient.builder(SCHEMA);
    provider.reservation = new Reservation(session, "secret");
    sessions.await(sessions.join(session, builder, game.network()::open)).close();
    provider.reservation = new Reservation(session, null);
    game.awaitJoin(game.add(sessions.await(sessions.join(session, builder, game.network()::open))));
    assertThat(logins).containsExactly("");
  }

  @Test
  void aCancelledJoinOpensNoTransport() throws InterruptedException {
    List<String> opened = new ArrayList<>();
    sessions
        .join(
            create(DUEL),
            NetClient.builder(SCHEMA),
            () -> {
              opened.add("transport");
              return game.network().open();
            })
        .cancel(false);
    sessions.poll();
    assertThat(opened).isEmpty();
  }

  @Test
  void aTicketReachesNoServerButThePinnedOne() throws InterruptedException {
    Session real = create(DUEL);
    Session other = withAnotherKey(real);
    provider.reservation = new Reservation(other, "secret");
    assertThat(provider.reservation.toString()).doesNotContain("secret");
    assertThat(failureOf(sessions, join(real))).hasMessageContaining("another key");
    assertThat(
            failureOf(
                sessions,
                sessions.join(other, NetClient.builder(SCHEMA).plaintext(), game.network()::open)))
        .hasMessageContaining("plaintext");
    NetClient client = game.add(sessions.await(join(other)));
    game.runUntil(client::isClosed);
    assertThat(client.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.WRONG_KEY);
    assertThat(logins).isEmpty();
  }

  @Test
  void aSessionOfAnotherBuildCannotBeJoined() throws InterruptedException {
    Session real = create(DUEL);
    Session other = new Session(real.id(), DUEL, 1, real.key(), real.address(), 0, false, null);
    assertThat(failureOf(sessions, join(other)).kind()).isEqualTo(Kind.SCHEMA_MISMATCH);
  }

  @Test
  void creatingFromAnotherThreadFailsAndKeepsTheOldSession() throws Exception {
    Session first = create(DUEL);
    game.step();
    List<CompletableFuture<Session>> second = new ArrayList<>();
    Thread other = new Thread(() -> second.add(sessions.create(game.server(), DUEL)));
    other.start();
    other.join();
    assertThat(failureOf(sessions, second.get(0))).hasMessageContaining("owns");
    assertThat(provider.listed.values()).containsExactly(first);
  }

  @Test
  void badSettingsNameTheirFault() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SessionSettings.of("", 2))
        .withMessageContaining("match type");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SessionSettings.of("duel", 0))
        .withMessageContaining("slots");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DUEL.withAttribute("name", "a\nb"))
        .withMessageContaining("U+000A");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DUEL.withAttribute("name", "x".repeat(765)))
        .withMessageContaining("769");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SessionQuery.ANY.withLimit(201))
        .withMessageContaining("201");
  }

  @Test
  void aLobbyTravelsOnceWhenEnoughAreInEvenIfTheProviderIsDown() throws InterruptedException {
    create(SessionSettings.of("raid", 8));
    provider.written = CompletableFuture.failedFuture(new IOException("down"));
    List<String> travels = new ArrayList<>();
    game.server().world().onTravel(travel -> travels.add(travel.level()));
    game.join().close();
    Lobby lobby = Lobby.open(sessions, game.server(), 2, "arena");
    NetClient first = game.join();
    game.run(Duration.ofSeconds(1));
    assertThat(lobby.missing()).isOne();
    assertThat(travels).isEmpty();

    NetClient second = game.join();
    game.runUntil(
        () -> first.world().level().equals("arena") && second.world().level().equals("arena"));
    game.join();
    game.run(Duration.ofSeconds(1));
    assertThat(travels).containsExactly("arena");
    assertThat(lobby.isWaiting()).isFalse();
    assertThat(sessions.hosted().started()).isTrue();
  }

  @Test
  void aLobbyNeedsNoSession() {
    Lobby.open(game.server(), 1, "arena");
    NetClient player = game.join();
    game.runUntil(() -> player.world().level().equals("arena"));
    assertThat(sessions.hosted()).isNull();
  }

  @Test
  void aLobbyCountsThoseAlreadyInAndCanBeCancelledOrStartedEarly() {
    game.join();
    Lobby.open(sessions, game.server(), 1, "cancelled").cancel();
    game.step();
    assertThat(game.server().world().level()).isEmpty();
    Lobby.open(sessions, game.server(), 1, "arena");
    game.step();
    assertThat(game.server().world().level()).isEqualTo("arena");
    Lobby.open(sessions, game.server(), 5, "early").startNow();
    assertThat(game.server().world().level()).isEqualTo("early");
  }
}
