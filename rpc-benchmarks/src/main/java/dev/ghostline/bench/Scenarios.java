package dev.ghostline.bench;

import java.io.PrintStream;
import java.util.List;

/**
 * Runs one whole-game scenario by name. A scenario prints a table for people, then {@code
 * key=value} lines for scripts.
 */
public final class Scenarios {
  private Scenarios() {}

  /** The body of a scenario, given the arguments after its name. */
  @FunctionalInterface
  interface Body {
    void run(List<String> arguments) throws Exception;
  }

  private record Scenario(String name, String summary, int heapMegabytes, Body body) {}

  private static List<Scenario> table() {
    return List.of(
        new Scenario(
            "rpc",
            "reliable calls a second, beside KryoNet, Aeron, ENet and Netty",
            1024,
            RpcScenario::run),
        new Scenario(
            "latency", "the round trip of a call, beside Netty", 1024, LatencyScenario::run),
        new Scenario(
            "game",
            "100 players and 900 walkers on internet lines; takes the worlds and the ticks",
            2048,
            GameScenario::run),
        new Scenario(
            "game-vs-release", "the same, beside the released commit", 512, GameComparison::run),
        new Scenario(
            "crowd", "100 clients see 1,000 moving actors, beside Kryo", 2048, CrowdScenario::run),
        new Scenario(
            "world",
            "the cost of dormant actors, and of a tenfold world",
            6144,
            WorldScenario::run),
        new Scenario(
            "bandwidth", "bytes a second for 500 moving actors", 512, BandwidthScenario::run),
        new Scenario("swarm", "1,000 real clients, beside Netty", 1024, SwarmScenario::run),
        new Scenario(
            "receive",
            "the cost of receiving a datagram; takes another build's benchmarks.jar",
            256,
            ReceiveScenario::run),
        new Scenario(
            "search",
            "a search among 10,000 sessions in Redis, beside 1,000",
            512,
            arguments -> SearchScenario.run()),
        new Scenario(
            "rewind",
            "shots at a strafing player on a bad line; takes the seeds and the acceleration",
            256,
            RewindScenario::run),
        new Scenario(
            "ride",
            "seats, rafts, digging, crates and throws on a bad line; takes the seeds",
            512,
            RideScenario::run),
        new Scenario(
            "save",
            "saving and restoring 50,000 actors, beside Kryo",
            2048,
            arguments -> SaveScenario.run()),
        new Scenario(
            "replay",
            "recording, playing and seeking a match of Blaster's bots; takes match, recording or"
                + " both",
            2048,
            ReplayScenario::run),
        new Scenario(
            "inspector",
            "the server's tick with the inspector off and on",
            2048,
            arguments -> InspectorScenario.run()),
        new Scenario(
            "flood",
            "64 players under 20,000 hostile packets a second; with web, at the listener for"
                + " browsers",
            256,
            arguments -> Flood.run(arguments.contains("web"))),
        new Scenario(
            "web",
            "100 players on WebSocket, beside 100 on UDP",
            512,
            arguments -> WebScenario.run()),
        new Scenario(
            "churn",
            "memory under churn; takes the simulated minutes and the tick rate",
            512,
            Churn::run),
        new Scenario(
            "growth",
            "the cost of ten times as many operations; takes their kinds or names",
            2048,
            GrowthScenario::run));
  }

  /** Takes the scenario's name, then its arguments. */
  public static void main(String[] args) throws Exception {
    for (Scenario scenario : table()) {
      if (args.length > 0 && scenario.name().equals(args[0])) {
        if (!Jvm.isForked()) {
          System.exit(
              Jvm.command(Scenarios.class, scenario.heapMegabytes(), List.of(args))
                  .inheritIO()
                  .start()
                  .waitFor());
        }
        scenario.body().run(List.of(args).subList(1, args.length));
        return;
      }
    }
    System.err.println("Usage: java -cp benchmarks.jar dev.ghostline.bench.Scenarios NAME [ARGS]");
    printTable(System.err);
    System.exit(2);
  }

  private static void printTable(PrintStream out) {
    for (Scenario scenario : table()) {
      out.printf("  %-16s %s%n", scenario.name(), scenario.summary());
    }
  }
}
