package dev.ghostline.examples.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.ghostline.NetClient;
import dev.ghostline.fleet.Agones;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.TicketIssuer;
import dev.ghostline.fleet.TicketKeys;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.Sessions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;

@Timeout(60)
@EnabledIf("dev.ghostline.fleet.testing.LocalRedis#isAvailable")
class RaceServerTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final KeyPair KEYS = TicketKeys.generate();
  private static final byte[] GAME_SERVER =
      """
      {"status": {"address": "node.invalid", "ports": [{"name": "game", "port": 7002}]}}\
      """
          .getBytes(UTF_8);

  private final List<String> states = new CopyOnWriteArrayList<>();

  private HttpServer sidecar() throws IOException {
    HttpServer sidecar = HttpServer.create(ANY_PORT, 0);
    sidecar.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (!path.matches("/health|/gameserver")) {
              states.add(path);
            }
            exchange.sendResponseHeaders(200, GAME_SERVER.length);
            exchange.getResponseBody().write(GAME_SERVER);
          }
        });
    sidecar.start();
    return sidecar;
  }

  private static void until(Runnable step, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      step.run();
      LockSupport.parkNanos(2_000_000);
    }
  }

  private static NetClient join(RaceServer race, Session session) {
    NetClient client =
        NetClient.builder(Runner.schema())
            .login(new TicketIssuer(KEYS.getPrivate()).issue("ada", session))
            .connect(NettyTransport.bind(ANY_PORT), race.server.localAddress());
    until(client::tick, () -> client.isClosed() || client.isConnected());
    assertThat(client.disconnectReason()).isNull();
    return client;
  }

  @Test
  void anAllocatedServerShutsDownWhenItsOnePlayerLeavesBeforeTheRace() throws Exception {
    HttpServer sidecar = sidecar();
    try (LocalRedis redis = new LocalRedis();
        Sessions sessions =
            Sessions.builder(Runner.schema())
                .provider(RedisProvider.builder(redis.uri()).build())
                .build()) {
      CompletableFuture<RaceServer> started = new CompletableFuture<>();
      CompletableFuture<Void> ended =
          CompletableFuture.runAsync(
              () -> {
                try (RaceServer race =
                        new RaceServer(sessions, List.of(KEYS.getPublic()), ANY_PORT, 2);
                    Agones agones = Agones.attach(race.server, sidecar.getAddress().getPort())) {
                  started.complete(race);
                  race.run(agones, "game");
                }
              },
              task -> new Thread(task).start());
      until(() -> {}, () -> sessions.hosted() != null);
      try (NetClient first = join(started.get(), sessions.hosted());
          // Connecting again is not leaving.
          NetClient again = join(started.get(), sessions.hosted())) {
        until(first::tick, first::isClosed);
        int[] ticks = {0};
        until(again::tick, () -> states.contains("/allocate") && ++ticks[0] > 100);
        assertThat(again.isConnected()).isTrue();
      }
      ended.get(30, SECONDS);
      assertThat(states).containsExactly("/ready", "/allocate", "/shutdown");
    } finally {
      sidecar.stop(0);
    }
  }
}
