package dev.ghostline.bench;

import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Server;
import dev.ghostline.bench.calls.BareChannel;
import dev.ghostline.net.NetStats;
import io.netty.channel.Channel;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * A server for 1,000 real clients in another process, beside bare Netty exchanging as many
 * datagrams of the same size. Netty reads on a thread of its own, so a tick is the processor time
 * of all threads involved.
 *
 * <p>The server ticks each time the clients have: at 20 Hz, or as fast as one thread can run them
 * all. Otherwise it would be spared most of their input. Afterwards a second server, which offloads
 * its sending, gets 1,000 clients of its own and takes turns with the first.
 */
final class SwarmScenario {
  static final int CLIENTS = 1000;
  static final int SEEN = 50;
  static final Schema SCHEMA = Schema.of(Walker.class);

  private static final long JOIN = TimeUnit.SECONDS.toNanos(20);
  private static final long WARM_UP = TimeUnit.SECONDS.toNanos(12);
  private static final long MEASURED = TimeUnit.SECONDS.toNanos(10);

  /** Shorter, since the second server runs code that the first has warmed up. */
  private static final long SECOND_WARM_UP = TimeUnit.SECONDS.toNanos(4);

  /** A player's pawn, which walks where its input turns it. */
  @NetClass
  abstract static class Walker extends Body {
    private double heading;

    @Server(reliable = false)
    abstract void steer(@Quantized(min = -1, max = 1, precision = 0.01) float turn);

    boolean steer_Validate(float turn) {
      return Math.abs(turn) <= 1;
    }

    void steer_Implementation(float turn) {
      heading += turn * 0.2;
    }

    @Override
    protected void tick(float seconds) {
      x += (float) (3 * Motion.STEP * Math.sin(heading));
      z += (float) (3 * Motion.STEP * Math.cos(heading));
      qy = (float) Math.sin(heading / 2);
      qw = (float) Math.cos(heading / 2);
    }
  }

  /** One tick, in processor time but for {@code wallNs}. */
  private record Tick(
      long gameThreadNs, long allThreadsNs, long bareNs, long wallNs, long inputs) {}

  /** In the order of the marks that the clients print: the default one, and the offloading one. */
  private final List<SwarmServer> servers;

  private final Channel bare;
  private final DataInputStream fromClients;

  private SwarmScenario(List<SwarmServer> servers, Channel bare, DataInputStream fromClients) {
    this.servers = servers;
    this.bare = bare;
    this.fromClients = fromClients;
  }

  static void run(List<String> arguments) throws IOException {
    Set<SocketAddress> bareClients = ConcurrentHashMap.newKeySet();
    try (SwarmServer plain = new SwarmServer(false);
        SwarmServer offloading = new SwarmServer(true);
        BareChannel loop = new BareChannel()) {
      Channel bare =
          loop.open(
              (channel, packet) -> {
                if (packet.content().readableBytes() == 1) {
                  bareClients.add(packet.sender());
                }
              });
      String barePort = Integer.toString(((InetSocketAddress) bare.localAddress()).getPort());
      Process clients =
          Jvm.command(SwarmClients.class, 2048, List.of(barePort, plain.port(), offloading.port()))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try {
        SwarmScenario swarm =
            new SwarmScenario(
                List.of(plain, offloading), bare, new DataInputStream(clients.getInputStream()));
        swarm.awaitJoins(plain);
        Measures.check(bareClients.size() == CLIENTS, bareClients.size() + " bare sockets arrived");
        List<SocketAddress> recipients = List.copyOf(bareClients);
        List<Tick> alone = swarm.measure(WARM_UP, recipients).get(0);
        clients.getOutputStream().write(0);
        clients.getOutputStream().flush();
        swarm.awaitJoins(offloading);
        List<List<Tick>> inTurns = swarm.measure(SECOND_WARM_UP, recipients);
        clients.getOutputStream().close();
        swarm.report(alone, inTurns.get(0), inTurns.get(1), swarm.checkCopies());
      } finally {
        clients.destroy();
      }
    }
  }

  private void awaitJoins(SwarmServer server) throws IOException {
    for (long start = System.nanoTime(); server.joined() < CLIENTS; ) {
      Measures.check(System.nanoTime() - start < JOIN, "some clients did not get in");
      SwarmServer next = servers.get(awaitClients());
      next.server.tick();
      next.recordFrame();
    }
  }

