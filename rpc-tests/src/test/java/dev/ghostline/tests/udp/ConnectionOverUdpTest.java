package dev.ghostline.tests.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections on real sockets, on loopback. */
class ConnectionOverUdpTest {
  @NetClass
  abstract static class Echo extends PlayerController {
    final List<Integer> heard = new ArrayList<>();

    @Server(reliable = true, withValidation = false)
    abstract void serverSay(int number);

    @Client(reliable = true)
    abstract void clientSay(int number);

    void serverSay_Implementation(int number) {
      clientSay(number);
    }

    void clientSay_Implementation(int number) {
      heard.add(number);
    }
  }

  private static final Schema SCHEMA = Schema.of(Echo.class);
  private static final List<Integer> NUMBERS = IntStream.range(0, 2000).boxed().toList();

  private static NettyTransport bind(String host) {
    return NettyTransport.bind(new InetSocketAddress(host, 0));
  }

  private static NetServer listen(String host) {
    return NetServer.builder(SCHEMA).controller(Echo.class).listen(bind(host));
  }

  private static void tickUntil(BooleanSupplier condition, NetEndpoint... endpoints) {
    long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left").isPositive();
      Stream.of(endpoints).forEach(NetEndpoint::tick);
      LockSupport.parkNanos(2_000_000);
    }
  }

  private static void assertEchoes(NetServer server, NetClient client) {
    tickUntil(client::isConnected, server, client);
    Echo echo = (Echo) client.controller();
    NUMBERS.forEach(echo::serverSay);
    tickUntil(() -> echo.heard.size() >= NUMBERS.size(), server, client);

    assertThat(echo.heard).isEqualTo(NUMBERS);
  }

  private static boolean isLocal(String host) throws IOException {
    return java.net.NetworkInterface.getByInetAddress(InetAddress.getByName(host)) != null;
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "::1"})
  void callsCrossBothFamiliesOfAddress(String host) throws IOException {
    assumeTrue(isLocal(host), "This machine has no " + host);
    try (NetServer server = listen(host);
        NetClient client =
            NetClient.builder(SCHEMA)
                .pin(server.serverIdentity())
                .connect(bind(host), server.localAddress())) {
      assertEchoes(server, client);
    }
  }

  @Test
  void aRealTransportCanBeWrappedInDelayAndLoss() {
    LinkFaults faults = LinkFaults.NONE.withDelay(Duration.ofMillis(20)).withLoss(0.2);
    try (NetServer server = listen("127.0.0.1");
        NetClient client =
            NetClient.builder(SCHEMA)
                .connect(
                    FaultyTransport.wrap(bind("127.0.0.1"), faults, 1), server.localAddress())) {
      assertEchoes(server, client);

      assertThat(client.connectionStats().minRoundTrip()).isGreaterThan(Duration.ofMillis(19));
    }
  }

  @Test
  void aServerThatOffloadsSendingDeliversInOrderAndSaysGoodbye() {
    NetServer server =
        NetServer.builder(SCHEMA).controller(Echo.class).offloadSending().listen(bind("127.0.0.1"));
    try (server;
        NetClient client =
            NetClient.builder(SCHEMA).connect(bind("127.0.0.1"), server.localAddress())) {
      assertEchoes(server, client);
      assertThat(Thread.getAllStackTraces().keySet())
          .map(Thread::getName)
          .contains("ghostline-net-send");
      Echo echo = (Echo) client.controller();

      ((Echo) server.players().get(0)).clientSay(-1);
      server.close();
      tickUntil(client::isClosed, client);

      assertThat(echo.heard).endsWith(-1);
      assertThat(client.disconnectReason())
          .extracting(DisconnectReason::kind)
          .isEqualTo(DisconnectReason.Kind.SERVER_SHUTDOWN);
    }
  }

  @Test
  void theTransportsThreadSpeaksForAStalledServer() {
    try (NetServer server = listen("127.0.0.1");
        NetClient client =
            NetClient.builder(SCHEMA).connect(bind("127.0.0.1"), server.localAddress())) {
      tickUntil(client::isConnected, server, client);
      long sentByTicks = server.stats().datagramsSent();
      long handshake = client.stats().datagramsReceived();
      tickUntil(() -> client.stats().datagramsReceived() > handshake + sentByTicks, client);

      assertEchoes(server, client);
    }
  }
}
