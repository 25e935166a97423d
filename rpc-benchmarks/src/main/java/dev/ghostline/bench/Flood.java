package dev.ghostline.bench;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.netty.NettyTransportGroup;
import dev.ghostline.web.WebListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * 64 players at 60 Hz while a flood arrives at their server, and newcomers who join through it. The
 * server, the players and the flood have a thread each, and share one heap of 256 MB. With a
 * listener for browsers, the flood goes there; half of the players and the newcomers are on
 * WebSockets, and a quarter of the players on WebTransport.
 */
final class Flood {
  private static final int PLAYERS = 64;
  private static final int HERTZ = 60;
  private static final int PACKETS_PER_SECOND = 20_000;
  private static final int NEWCOMERS = 8;
  private static final Duration WARM_UP = Duration.ofSeconds(3);
  private static final Duration FLOOD = Duration.ofSeconds(25);
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Schema schema = Schema.of(FloodPlayer.class);
  private final NetServer server;
  private final NettyTransportGroup sockets;
  private final List<NetClient> clients = new ArrayList<>();
  private final List<FloodPlayer> players = new ArrayList<>();
  private final List<Long> joinMillis = new ArrayList<>();
  private final @Nullable WebListener web;
  private @Nullable QuicClients quic;
  private long nextTick = System.nanoTime();

  /** Where the hostile packets come from. */
  interface Source {
    void run(int perSecond, Duration time) throws IOException;

    long sent();
  }

