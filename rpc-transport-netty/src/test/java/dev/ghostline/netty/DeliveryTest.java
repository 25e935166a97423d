package dev.ghostline.netty;

import static dev.ghostline.netty.Loopback.assertReaches;
import static dev.ghostline.netty.Loopback.receive;
import static dev.ghostline.netty.Loopback.send;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.Transport;
import dev.ghostline.netty.Loopback.Arrival;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DeliveryTest {
  @RegisterExtension final Loopback loopback = new Loopback();

  static Stream<Arguments> backendsAndHosts() {
    return Loopback.backends().stream()
        .flatMap(
            backend -> Stream.of(Arguments.of(backend, "127.0.0.1"), Arguments.of(backend, "::1")));
  }

  @ParameterizedTest
  @MethodSource("backendsAndHosts")
  void wildcardSocketsTalkOverEitherFamily(Backend backend, String host) {
    InetAddress address = Loopback.address(host).getAddress();
    NettyTransport server = loopback.bind(backend, new InetSocketAddress(0));
    NettyTransport client = loopback.bind(backend, new InetSocketAddress(0));
    InetSocketAddress target =
        client.resolve(InetSocketAddress.createUnresolved(host, server.localAddress().getPort()));

    long before = server.nanoTime();
    byte[] sent = send(client, target, 100);
    Arrival request = receive(server, 1).get(0);
    assertThat(request.data().array()).isEqualTo(sent);
    assertThat(request.sender())
        .isEqualTo(new InetSocketAddress(address, client.localAddress().getPort()));
    assertThat(request.nanos() - before).isBetween(0L, server.nanoTime() - before);

    send(server, request.sender(), 1);
    assertThat(receive(client, 1).get(0).sender()).isEqualTo(target);
    assertReaches(client, server);
  }

  @ParameterizedTest
  @MethodSource("backendsAndHosts")
  void aFullDatagramArrivesWholeAfterManyTinyOnes(Backend backend, String host) {
    NettyTransport server = loopback.bind(backend, Loopback.address(host));
    NettyTransport client = loopback.bind(backend, Loopback.address(host));
    for (int round = 0; round < 5; round++) {
      for (int i = 0; i < 50; i++) {
        send(client, server.localAddress(), i % 2);
      }
      receive(server, 50);
    }
    byte[] full = send(client, server.localAddress(), Transport.MAX_DATAGRAM);
    assertThat(receive(server, 1).get(0).data().array()).isEqualTo(full);
  }

  @ParameterizedTest
  @MethodSource("backendsAndHosts")
  void oversizedDatagramsAreDroppedWhole(Backend backend, String host) throws IOException {
    NettyTransport server = loopback.bind(backend, Loopback.address(host));
    try (DatagramSocket stranger = new DatagramSocket(Loopback.address(host))) {
      for (int length : new int[] {Transport.MAX_DATAGRAM + 1, 2048, 2049, 9000, 7}) {
        stranger.send(new DatagramPacket(new byte[length], length, server.localAddress()));
      }
    }
    assertThat(receive(server, 1).get(0).data().array()).hasSize(7);
  }

  @ParameterizedTest
  @MethodSource("backendsAndHosts")
  void aVanishedPeerAndFailingSendsHarmNobody(Backend backend, String host) {
    NettyTransport server = loopback.bind(backend, Loopback.address(host));
    NettyTransport staying = loopback.bind(backend, Loopback.address(host));
    NettyTransport vanished = loopback.bind(backend, Loopback.address(host));
    vanished.close();
    for (int i = 0; i < 20; i++) {
      send(server, vanished.localAddress(), 10);
      send(server, Loopback.address(host), 10); // No system sends to port 0.
      send(server, InetSocketAddress.createUnresolved("[::zz]", 1), 10);
      send(server, staying.localAddress(), Transport.MAX_DATAGRAM + 1);
      assertReaches(server, staying);
      assertReaches(staying, server);
    }
    assertReaches(loopback.bind(backend, Loopback.address(host)), server);
  }

  @OnEachBackend
  void anInterruptedSenderLeavesTheSocketOpen(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    Thread.currentThread().interrupt();
    send(client, server.localAddress(), 5);
    assertThat(Thread.interrupted()).isTrue();
    receive(server, 1);
    assertReaches(server, client);
  }

  @OnEachBackend
  void concurrentSendsDoNotMix(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    List<CompletableFuture<byte[]>> sends =
        IntStream.range(0, 64)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> send(client, server.localAddress(), 100 + i),
                        task -> new Thread(task).start()))
            .toList();
    assertThat(receive(server, 64))
        .map(Arrival::data)
        .containsExactlyInAnyOrderElementsOf(
            sends.stream().map(sent -> ByteBuffer.wrap(sent.join())).toList());
  }

  @OnEachBackend
  @Timeout(20)
  void aDatagramEndsTheWaitForOne(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    client.start(() -> send(client, server.localAddress(), 1));
    AtomicBoolean arrived = new AtomicBoolean();
    while (!arrived.get()) {
      server.awaitDatagram(TimeUnit.HOURS.toNanos(1));
      server.poll((data, length, sender, nanos) -> arrived.set(true));
    }
  }
}
