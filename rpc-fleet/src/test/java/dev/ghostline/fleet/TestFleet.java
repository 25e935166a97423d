package dev.ghostline.fleet;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.HttpProvider;
import dev.ghostline.sessions.testing.ProviderContract;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.KeyPair;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Redis, a lobby service, and servers and players over UDP, all on loopback and ticked by the test.
 */
final class TestFleet implements ProviderContract.Store {
  static final String NEEDS_REDIS = "dev.ghostline.fleet.testing.LocalRedis#isAvailable";
  static final Schema SCHEMA = Schema.of();
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  static final KeyPair KEYS = TicketKeys.generate();
  private static final ServerIdentity NOBODY = ServerKey.generate().identity();

  record Host(NetServer server, Session session) {}

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<NetEndpoint> endpoints = new ArrayList<>();
  private final List<Sessions> allSessions = new ArrayList<>();
  final LocalRedis redis = own(new LocalRedis());
  final RedisProvider directory = newHost();
  final LobbyService lobby = own(lobbyBuilder().listen(ANY_PORT));

  /** A token is the player's name, but for two. */
  LobbyService.Builder lobbyBuilder() {
    return LobbyService.builder(
        directory,
        new TicketIssuer(KEYS.getPrivate()),
        token -> {
          if (token.equals("crash")) {
            throw new IOException("the accounts' password is hunter2");
          }
          return Optional.of(token).filter(name -> !name.equals("banned"));
        });
  }

  static Session session(SessionSettings settings) {
    return new Session(
        UUID.randomUUID().toString(),
        settings,
        SCHEMA.hash(),
        NOBODY,
        InetSocketAddress.createUnresolved("server.invalid", 7777),
        0,
        false,
        null);
  }

  <T extends AutoCloseable> T own(T resource) {
    opened.push(resource);
    return resource;
  }

  @Override
  public RedisProvider newHost() {
    return newHost(Duration.ofMinutes(1));
  }

  RedisProvider newHost(Duration expiry) {
    return own(RedisProvider.builder(redis.uri()).expiry(expiry).build());
  }

  @Override
  public HttpProvider newPlayer() {
    return player(UUID.randomUUID().toString());
  }

  URI lobbyUri() {
    return URI.create("http://localhost:" + lobby.localAddress().getPort());
  }

  HttpProvider player(String name) {
    return own(new HttpProvider(lobbyUri(), () -> name));
  }

  Sessions sessions(SessionProvider provider) {
    Sessions sessions =
        own(Sessions.builder(SCHEMA).provider(provider).timeout(Duration.ofSeconds(30)).build());
    allSessions.add(sessions);
    return sessions;
  }

  Host host(SessionSettings settings, Duration expiry) throws InterruptedException {
    return host(settings, expiry, Duration.ZERO);
  }

  Host host(SessionSettings settings, Duration expiry, Duration rejoinGrace)
      throws InterruptedException {
    Sessions sessions = sessions(newHost(expiry));
    NetServer server =
        tickToo(
            NetServer.builder(SCHEMA)
                .rejoinGrace(rejoinGrace)
                .preLogin(new TicketGate(sessions, List.of(KEYS.getPublic())))
                .listen(NettyTransport.bind(ANY_PORT)));
    return new Host(server, sessions.await(sessions.create(server, settings)));
  }

  CompletableFuture<NetClient> join(Sessions player, Session session) {
    return player.join(session, NetClient.builder(SCHEMA), () -> NettyTransport.bind(ANY_PORT));
  }

  <E extends NetEndpoint> E tickToo(E endpoint) {
    endpoints.add(own(endpoint));
    return endpoint;
  }

  void runUntil(BooleanSupplier condition) {
    Waiting.until(
        () -> {
          allSessions.forEach(Sessions::poll);
          endpoints.forEach(NetEndpoint::tick);
        },
        condition);
  }

  void close() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }
}