  private Flood(NettyTransportGroup sockets, boolean hasWeb) throws IOException {
    this.sockets = sockets;
    server =
        NetServer.builder(schema)
            .controller(FloodPlayer.class)
            .listen(
                NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
    web = hasWeb ? listenForBrowsers() : null;
  }

  private WebListener listenForBrowsers() throws IOException {
    Path large = Files.write(Files.createTempFile("flood", null), new byte[1 << 20]);
    WebListener listener =
        WebListener.builder()
            .file("large", large.toUri().toURL())
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    Files.delete(large);
    server.alsoListen(listener);
    return listener;
  }

  static void run(boolean hasWeb) throws Exception {
    try (NettyTransportGroup sockets = NettyTransportGroup.create()) {
      Flood flood = new Flood(sockets, hasWeb);
      Thread serverThread = new Thread(() -> flood.server.run(HERTZ), "server");
      serverThread.start();
      try {
        flood.measure().print();
      } finally {
        flood.clients.forEach(NetClient::close);
        serverThread.interrupt();
        serverThread.join();
        flood.server.close();
        if (flood.quic != null) {
          flood.quic.close();
        }
      }
    }
  }

  private Report measure() throws Exception {
    for (int i = 0; i < PLAYERS; i++) {
      connect(i % 4 == 1 ? quicLine("127.0.0.2") : line("127.0.0.1", i % 2 == 0))
          .onConnect(controller -> players.add((FloodPlayer) controller));
    }
    if (!tickUntil(() -> players.size() == PLAYERS, PATIENCE, true)) {
      throw new IllegalStateException("Only " + players.size() + " players got in");
    }
    tickUntil(() -> false, WARM_UP, true);

    Report report = new Report("flood", "a second");
    if (web == null) {
      try (FloodSource source = new FloodSource((InetSocketAddress) server.localAddress())) {
        double seconds = endure(source, report);
        report.row("with a valid cookie", Math.round((double) source.withCookie() / seconds));
        report.row("keys agreed for them", Math.round((double) source.welcomes() / seconds));
      }
    } else {
      int quicPort = web.webTransportPort().orElseThrow();
      try (WebFloodSource source = new WebFloodSource(web.localAddress(), quicPort)) {
        double seconds = endure(source, report);
        report.row("connections opened", Math.round((double) source.connections() / seconds));
        report.row("answered by QUIC", Math.round((double) source.retries() / seconds));
        report.row("QUIC handshakes", Math.round((double) source.quic.handshakes.sum() / seconds));
        report.row("CONNECTs answered", Math.round((double) source.quic.answers.sum() / seconds));
        report.row(
            "WebTransport datagrams", Math.round((double) source.quic.datagrams.sum() / seconds));
      }
    }
    return report;
  }

  /** Returns how many seconds it took. */
  private double endure(Source source, Report report) throws Exception {
    Sample before = sample();
    FutureTask<Boolean> flooding =
        new FutureTask<>(
            () -> {
              source.run(PACKETS_PER_SECOND, FLOOD);
              return true;
            });
    new Thread(flooding, "flood").start();
    for (int i = 1; i <= NEWCOMERS; i++) {
      tickUntil(flooding::isDone, FLOOD.dividedBy(NEWCOMERS + 2), true);
      admitNewcomer("127.0.2." + i);
    }
    tickUntil(flooding::isDone, FLOOD, true);
    flooding.get();
    Sample after = sample();
    tickUntil(() -> lostCalls() == 0 && joinMillis.size() == NEWCOMERS, PATIENCE, false);
    return report(report, source, before, after);
  }

  private Transport line(String host, boolean prefersWeb) {
    return prefersWeb && web != null
        ? new WebSocketLine(host, web.localAddress())
        : sockets.bind(new InetSocketAddress(host, 0));
  }

  private Transport quicLine(String host) {
    if (web == null) {
      return line("127.0.0.1", false);
    }
    if (quic == null) {
      quic = new QuicClients("quic-players");
    }
    return new WebTransportLine(
        quic.bind(host),
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), web.webTransportPort().orElseThrow()));
  }

  private NetClient connect(Transport line) {
    NetClient client =
        NetClient.builder(schema).pin(server.serverIdentity()).connect(line, server.localAddress());
    clients.add(client);
    return client;
  }

  private void admitNewcomer(String host) {
    long start = System.nanoTime();
    connect(line(host, true))
        .onConnect(controller -> joinMillis.add((System.nanoTime() - start) / 1_000_000));
  }

  /** Ticks every client until a condition holds or the time is up, and returns which. */
  private boolean tickUntil(BooleanSupplier condition, Duration limit, boolean calling) {
    long period = 1_000_000_000 / HERTZ;
    for (long start = System.nanoTime(); !condition.getAsBoolean(); ) {
      long now = System.nanoTime();
      if (now - start > limit.toNanos()) {
        return false;
      }
      if (nextTick - now > 0) {
        LockSupport.parkNanos(nextTick - now);
        continue;
      }
      nextTick = (now - nextTick > period ? now : nextTick) + period;
      for (FloodPlayer player : players) {
        if (calling && !player.isDestroyed()) {
          player.serverInput(player.sent++);
        }
      }
      clients.forEach(NetClient::tick);
    }
    return true;
  }

  private long lostCalls() {
    return players.stream().mapToLong(player -> player.sent - player.echoed).sum();
  }

  /** The counters at one moment. What no client sent and the server read is the flood. */
  private record Sample(long nanos, long serverTicks, long calls, long floodRead) {}

  private Sample sample() throws Exception {
    NetStats stats = CompletableFuture.supplyAsync(server::stats, server).get(5, TimeUnit.SECONDS);
    long honest = clients.stream().mapToLong(client -> client.stats().datagramsSent()).sum();
    long calls = players.stream().mapToLong(player -> player.sent).sum();
    return new Sample(System.nanoTime(), stats.ticks(), calls, stats.datagramsReceived() - honest);
  }

  private double report(Report report, Source source, Sample before, Sample after) {
    double seconds = (double) (after.nanos - before.nanos) / 1e9;
    long sent = Math.round((double) source.sent() / seconds);
    long read = Math.round((double) (after.floodRead - before.floodRead) / seconds);
    report.row("datagrams sent", sent);
    report.row("read by the server", read);
    report.figure("lost_calls", lostCalls());
    report.figure("disconnects", clients.stream().filter(NetClient::isClosed).count());
    report.figure(
        "newcomer_ms", joinMillis.size() < NEWCOMERS ? "never" : Collections.max(joinMillis));
    report.figure("server_hz", (double) (after.serverTicks - before.serverTicks) / seconds);
    report.figure("player_hz", (double) (after.calls - before.calls) / PLAYERS / seconds);
    report.figure("flood_sent_per_second", sent);
    report.figure("flood_read_per_second", read);
    report.figure("max_heap_mb", Runtime.getRuntime().maxMemory() >> 20);
    return seconds;
  }
}
