package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.netty.NettyTransportGroup;
import dev.ghostline.web.WebListener;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The processor time of all of a server's threads for 100 players on WebSocket, and for 100 on UDP.
 * Each steers a rover 30 times a second and sees all the others. Their packets come spread evenly
 * over a tick, as those of real players do.
 */
final class WebScenario {
  private static final int PLAYERS = 100;
  private static final int HERTZ = 30;
  private static final int ROUNDS = 3;
  private static final int WARM_UP_SECONDS = 6;
  private static final int MEASURED_SECONDS = 6;
  private static final Schema SCHEMA = Schema.of(Rover.class);

  @NetClass
  abstract static class Rover extends Actor {
    @Replicated
    @Quantized(min = -500, max = 500, precision = 0.01)
    float x;

    @Replicated
    @Quantized(min = -500, max = 500, precision = 0.01)
    float y;

    @Server(reliable = false, withValidation = false)
    abstract void serverSteer(float heading);

    void serverSteer_Implementation(float heading) {
      x += (float) Math.cos(heading) / 8;
      y += (float) Math.sin(heading) / 8;
    }
  }

  private record Sample(
      double millisPerSecond, double packetsInPerSecond, double kilobytesOutPerSecond) {}

  private final List<NetClient> clients = new ArrayList<>();
  private final Rover[] rovers = new Rover[PLAYERS];
  private final SplittableRandom random = new SplittableRandom(1);

  private WebScenario() {}

  static void run() throws Exception {
    Report report = new Report("round", "transport", "server ms/s", "packets in/s", "kB out/s");
    double[][] millis = new double[2][ROUNDS];
    for (int round = 0; round <= ROUNDS; round++) {
      for (int web = 0; web < 2; web++) {
        Sample sample = new WebScenario().measure(web == 1);
        // The first round is for the compiler.
        if (round > 0) {
          millis[web][round - 1] = sample.millisPerSecond();
          report.row(
              round,
              web == 1 ? "WebSocket" : "UDP",
              sample.millisPerSecond(),
              sample.packetsInPerSecond(),
              sample.kilobytesOutPerSecond());
        }
      }
    }
    Arrays.stream(millis).forEach(Arrays::sort);
    report.figure("cpu_vs_udp", millis[1][ROUNDS / 2] / millis[0][ROUNDS / 2]);
    report.print();
  }

  private Sample measure(boolean web) throws Exception {
    InetSocketAddress free = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    Set<Thread> others = Thread.getAllStackTraces().keySet();
    Transport listening = web ? WebListener.builder().bind(free) : NettyTransport.bind(free);
    NetServer server = NetServer.builder(SCHEMA).listen(listening);
    server.onJoin(player -> server.world().spawn(Rover.class, player));
    Thread game = new Thread(() -> server.run(HERTZ), "server");
    game.start();
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeAll(others);
    try (NettyTransportGroup sockets = NettyTransportGroup.create()) {
      InetSocketAddress address = (InetSocketAddress) listening.localAddress();
      for (int i = 0; i < PLAYERS; i++) {
        String host = "127.0.3." + (1 + i);
        join(
            i,
            web ? new WebSocketLine(host, address) : sockets.bind(new InetSocketAddress(host, 0)),
            address);
      }
      play(WARM_UP_SECONDS);
      NetStats before = CompletableFuture.supplyAsync(server::stats, server).get();
      long cpuNs = -cpuNsOf(threads);
      long startNs = System.nanoTime();
      play(MEASURED_SECONDS);
      cpuNs += cpuNsOf(threads);
      double seconds = (double) (System.nanoTime() - startNs) / 1e9;
      NetStats after = CompletableFuture.supplyAsync(server::stats, server).get();
      if (!clients.stream().allMatch(each -> each.world().actors(Rover.class).size() == PLAYERS)) {
        throw new IllegalStateException("Not every player sees every rover");
      }
      clients.forEach(NetClient::close);
      return new Sample(
          (double) cpuNs / 1e6 / seconds,
          (double) (after.datagramsReceived() - before.datagramsReceived()) / seconds,
          (double) (after.bytesSent() - before.bytesSent()) / 1e3 / seconds);
    } finally {
      game.interrupt();
      game.join();
      server.close();
    }
  }

  private void join(int number, Transport line, InetSocketAddress server) {
    NetClient client = NetClient.builder(SCHEMA).connect(line, server);
    client
        .world()
        .onSpawn(
            Rover.class, rover -> rovers[number] = rover.isLocallyOwned() ? rover : rovers[number]);
    clients.add(client);
  }

  private void play(int seconds) {
    long startNs = System.nanoTime();
    for (int turn = 0; turn < seconds * HERTZ * PLAYERS; turn++) {
      LockSupport.parkNanos(
          startNs + turn * 1_000_000_000L / (HERTZ * PLAYERS) - System.nanoTime());
      if (rovers[turn % PLAYERS] != null) {
        rovers[turn % PLAYERS].serverSteer(random.nextFloat(6.28f));
      }
      clients.get(turn % PLAYERS).tick();
    }
  }

  private static long cpuNsOf(Set<Thread> threads) {
    return threads.stream()
        .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
        .sum();
  }
}
