package dev.ghostline.fleet;

import static dev.ghostline.fleet.HomeLobby.DUEL;
import static dev.ghostline.fleet.HomeLobby.SCHEMA;
import static dev.ghostline.fleet.HomeLobby.dial;
import static dev.ghostline.fleet.HomeLobby.socket;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.fleet.HomeLobby.Host;
import dev.ghostline.net.ForwardingTransport;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import dev.ghostline.sessions.testing.ProviderContract;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hosting from home as a game sees it, on real sockets over loopback. */
class HostedGamesTest {
  private final HomeLobby home = new HomeLobby();
  private final URI url = home.start(LobbyService.builder().hostedGames());

  @AfterEach
  void close() throws Exception {
    home.close();
  }

  static ProviderContract.Store storeAt(URI forHosts, URI forPlayers) {
    return new ProviderContract.Store() {
      @Override
      public SessionProvider newHost() {
        return InternetProvider.builder(forHosts).listPublicly().build();
      }

      @Override
      public SessionProvider newPlayer() {
        return InternetProvider.builder(forPlayers).build();
      }
    };
  }

  @ParameterizedTest
  @MethodSource("dev.ghostline.sessions.testing.ProviderContract#clauses")
  void keepsTheContract(ProviderContract clause) {
    clause.verify(storeAt(url, url));
  }

  @Test
  void aFriendJoinsByTheCodeHoweverItIsTypedAndPinsTheKey() {
    Host host = home.host(url);
    String code = host.session().code();
    Sessions friend = home.sessions(url);
    assertThat(code).matches("\\w{3}-\\w{3}-\\w{3}").isEqualTo(host.sessions().hosted().code());
    assertThat(host.session().toString()).doesNotContain(code, "127.0.0.1");

    for (String typed :
        List.of(
            code.toLowerCase(Locale.ROOT).replace("-", ""),
            " " + code.replace('-', ' ') + "\n",
            "\u201c" + code.replace('-', '\u2013') + "\u200b\u201d.",
            (char) (code.charAt(0) + 0xFEE0) + code.substring(1))) {
      assertThat(home.await(friend.findByCode(typed)).id()).isEqualTo(host.session().id());
    }
    assertThat(InternetProvider.isCode("24.246.77.99")).isFalse();
    NetClient client = home.enter(dial(friend, code));
    assertThat(client.serverIdentity()).isEqualTo(host.server().serverIdentity());
    assertThat(client.connectionStats().path()).isEqualTo(NetPath.DIRECT);
    assertThat(home.await(friend.find(SessionQuery.ANY)).sessions()).isEmpty();
  }

  @Test
  void aPublicGameIsFoundAndJoinedAsOnALanUntilItIsFull() {
    Host host = home.host(home.sessions(InternetProvider.builder(url).listPublicly()), socket());
    Sessions player = home.sessions(url);
    Session found = home.await(player.find(SessionQuery.of("duel"))).sessions().get(0);
    assertThat(found.code()).isNull();
    for (int i = 0; i < DUEL.slots(); i++) {
      home.enter(player.join(found, NetClient.builder(SCHEMA), HomeLobby::socket));
    }
    home.until(() -> home.await(player.find(SessionQuery.ANY)).sessions().isEmpty());
    assertThat(home.failureOf(dial(player, host.session().code())).kind()).isEqualTo(Kind.FULL);
  }

  @Test
  void aDestroyedSessionLosesItsCodeButTakesARejoinAndANewSession() {
    Host host = home.host(url);
    Sessions friend = home.sessions(url);
    Session session = home.await(friend.findByCode(host.session().code()));
    NetClient first = home.enter(dial(friend, session.code()));
    home.await(host.sessions().destroy());

    assertThat(home.failureOf(dial(friend, session.code())))
        .returns(Kind.NOT_FOUND, SessionException::kind)
        .hasMessageContaining("The host has gone");
    NetClient back =
        home.enter(
            friend.join(
                session, NetClient.builder(SCHEMA).rejoin(first.rejoinToken()), HomeLobby::socket));
    Session next = home.await(host.sessions().create(host.server(), DUEL));
    home.enter(dial(friend, next.code()));
    assertThat(next.code()).isNotEqualTo(session.code());
    assertThat(back.isConnected()).isTrue();
    assertThat(host.server().players()).hasSize(2);
  }

  @Test
  void aServerThatTheGameHasWrappedMeanwhileTakesGuestsOfANewSession() {
    Host host = home.host(url);
    host.server().wrapTransport(ForwardingTransport::new);
    Session next = home.await(host.sessions().create(host.server(), DUEL));
    home.enter(dial(home.sessions(url), next.code()));
  }

  @Test
  void anEarlierProvidersSessionDoesNotEndTheRelayAlone() throws Exception {
    InetSocketAddress relay = silentServer();
    InetSocketAddress stun = silentServer();
    Set<SocketAddress> recipients = ConcurrentHashMap.newKeySet();
    LobbyService first = LobbyService.builder().hostedGames().listen(HomeLobby.ANY_PORT);
    InetSocketAddress address = first.localAddress();
    Host host =
        home.host(
            home.sessions(HomeLobby.urlOf(first)),
            new ForwardingTransport(socket()) {
              @Override
              public void send(byte[] data, int length, SocketAddress recipient) {
                recipients.add(recipient);
              }
            });
    URI withRelay =
        home.start(LobbyService.builder().hostedGames().relay(relay, "a secret for tests"));
    home.await(
        home.sessions(InternetProvider.builder(withRelay).relayOnly()).create(host.server(), DUEL));

    // New servers make the earlier listing set the socket up again, as it does each minute.
    first.close();
    home.keep(LobbyService.builder().hostedGames().stunServer(stun).listen(address));
    home.await(host.sessions().update(DUEL));
    host.server().tick();
    assertThat(recipients).contains(relay).doesNotContain(stun);
  }

