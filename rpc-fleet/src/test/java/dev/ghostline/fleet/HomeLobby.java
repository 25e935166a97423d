package dev.ghostline.fleet;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Lobby services, hosts and guests on loopback, ticked on the test's thread. */
final class HomeLobby {
  static final Schema SCHEMA = Schema.of();
  static final SessionSettings DUEL = SessionSettings.of("duel", 2);
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  record Host(Sessions sessions, NetServer server, Session session) {}

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final List<Sessions> polled = new ArrayList<>();
  final List<NetEndpoint> ticked = new ArrayList<>();

  <T extends AutoCloseable> T keep(T resource) {
    opened.push(resource);
    return resource;
  }

  static URI urlOf(LobbyService service) {
    return URI.create("http://127.0.0.1:" + service.localAddress().getPort());
  }

  URI start(LobbyService.Builder builder) {
    return urlOf(keep(builder.requestsPerSecond(1000).listen(ANY_PORT)));
  }

  static Transport socket() {
    return NettyTransport.bind(ANY_PORT);
  }

  Sessions sessions(InternetProvider.Builder provider) {
    return sessions(provider, builder -> builder);
  }

  Sessions sessions(InternetProvider.Builder provider, UnaryOperator<Sessions.Builder> settings) {
    Sessions sessions =
        keep(settings.apply(Sessions.builder(SCHEMA)).provider(provider.build()).build());
    polled.add(sessions);
    return sessions;
  }

  Sessions sessions(URI url) {
    return sessions(InternetProvider.builder(url));
  }

  Host host(Sessions sessions, Transport socket) {
    NetServer server =
        keep(NetServer.builder(SCHEMA).rejoinGrace(Duration.ofMinutes(1)).listen(socket));
    ticked.add(server);
    return new Host(sessions, server, await(sessions.create(server, DUEL)));
  }

  Host host(URI url) {
    return host(sessions(url), socket());
  }

  static CompletableFuture<NetClient> dial(Sessions sessions, String code) {
    return sessions.join(code, NetClient.builder(SCHEMA), HomeLobby::socket);
  }

  NetClient enter(CompletableFuture<NetClient> joining) {
    NetClient client = keep(await(joining));
    ticked.add(client);
    until(client::isConnected);
    return client;
  }

  void until(BooleanSupplier condition) {
    Waiting.until(
        () -> {
          ticked.forEach(NetEndpoint::tick);
          polled.forEach(Sessions::poll);
        },
        condition);
  }

  <T> T await(CompletableFuture<T> result) {
    until(result::isDone);
    return result.join();
  }

  SessionException failureOf(CompletableFuture<?> result) {
    until(result::isDone);
    return Waiting.failureOf(result);
  }

  void close() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }
}
