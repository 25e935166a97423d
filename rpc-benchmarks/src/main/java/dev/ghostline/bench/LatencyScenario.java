package dev.ghostline.bench;

import dev.ghostline.bench.calls.BareChannel;
import dev.ghostline.bench.calls.GhostlinePair;
import io.netty.channel.Channel;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * The round trip of a reliable call and its answer on loopback, beside Netty echoing on its event
 * loops.
 */
final class LatencyScenario {
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 8;
  private static final int TRIPS = 20_000;

  private LatencyScenario() {}

  static void run(List<String> arguments) throws InterruptedException {
    Histogram ours = new Histogram(3);
    Histogram bare = new Histogram(3);
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      if (round == 0) {
        ours.reset();
        bare.reset();
      }
      pingGhostline(ours);
      pingBare(bare);
    }
    Report report = new Report("round trip", "p50 us", "p99 us");
    report.row("ghostline", micros(ours, 50), micros(ours, 99));
    report.row("bare_netty", micros(bare, 50), micros(bare, 99));
    report.figure("p50_vs_bare_netty", micros(ours, 50) / micros(bare, 50));
    report.figure("p99_vs_bare_netty", micros(ours, 99) / micros(bare, 99));
    System.out.println("Ghostline's cap on bytes a second is lifted. Only it is encrypted.\n");
    report.print();
  }

  private static double micros(Histogram trips, double percentile) {
    return (double) trips.getValueAtPercentile(percentile) / 1000;
  }

  private static void pingGhostline(Histogram trips) {
    try (GhostlinePair pair = new GhostlinePair(null)) {
      for (int trip = 0; trip < TRIPS; trip++) {
        long start = System.nanoTime();
        pair.pingPong();
        trips.recordValue(System.nanoTime() - start);
      }
    }
  }

  private static void pingBare(Histogram trips) throws InterruptedException {
    CountDownLatch left = new CountDownLatch(TRIPS);
    try (BareChannel far = new BareChannel();
        BareChannel near = new BareChannel()) {
      SocketAddress echo =
          far.open(
                  (channel, packet) ->
                      BareChannel.send(channel, packet.content().retain(), packet.sender()))
              .localAddress();
      Channel pinger =
          near.open(
              (channel, packet) -> {
                trips.recordValue(System.nanoTime() - packet.content().readLong());
                left.countDown();
                if (left.getCount() > 0) {
                  ping(channel, echo);
                }
              });
      ping(pinger, echo);
      Measures.check(left.await(20, TimeUnit.SECONDS), "a bare datagram was lost");
    }
  }

  private static void ping(Channel channel, SocketAddress echo) {
    BareChannel.send(
        channel, channel.alloc().directBuffer(Long.BYTES).writeLong(System.nanoTime()), echo);
  }
}
