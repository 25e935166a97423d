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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SocketDrainTest {
  /** Few enough for the smallest socket buffer. */
  private static final int BURST = 50;

  @RegisterExtension final Loopback loopback = new Loopback();

  private final List<Integer> numbers = new ArrayList<>();
  private final List<Long> sentAtNs = new ArrayList<>();
  private final List<Long> arrivalsNs = new ArrayList<>();

  private void send(NettyTransport from, NettyTransport to) {
    byte[] data = ByteBuffer.allocate(4).putInt(sentAtNs.size()).array();
    sentAtNs.add(System.nanoTime());
    from.send(data, 4, to.localAddress());
  }

  private void poll(NettyTransport server) {
    server.poll(
        (data, length, sender, arrivalNs) -> {
          numbers.add(ByteBuffer.wrap(data).getInt());
          arrivalsNs.add(arrivalNs);
        });
  }

  private void receiveAll(NettyTransport server) {
    await(
        "all that was sent",
        () -> {
          poll(server);
          return numbers.size() >= sentAtNs.size();
        });
  }

  private void load(NettyTransport client, NettyTransport server) {
    await(
        "batching",
        () -> {
          receiveAll(server);
          for (int i = 0; i < BURST; i++) {
            send(client, server);
          }
          return server.isBatching();
        });
  }

  @OnEachBackend
  void datagramsKeepTheirOrderAndAreNeverEarlyAsLoadComesAndGoes(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    for (int round = 0; round < 3; round++) {
      load(client, server);
      await(
          "a light load to end the batching",
          () -> {
            send(client, server);
            server.idle(TimeUnit.MILLISECONDS.toNanos(10));
            return !server.isBatching();
          });
      send(client, server);
    }
    receiveAll(server);
    assertThat(numbers).isEqualTo(IntStream.range(0, sentAtNs.size()).boxed().toList());
    assertThat(arrivalsNs).isSorted();
    assertThat(numbers).allMatch(number -> arrivalsNs.get(number) - sentAtNs.get(number) >= 0);
  }

  @OnEachBackend
  void aPollDoesNotWaitForTheTimer(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    CompletableFuture<Void> held = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    server.start(
        () -> {
          if (server.isBatching()) {
            held.complete(null);
            released.join();
          }
        });
    try {
      while (!held.isDone()) {
        load(client, server);
      }
      send(client, server);
      receiveAll(server);
    } finally {
      released.complete(null);
    }
  }

  @OnEachBackend
  void theTimerReadsForAGameThatDoesNotPoll(Backend real) {
    FailingBackend backend = new FailingBackend(real);
    NettyTransport server = loopback.bind(backend);
    load(loopback.bind(real), server);
    backend.failingBatchReads.set(2);
    await("two reads by the timer", () -> backend.failingBatchReads.get() == 0);
    receiveAll(server);
    assertReaches(loopback.bind(real), server);
  }

  @OnEachBackend
  void aGameThatAwaitsDatagramsIsNotBatchedUnderLoad(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    NettyTransport client = loopback.bind(backend);
    load(client, server);
    receiveAll(server);
    int batched = 0;
    int trips = 20 * DrainPace.BUSY_PER_WINDOW;
    for (int trip = 0; trip < trips; trip++) {
      send(client, server);
      while (numbers.size() < sentAtNs.size()) {
        server.awaitDatagram(TimeUnit.HOURS.toNanos(1));
        poll(server);
      }
      batched += server.isBatching() ? 1 : 0;
    }
    assertThat(batched).isLessThan(trips / 2);
  }

  @OnEachBackend
  void anOversizedDatagramIsDroppedNotCut(Backend backend) throws IOException {
    NettyTransport server = loopback.bind(backend);
    try (DatagramSocket other = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      load(loopback.bind(backend), server);
      receiveAll(server);
      for (int length : new int[] {Transport.MAX_DATAGRAM + 1, 9000, Transport.MAX_DATAGRAM}) {
        other.send(new DatagramPacket(new byte[length], length, server.localAddress()));
      }
    }
    assertThat(Loopback.receive(server, 1).get(0).data().array()).hasSize(Transport.MAX_DATAGRAM);
  }

  @OnEachBackend
  void closingEndsTheBatching(Backend backend) {
    NettyTransport server = loopback.bind(backend);
    load(loopback.bind(backend), server);
    server.close();
    assertThat(server.isBatching()).isFalse();
  }
}
