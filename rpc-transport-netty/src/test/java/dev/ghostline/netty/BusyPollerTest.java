package dev.ghostline.netty;

import static dev.ghostline.netty.Loopback.assertReaches;
import static dev.ghostline.netty.Loopback.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.Transport;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BusyPollerTest {
  @RegisterExtension final Loopback loopback = new Loopback();

  private final List<Integer> numbers = new ArrayList<>();

  private void spin(NettyTransport transport, BooleanSupplier until) {
    while (!until.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
      transport.poll((data, length, sender, nanos) -> numbers.add(ByteBuffer.wrap(data).getInt()));
    }
  }

  private static void send(NettyTransport from, NettyTransport to, int number) {
    from.send(ByteBuffer.allocate(4).putInt(number).array(), 4, to.localAddress());
  }

  @OnEachBackend
  void datagramsKeepTheirOrderWhileTheSocketChangesHands(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    int sent = 0;
    for (int round = 0; round < 10; round++) {
      while (!server.isBusyPolling()) {
        send(client, server, sent++);
        int expected = sent - 20;
        int polls = 0;
        do {
          server.poll((data, length, from, nanos) -> numbers.add(ByteBuffer.wrap(data).getInt()));
        } while (polls++ < 10 || numbers.size() < expected);
      }
      send(client, server, sent++);
      await("the loop to take the socket back", () -> !server.isBusyPolling());
      send(client, server, sent++);
    }
    int total = sent;
    spin(server, () -> numbers.size() == total);
    assertThat(numbers).isEqualTo(IntStream.range(0, total).boxed().toList());
  }

  @OnEachBackend
  void aDatagramEndsAWaitThatFollowsBusyPolling(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    spin(server, server::isBusyPolling);
    send(client, server, 7);
    server.awaitDatagram(TimeUnit.MINUTES.toNanos(1));
    spin(server, () -> !numbers.isEmpty());
    assertThat(numbers).containsExactly(7);
    assertReaches(client, server);
  }

  @OnEachBackend
  void anOversizedDatagramIsDroppedNotCut(Backend backend) throws IOException {
    NettyTransport server = loopback.bind(backend);
    try (DatagramSocket other = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      spin(server, server::isBusyPolling);
      for (int length : new int[] {Transport.MAX_DATAGRAM + 1, 9000, Transport.MAX_DATAGRAM}) {
        byte[] data = ByteBuffer.allocate(length).putInt(length).array();
        other.send(new DatagramPacket(data, length, server.localAddress()));
      }
      spin(server, () -> !numbers.isEmpty());
    }
    assertThat(numbers).containsExactly(Transport.MAX_DATAGRAM);
  }

  @OnEachBackend
  void closingEndsTheLoan(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    spin(server, server::isBusyPolling);
    server.close();
    assertThat(server.isBusyPolling()).isFalse();
  }
}