  private InetSocketAddress silentServer() throws SocketException {
    return (InetSocketAddress)
        home.keep(new DatagramSocket(HomeLobby.ANY_PORT)).getLocalSocketAddress();
  }

  @Test
  void aMatchOutlastsTheServiceAndGetsItsCodeBackFromANewOne() {
    LobbyService first = LobbyService.builder().hostedGames().listen(HomeLobby.ANY_PORT);
    URI address = HomeLobby.urlOf(first);
    Host host = home.host(address);
    Sessions friend = home.sessions(address);
    NetClient client = home.enter(dial(friend, host.session().code()));
    first.close();

    long received = client.stats().datagramsReceived();
    home.until(() -> client.stats().datagramsReceived() > received + 5);
    assertThat(home.failureOf(host.sessions().start()).kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(home.failureOf(dial(friend, host.session().code())).kind())
        .isEqualTo(Kind.UNAVAILABLE);

    home.keep(
        LobbyService.builder()
            .hostedGames()
            .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), address.getPort())));
    assertThat(home.await(host.sessions().update(DUEL)).code()).isEqualTo(host.session().code());
    home.enter(dial(friend, host.session().code()));
    assertThat(client.isConnected()).isTrue();
  }

  @Test
  void wrongCodesAreNamedAndRunOutButRightOnesCostNothing() {
    String code = home.host(url).session().code();
    Sessions guesser = home.sessions(url);
    for (int i = 0; i < 15; i++) {
      home.await(guesser.findByCode(code));
      assertThat(home.failureOf(dial(guesser, "ABC-123")))
          .returns(Kind.NO_SUCH_CODE, SessionException::kind)
          .hasMessageContaining("That is no code");
    }
    for (int i = 0; i < 10; i++) {
      assertThat(home.failureOf(dial(guesser, "ccc ccc ccc")))
          .returns(Kind.NO_SUCH_CODE, SessionException::kind)
          .hasMessageContaining("No game has the code CCC-CCC-CCC");
    }
    home.until(() -> home.failureOf(dial(guesser, "CCCCCCCCC")).kind() == Kind.BUSY);
    assertThat(home.failureOf(dial(guesser, code))).hasMessageContaining("Too many wrong codes");
  }

  /** The three share their wait. */
  @Test
  void aJoinThatFindsNoWaySaysWhyAndClosesItsSocket() {
    Transport mute =
        new ForwardingTransport(socket()) {
          @Override
          public void send(byte[] data, int length, SocketAddress recipient) {}
        };
    String walledIn = home.host(home.sessions(url), mute).session().code();
    AtomicBoolean isCutOff = new AtomicBoolean();
    InternetProvider.Builder failing =
        InternetProvider.builder(url).token(() -> isCutOff.get() ? "" : "token");
    Host gone = home.host(home.sessions(failing), socket());
    home.ticked.remove(gone.server());
    isCutOff.set(true);
    AtomicInteger closed = new AtomicInteger();
    Sessions friend = home.sessions(url);
    Sessions hasty =
        home.sessions(
            InternetProvider.builder(url), builder -> builder.timeout(Duration.ofSeconds(2)));

    List<CompletableFuture<NetClient>> joins =
        List.of(
            join(friend, walledIn, closed),
            join(friend, gone.session().code(), closed),
            join(hasty, walledIn, closed));

    assertThat(home.failureOf(joins.get(0)))
        .returns(Kind.NO_PATH, SessionException::kind)
        .hasMessageContainingAll("no direct path", "has no relay", "Forward the game's UDP port");
    assertThat(home.failureOf(joins.get(1)))
        .returns(Kind.NOT_FOUND, SessionException::kind)
        .hasMessageContaining("The host has gone");
    assertThat(home.failureOf(joins.get(2)).kind()).isEqualTo(Kind.TIMEOUT);
    home.until(() -> closed.get() == 3);
  }

  private static CompletableFuture<NetClient> join(
      Sessions sessions, String code, AtomicInteger closed) {
    AtomicBoolean isClosed = new AtomicBoolean();
    return sessions.join(
        code,
        NetClient.builder(SCHEMA),
        () ->
            new ForwardingTransport(socket()) {
              @Override
              public void close() {
                super.close();
                closed.addAndGet(isClosed.getAndSet(true) ? 0 : 1);
              }
            });
  }

  @Test
  void settingsThatCannotWorkAreRefusedWithTheirCause() {
    NetServer server = home.keep(NetServer.builder(SCHEMA).listen(socket()));
    assertThat(
            home.failureOf(
                home.sessions(InternetProvider.builder(url).relayOnly()).create(server, DUEL)))
        .returns(Kind.INVALID, SessionException::kind)
        .hasMessageContaining("this lobby service has none");
    assertThatIllegalStateException()
        .isThrownBy(() -> LobbyService.builder().listen(HomeLobby.ANY_PORT));

    URI withAccounts =
        home.start(
            LobbyService.builder()
                .hostedGames()
                .authenticator(token -> Optional.of(token).filter("ada"::equals)));
    assertThat(home.failureOf(home.sessions(withAccounts).create(server, DUEL)).kind())
        .isEqualTo(Kind.UNAUTHORIZED);
    Sessions ada = home.sessions(InternetProvider.builder(withAccounts).token(() -> "ada"));
    home.ticked.add(server);
    home.enter(dial(ada, home.await(ada.create(server, DUEL)).code()));

    try (Sessions lan = Sessions.builder(SCHEMA).build()) {
      lan.deliverOn(Runnable::run);
      assertThat(home.failureOf(dial(lan, "CCCCCCCCC")).kind()).isEqualTo(Kind.INVALID);
    }
  }
}
