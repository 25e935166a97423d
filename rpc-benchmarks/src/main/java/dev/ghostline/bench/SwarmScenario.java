package dev.ghostline.bench;

import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Server;
import dev.ghostline.bench.calls.BareChannel;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetStats;
import dev.ghostline.netty.NettyTransport;
import io.netty.channel.Channel;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * A server for 1,000 real clients in another process, beside bare Netty exchanging as many
 * datagrams of the same size. Netty reads on a thread of its own, so a tick is the processor time
 * of all threads involved.
 *
 * <p>The server ticks each time the clients have: at 20 Hz, or as fast as one thread can run them
 * all. Otherwise it would be spared most of their input.
 */
final class SwarmScenario {
  static final int CLIENTS = 1000;
  static final int SEEN = 50;
  static final Schema SCHEMA = Schema.of(Walker.class);

  private static final long JOIN = TimeUnit.SECONDS.toNanos(20);
  private static final long WARM_UP = TimeUnit.SECONDS.toNanos(12);
  private static final long MEASURED = TimeUnit.SECONDS.toNanos(12);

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

  private final NetServer server;
  private final Set<SocketAddress> bareClients = ConcurrentHashMap.newKeySet();
  private int joined;
  private int disconnects;

  private SwarmScenario(NetServer server) {
    this.server = server;
    server.onLeave((player, reason) -> disconnects++);
    server.onJoin(
        player -> {
          int room = joined++ / SEEN;
          player.joinGroup(room);
          player.possess(
              server.world().spawn(Walker.class, player, walker -> walker.setGroup(room)));
        });
  }

  static void run(List<String> arguments) throws IOException, InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    NettyTransport transport =
        NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    long[] ourThreads =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread == Thread.currentThread() || !before.contains(thread))
            .mapToLong(SwarmScenario::idOf)
            .toArray();
    try (NetServer server =
            NetServer.builder(SCHEMA)
                .limits(Limits.builder().players(CLIENTS).keyAgreementsPerSecond(CLIENTS).build())
                .listen(transport);
        BareChannel loop = new BareChannel()) {
      SwarmScenario swarm = new SwarmScenario(server);
      Channel bare =
          loop.open(
              (channel, packet) -> {
                if (packet.content().readableBytes() == 1) {
                  swarm.bareClients.add(packet.sender());
                }
              });
      Process clients =
          Jvm.command(
                  SwarmClients.class,
                  1024,
                  List.of(
                      Integer.toString(transport.localAddress().getPort()),
                      Integer.toString(((InetSocketAddress) bare.localAddress()).getPort())))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try {
        Report report = swarm.measure(ourThreads, bare, clients.getInputStream());
        clients.getOutputStream().close();
        String complete =
            new String(clients.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .replace(SwarmClients.TICKED, "")
                .strip();
        Measures.check(
            complete.equals(Integer.toString(CLIENTS)),
            "only " + complete + " clients saw all their actors");
        System.out.println(
            "The limits on players and on key agreements a second are raised to "
                + CLIENTS
                + ". Only Ghostline is encrypted.\n");
        report.print();
      } finally {
        clients.destroy();
      }
    }
  }

  private Report measure(long[] ourThreads, Channel bare, InputStream clientTicks)
      throws IOException {
    for (long start = System.nanoTime();
        joined < CLIENTS && System.nanoTime() - start < JOIN;
        awaitClients(clientTicks)) {
      server.tick();
    }
    Measures.check(
        joined == CLIENTS && bareClients.size() == CLIENTS,
        joined + " clients and " + bareClients.size() + " bare sockets arrived");
    List<SocketAddress> recipients = List.copyOf(bareClients);
    long[] bareThread = {
      bare.eventLoop().submit(() -> idOf(Thread.currentThread())).syncUninterruptibly().getNow()
    };
    List<Long> ours = new ArrayList<>();
    List<Long> theirs = new ArrayList<>();
    List<Long> wall = new ArrayList<>();
    long inputs = 0;
    for (long from = System.nanoTime() + WARM_UP; System.nanoTime() - from < MEASURED; ) {
      long oursBefore = processorTime(ourThreads);
      long theirsBefore = processorTime(bareThread);
      NetStats before = server.stats();
      long start = System.nanoTime();
      server.tick();
      long took = System.nanoTime() - start;
      long datagrams = server.stats().datagramsSent() - before.datagramsSent();
      int size = (int) ((server.stats().bytesSent() - before.bytesSent()) / Math.max(1, datagrams));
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
      awaitClients(clientTicks);
      if (start - from >= 0) {
        ours.add(processorTime(ourThreads) - oursBefore);
        theirs.add(processorTime(bareThread) - theirsBefore);
        wall.add(took);
        inputs += server.stats().callsReceived() - before.callsReceived();
      }
    }
    double inputsPerTick = (double) inputs / wall.size();
    Measures.check(
        inputsPerTick > 0.95 * CLIENTS, "only " + inputsPerTick + " inputs arrived in a tick");
    Report report = new Report("tick", "processor ms, p50", "p99");
    report.row("ghostline", Measures.median(ours) / 1e6, Measures.percentile(ours, 0.99) / 1e6);
    report.row(
        "bare_netty", Measures.median(theirs) / 1e6, Measures.percentile(theirs, 0.99) / 1e6);
    report.figure("tick_vs_bare_netty", Measures.median(ours) / Measures.median(theirs));
    report.figure("tick_p99_ms", Measures.percentile(wall, 0.99) / 1e6);
    report.figure("inputs_per_tick", inputsPerTick);
    report.figure("tick_hz", wall.size() * 1e9 / (double) MEASURED);
    report.figure("disconnects", disconnects);
    return report;
  }

  private static void awaitClients(InputStream clientTicks) throws IOException {
    Measures.check(
        clientTicks.readNBytes(Math.max(1, clientTicks.available())).length > 0,
        "the clients' process has ended");
  }

  @SuppressWarnings("deprecation") // Its successor came after Java 17.
  private static long idOf(Thread thread) {
    return thread.getId();
  }

  private static long processorTime(long[] threads) {
    return LongStream.of(Measures.threads().getThreadCpuTime(threads)).sum();
  }
}