  /** Returns each server's ticks. */
  private List<List<Tick>> measure(long warmUpNs, List<SocketAddress> recipients)
      throws IOException {
    List<List<Tick>> ticks = List.of(new ArrayList<>(), new ArrayList<>());
    long[] bareThread = {
      bare.eventLoop().submit(() -> idOf(Thread.currentThread())).syncUninterruptibly().getNow()
    };
    int previous = -1;
    int turn = awaitClients();
    for (long from = System.nanoTime() + warmUpNs; System.nanoTime() - from < MEASURED; ) {
      SwarmServer ours = servers.get(turn);
      long transportBefore = processorTime(ours.threads);
      long bareBefore = processorTime(bareThread);
      NetStats before = ours.server.stats();
      long start = System.nanoTime();
      long gameBefore = Measures.threads().getCurrentThreadCpuTime();
      ours.server.tick();
      long gameNs = Measures.threads().getCurrentThreadCpuTime() - gameBefore;
      long wallNs = System.nanoTime() - start;
      NetStats after = ours.server.stats();
      long datagrams = after.datagramsSent() - before.datagramsSent();
      int size = (int) ((after.bytesSent() - before.bytesSent()) / Math.max(1, datagrams));
      sendBare(datagrams, size, recipients);
      ours.recordFrame();
      int next = awaitClients();
      // A turn's first tick follows a rest, and no input arrives after its last.
      if (start - from >= 0 && previous == turn && next == turn) {
        ticks
            .get(turn)
            .add(
                new Tick(
                    gameNs,
                    gameNs + processorTime(ours.threads) - transportBefore,
                    processorTime(bareThread) - bareBefore,
                    wallNs,
                    after.callsReceived() - before.callsReceived()));
      }
      previous = turn;
      turn = next;
    }
    return ticks;
  }

  private void sendBare(long datagrams, int size, List<SocketAddress> recipients) {
    bare.eventLoop()
        .execute(
            () -> {
              for (int i = 0; i < datagrams; i++) {
                BareChannel.send(
                    bare,
                    bare.alloc().directBuffer(size).writeZero(size),
                    recipients.get(i % CLIENTS));
              }
            });
  }

  /** Waits for the clients to tick, and returns the index of the server whose ticked last. */
  private int awaitClients() throws IOException {
    byte[] marks = fromClients.readNBytes(Math.max(1, fromClients.available()));
    Measures.check(marks.length > 0, "the clients' process has ended");
    for (byte mark : marks) {
      servers.get(mark).onClientsTicked();
    }
    return marks[marks.length - 1];
  }

  private int checkCopies() throws IOException {
    while (fromClients.readByte() != SwarmClients.END_OF_TICKS) {
      // The servers no longer follow these ticks.
    }
    int copies = 0;
    for (SwarmServer server : servers) {
      copies += server.checkCopies(fromClients);
    }
    return copies;
  }

  private void report(
      List<Tick> alone, List<Tick> plain, List<Tick> offloading, int copiesChecked) {
    for (List<Tick> each : List.of(alone, plain, offloading)) {
      Measures.check(
          meanInputs(each) > 0.95 * CLIENTS,
          "only " + meanInputs(each) + " inputs arrived in a tick");
    }
    Report report = new Report("tick", "processor ms, p50", "p99");
    row(report, "ghostline", alone, Tick::allThreadsNs);
    row(report, "bare_netty", alone, Tick::bareNs);
    row(report, "in turns: default", plain, Tick::allThreadsNs);
    row(report, "its game thread", plain, Tick::gameThreadNs);
    row(report, "in turns: offloading", offloading, Tick::allThreadsNs);
    row(report, "its game thread", offloading, Tick::gameThreadNs);
    report.figure(
        "tick_vs_bare_netty", ms(alone, Tick::allThreadsNs, 0.5) / ms(alone, Tick::bareNs, 0.5));
    report.figure(
        "game_thread_share",
        ms(offloading, Tick::gameThreadNs, 0.5) / ms(plain, Tick::gameThreadNs, 0.5));
    report.figure(
        "wall_clock_share", ms(offloading, Tick::wallNs, 0.5) / ms(plain, Tick::wallNs, 0.5));
    report.figure("tick_p99_ms", ms(alone, Tick::wallNs, 0.99));
    report.figure("inputs_per_tick", meanInputs(alone));
    report.figure("tick_hz", alone.size() * 1e9 / (double) MEASURED);
    report.figure("copies_checked", copiesChecked);
    report.figure("disconnects", servers.stream().mapToInt(SwarmServer::disconnects).sum());
    System.out.println(
        "The limits on players and on key agreements a second are raised to "
            + CLIENTS
            + ". Only Ghostline is encrypted.\n");
    report.print();
  }

  private static void row(Report report, String name, List<Tick> ticks, Function<Tick, Long> ns) {
    report.row(name, ms(ticks, ns, 0.5), ms(ticks, ns, 0.99));
  }

  private static double ms(List<Tick> ticks, Function<Tick, Long> ns, double percentile) {
    return Measures.percentile(ticks.stream().map(ns).toList(), percentile) / 1e6;
  }

  private static double meanInputs(List<Tick> ticks) {
    return ticks.stream().mapToLong(Tick::inputs).average().orElse(0);
  }

  @SuppressWarnings("deprecation") // Its successor came after Java 17.
  static long idOf(Thread thread) {
    return thread.getId();
  }

  private static long processorTime(long[] threads) {
    return LongStream.of(Measures.threads().getThreadCpuTime(threads)).sum();
  }
}
