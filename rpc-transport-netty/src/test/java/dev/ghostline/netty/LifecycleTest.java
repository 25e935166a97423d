package dev.ghostline.netty;

import static dev.ghostline.netty.Loopback.assertReaches;
import static dev.ghostline.netty.Loopback.await;
import static dev.ghostline.netty.Loopback.ioThreads;
import static dev.ghostline.netty.Loopback.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifecycleTest {
  @RegisterExtension final Loopback loopback = new Loopback();

  @OnEachBackend
  void aHundredStartsAndFailedBindsLeaveNothingBehind(Backend backend) {
    assertThat(ResourceLeakDetector.getLevel()).isEqualTo(ResourceLeakDetector.Level.PARANOID);
    NettyTransport client = loopback.bind(backend);
    NettyTransport first = loopback.bind(backend);
    InetSocketAddress address = first.localAddress();
    first.close();
    long descriptors = openDescriptors();

    try (CapturedLog log = new CapturedLog()) {
      for (int i = 0; i < 100; i++) {
        try (NettyTransport server = loopback.bind(backend, address)) {
          server.start(() -> {});
          assertReaches(client, server);
          assertThatThrownBy(() -> loopback.bind(backend, address))
              .isInstanceOf(UncheckedIOException.class)
              .hasMessageContaining("127.0.0.1:" + address.getPort());
          send(client, address, 10);
          send(client, address, 10);
        }
        assertThat(ioThreads()).hasSize(1);
      }
      // Proves that the detector has looked, and that we would see its report.
      ByteBufAllocator.DEFAULT.directBuffer(1).touch("on purpose, " + backend);
      await(
          "the detector's report",
          () -> {
            System.gc();
            ByteBufAllocator.DEFAULT.directBuffer(1).release();
            return log.text().contains("on purpose, " + backend);
          });
      ByteBufAllocator.DEFAULT.directBuffer(1).release();
      assertThat(log.text()).containsOnlyOnce("LEAK:");
    }
    // The JVM opens a few files of its own meanwhile; a leak would be one or more per round.
    assertThat(openDescriptors() - descriptors).isLessThan(20);
  }

  @OnEachBackend
  void aHostThatDoesNotResolveIsNamed(Backend backend) {
    // Not a valid literal, so no name server is asked.
    InetSocketAddress unknown = InetSocketAddress.createUnresolved("[::zz]", 7777);
    assertThatThrownBy(() -> loopback.bind(backend, unknown))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("[::zz]");
    assertThat(ioThreads()).isEmpty();
    assertThatThrownBy(() -> loopback.bind(backend).resolve(unknown))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("[::zz]");
  }

  @OnEachBackend
  void theHeartbeatOutlivesItsOwnFailureAndMayClose(Backend backend) {
    NettyTransport transport = loopback.bind(backend);
    List<Thread> beats = new CopyOnWriteArrayList<>();
    String log =
        standardError(
            () -> {
              transport.start(
                  () -> {
                    beats.add(Thread.currentThread());
                    if (beats.size() < 3) {
                      throw new IllegalStateException("on purpose");
                    }
                    transport.close();
                  });
              await("the thread to end", () -> ioThreads().isEmpty());
            });
    assertThat(beats).hasSize(3).allMatch(Thread::isDaemon);
    assertThat(log).containsOnlyOnce("on purpose");
    assertThatThrownBy(() -> transport.start(() -> {})).isInstanceOf(IllegalStateException.class);
  }

  @OnEachBackend
  void anInterruptedThreadClosesFullyWhileAnotherSends(Backend backend)
      throws InterruptedException {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    AtomicInteger sends = new AtomicInteger();
    Thread sender =
        new Thread(
            () -> {
              while (!Thread.currentThread().isInterrupted()) {
                send(client, server.localAddress(), 1);
                sends.incrementAndGet();
              }
            });
    String log =
        standardError(
            () -> {
              sender.start();
              await("sends", () -> sends.get() > 10);
              Thread.currentThread().interrupt();
              client.close();
              assertThat(Thread.interrupted()).isTrue();
              assertThat(ioThreads()).hasSize(1);
              int atClose = sends.get();
              await("sends after the close", () -> sends.get() > atClose + 10);
            });
    sender.interrupt();
    sender.join();
    assertThat(log).isEmpty();
  }

  @OnEachBackend
  void aGroupSharesOneThreadAndItsMembersCloseAlone(Backend backend) {
    NettyTransport last;
    try (NettyTransportGroup group = new NettyTransportGroup(backend)) {
      NettyTransport server = group.bind(Loopback.address("127.0.0.1"));
      List<NettyTransport> bots = Stream.generate(group::open).limit(200).toList();
      assertThat(ioThreads()).hasSize(1);
      assertThatThrownBy(() -> group.bind(server.localAddress()))
          .isInstanceOf(UncheckedIOException.class);
      for (NettyTransport bot : bots) {
        assertReaches(server, bot);
        bot.close();
        assertReaches(group.bind(bot.localAddress()), server);
      }
      last = server;
    }
    assertThat(ioThreads()).isEmpty();
    last.close();
    loopback.bind(backend, last.localAddress());
  }

  @Test
  void aClosedGroupRefuses() {
    NettyTransportGroup group = NettyTransportGroup.create();
    group.close();
    group.close();
    assertThatThrownBy(group::open).isInstanceOf(IllegalStateException.class);
  }

  private static long openDescriptors() {
    String[] descriptors = new File("/dev/fd").list();
    return descriptors == null ? 0 : descriptors.length;
  }

  private static String standardError(Runnable action) {
    try (CapturedLog log = new CapturedLog()) {
      action.run();
      return log.text();
    }
  }
}
