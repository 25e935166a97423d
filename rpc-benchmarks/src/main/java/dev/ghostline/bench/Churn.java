package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Shows whether memory stays flat while actors and players come and go. The server and all its
 * clients share one heap, on a simulated network with encryption and 2% loss.
 */
final class Churn {
  private static final int CLIENTS = 100;
  private static final int SECONDS_BETWEEN_LEAVERS = 3;
  private static final int SAMPLES = 12;

  /**
   * The first quarter of a run does not count as growth: actors are still seen for the first time.
   */
  private static final int SETTLING_SHARE = 4;

  private record Player(NetClient client, SimulatedTransport transport) {}

  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final SplittableRandom random = new SplittableRandom(2);
  private final List<Player> players = new ArrayList<>();
  private final NetServer server;
  private final ChurnWorld world;
  private final int hertz;
  private int leavers;
  private int disconnects;
  private int errors;

  private Churn(int hertz) {
    this.hertz = hertz;
    network.setFaults(
        LinkFaults.NONE
            .withDelay(Duration.ofMillis(40))
            .withJitter(Duration.ofMillis(10))
            .withLoss(0.02));
    server = NetServer.builder(ChurnWorld.SCHEMA).listen(network.bind(7777));
    server.onError(this::countError);
    world = new ChurnWorld(server, CLIENTS);
    for (int i = 0; i < CLIENTS; i++) {
      players.add(connect());
    }
  }

  /** Takes the simulated minutes (60) and the tick rate (6). */
  static void run(List<String> arguments) {
    int minutes = arguments.isEmpty() ? 60 : Integer.parseInt(arguments.get(0));
    int hertz = arguments.size() < 2 ? 6 : Integer.parseInt(arguments.get(1));
    if (minutes < 1 || hertz < 1) {
      throw new IllegalArgumentException("The minutes and the tick rate must be at least 1");
    }
    new Churn(hertz).measure(minutes);
  }

  private void measure(int minutes) {
    Report report = new Report("minute", "live MB", "relevant per client", "actors", "wall s");
    long start = System.nanoTime();
    double[] live = new double[SAMPLES];
    double relevant = 0;
    int second = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      while (second < minutes * 60 * (sample + 1) / SAMPLES) {
        playSecond(++second);
      }
      double relevantNow = meanRelevant();
      relevant += relevantNow / SAMPLES;
      live[sample] = liveMegabytes();
      report.row(
          second / 60.0,
          live[sample],
          relevantNow,
          server.world().actors(Actor.class).size(),
          secondsSince(start));
      System.err.printf(Locale.ROOT, "minute %.1f: %.1f MB%n", second / 60.0, live[sample]);
    }
    int settled = SAMPLES / SETTLING_SHARE - 1;
    report.figure("simulated_minutes", minutes);
    report.figure("tick_hz", hertz);
    report.figure("wall_seconds", secondsSince(start));
    report.figure("max_heap_mb", (double) Runtime.getRuntime().maxMemory() / (1 << 20));
    report.figure("peak_live_mb", Arrays.stream(live).max().orElseThrow());
    report.figure("settled_at_minute", (double) minutes / SETTLING_SHARE);
    report.figure("growth_mb", live[SAMPLES - 1] - live[settled]);
    report.figure("mean_relevant_per_client", relevant);
    report.figure("actors_replaced", world.replaced());
    report.figure("players_replaced", leavers);
    report.figure("unplanned_disconnects", disconnects);
    report.figure("errors", errors);
    players.forEach(player -> player.client().close());
    players.clear();
    report.figure("live_mb_without_clients", liveMegabytes());
    server.close();
    report.print();
  }

  private void playSecond(int second) {
    if (second % SECONDS_BETWEEN_LEAVERS == 0) {
      replaceOnePlayer();
    }
    for (int tick = 0; tick < hertz; tick++) {
      server.receive();
      world.advance(1f / hertz);
      server.tickActors(1f / hertz);
      server.send();
      players.forEach(player -> player.client().tick());
      network.advanceNanos(1_000_000_000L / hertz);
    }
    for (int i = 0; i < CLIENTS; i++) {
      NetClient client = players.get(i).client();
      if (client.isClosed()) {
        System.err.println("A client was disconnected: " + client.disconnectReason());
        disconnects++;
        players.set(i, connect());
      } else if (client.isConnected()
          && random.nextInt(20) == 0
          && client.controller().pawn() instanceof ChurnWorld.Walker pawn) {
        pawn.serverSteer(random.nextFloat(6.28f));
      }
    }
  }

  /** One in four vanishes without a goodbye, and is left for the server to time out. */
  private void replaceOnePlayer() {
    Player leaver = players.set(random.nextInt(CLIENTS), connect());
    if (++leavers % 4 == 0) {
      leaver.transport().crash();
    }
    leaver.client().close();
  }

  private Player connect() {
    SimulatedTransport transport = network.open();
    NetClient client =
        NetClient.builder(ChurnWorld.SCHEMA).connect(transport, server.localAddress());
    client.onError(this::countError);
    return new Player(client, transport);
  }

  private void countError(Throwable error) {
    if (errors++ == 0) {
      System.err.println("A hook threw: " + error);
    }
  }

  private double meanRelevant() {
    return players.stream()
        .map(Player::client)
        .filter(NetClient::isConnected)
        .mapToInt(client -> client.world().actors(Actor.class).size())
        .average()
        .orElse(0);
  }

  private static double liveMegabytes() {
    System.gc();
    return (double) (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory())
        / (1 << 20);
  }

  private static double secondsSince(long start) {
    return (double) (System.nanoTime() - start) / 1e9;
  }
}
