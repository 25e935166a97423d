package dev.ghostline.netty;

import static dev.ghostline.netty.Loopback.assertReaches;
import static dev.ghostline.netty.Loopback.await;
import static dev.ghostline.netty.Loopback.ioThreads;
import static dev.ghostline.netty.Loopback.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.Transport;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** After an error on its thread a transport receives again, or closes and says why. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class NetworkThreadErrorTest {
  private static final Transport.Receiver IGNORE = (data, length, sender, nanos) -> {};

  /** Keeps the load too light for batching, in which Netty would read nothing. */
  private static final long PAUSE_NS = 2_000_000;

  @RegisterExtension final Loopback loopback = new Loopback();
  private final CapturedLog log = new CapturedLog();

  @AfterEach
  void releaseTheLog() {
    log.close();
  }

  @OnEachBackend
  void aReadThatLacksMemoryCostsOnlyDatagrams(Backend real) {
    FailingBackend backend = new FailingBackend(real);
    NettyTransport server = loopback.bind(backend, new InetSocketAddress(0));
    NettyTransport client = loopback.bind(real);
    InetSocketAddress address = client.resolve(server.localAddress());
    // More than would end the transport if they came in a row.
    for (int i = 0; i < 12; i++) {
      backend.failingReads.set(1);
      AtomicBoolean heard = new AtomicBoolean();
      await(
          "a datagram after the error",
          () -> {
            send(client, address, 1);
            server.idle(PAUSE_NS);
            server.poll((data, length, sender, nanos) -> heard.set(true));
            return heard.get() && backend.failingReads.get() == 0;
          });
    }
    assertThat(log.text())
        .containsOnlyOnce("in a read, on purpose")
        .contains("(127.0.0.1:" + address.getPort() + ")");
    assertThat(client)
        .hasToString("NettyTransport[127.0.0.1:" + client.localAddress().getPort() + "]");
  }

  @OnEachBackend
  void aPlayerPlaysOnThroughIt(Backend real) {
    FailingBackend backend = new FailingBackend(real);
    NettyTransport socket = loopback.bind(backend, new InetSocketAddress(0));
    try (NetServer server = NetServer.builder(Schema.of()).listen(socket);
        NetClient client =
            NetClient.builder(Schema.of()).connect(loopback.bind(real), socket.localAddress())) {
      tickUntil(server, client, () -> !server.players().isEmpty());
      backend.failingReads.set(2);
      tickUntil(server, client, () -> backend.failingReads.get() == 0);
      long received = server.stats().datagramsReceived();
      tickUntil(server, client, () -> server.stats().datagramsReceived() > received + 3);
      assertThat(server.players()).hasSize(1);
    }
  }

  @OnEachBackend
  void readsThatAlwaysFailCloseIt(Backend real) {
    FailingBackend backend = new FailingBackend(real);
    NettyTransport server = loopback.bind(backend);
    backend.failingReads.set(Integer.MAX_VALUE);
    assertClosesBecause("in a read, on purpose", server, real);
  }

  @Test
  void aSocketThatCannotBeOpenedAgainClosesIt() {
    FailingBackend backend = new FailingBackend(new NioBackend());
    NettyTransport server = loopback.bind(backend);
    backend.openingFails = true;
    backend.failingReads.set(1);
    assertClosesBecause("no descriptor, on purpose", server, new NioBackend());
  }

  @OnEachBackend
  void theDeathOfTheThreadClosesEachTransportOnIt(Backend real) {
    FailingBackend backend = new FailingBackend(real);
    try (NettyTransportGroup group = new NettyTransportGroup(backend)) {
      List<NettyTransport> members = List.of(group.bind(new InetSocketAddress(0)), group.open());
      members.forEach(member -> member.start(() -> {}));
      backend.loopFails = true;
      members.forEach(member -> assertClosesBecause("in the loop, on purpose", member, real));
      assertThatThrownBy(group::open).isInstanceOf(UncheckedIOException.class);
    }
  }

  @OnEachBackend
  void aServerThatRunsOrWaitsLearnsOfIt(Backend real) {
    FailingBackend backend = new FailingBackend(real);
    NettyTransport socket = loopback.bind(backend);
    try (NetServer server = NetServer.builder(Schema.of()).listen(socket)) {
      List<Throwable> errors = new ArrayList<>();
      server.onError(errors::add);
      backend.loopFails = true;
      server.run(60, () -> socket.awaitDatagram(TimeUnit.HOURS.toNanos(1)));
      assertThat(server.isClosed()).isTrue();
      assertThat(errors).hasSize(1);
      assertThat(errors.get(0)).hasMessageContaining("in the loop, on purpose");
    }
    assertThat(ioThreads()).isEmpty();
  }

  @OnEachBackend
  void aHeapThatReallyFillsNeverLeavesItOpenAndDeaf(Backend backend) throws Exception {
    NettyTransport client = loopback.bind(backend);
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx24m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                FullHeapServer.class.getName(),
                backend.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      int port = Integer.parseInt(server.inputReader().readLine());
      while (!server.waitFor(2, TimeUnit.MILLISECONDS)) {
        send(client, new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 1000);
      }
      assertThat(server.inputReader().readLine())
          .matches(
              "receives again|.*can no longer receive: .*(OutOfMemory|NoClassDefFound)Error.*");
    } finally {
      server.destroyForcibly();
    }
  }

  private void assertClosesBecause(String cause, NettyTransport server, Backend backend) {
    NettyTransport client = loopback.bind(backend);
    InetSocketAddress address = client.resolve(server.localAddress());
    assertThatThrownBy(
            () ->
                await(
                    "the transport to give up",
                    () -> {
                      send(client, address, 1);
                      server.idle(PAUSE_NS);
                      server.poll(IGNORE);
                      return false;
                    }))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll("can no longer receive", cause);
    assertThatThrownBy(() -> server.poll(IGNORE)).hasMessageContaining(cause);
    assertThat(log.text()).contains(server + " has closed");
    assertReaches(client, loopback.bind(backend, address));
  }

  private static void tickUntil(NetServer server, NetClient client, BooleanSupplier condition) {
    await(
        "the game",
        () -> {
          LockSupport.parkNanos(PAUSE_NS);
          server.tick();
          client.tick();
          return condition.getAsBoolean();
        });
  }
}
