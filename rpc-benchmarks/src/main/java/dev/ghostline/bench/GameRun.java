package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import dev.ghostline.bench.game.Lines;
import dev.ghostline.bench.game.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Plays and measures one {@link Match}, which may belong to another build's class loader. */
final class GameRun {
  /** Four seconds: a client pings fast for three, and the compiler needs the rest. */
  static final int WARM_UP_TICKS = 120;

  private static final double HEAVY_LOSS = 0.05;

  private final Object match;
  private final List<Double> serverNs = new ArrayList<>();
  private final List<Double> clientNs = new ArrayList<>();
  private Map<String, Long> before = Map.of();
  private Map<String, Long> after = Map.of();

  GameRun(Match match) {
    this.match = match;
  }

  GameRun(ClassLoader build, float side, Consumer<?> serverSettings) {
    try {
      match =
          build
              .loadClass(Match.class.getName())
              .getConstructor(float.class, Consumer.class)
              .newInstance(side, serverSettings);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The match did not start", e);
    }
  }

  /** Warms the runs up and then measures them. They take turns, a tick each. */
  static void play(List<GameRun> runs, int ticks) {
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
      runs.forEach(run -> run.call("tick"));
    }
    for (GameRun run : runs) {
      run.call("startJudging");
      run.before = run.totals();
    }
    for (int tick = 0; tick < ticks; tick++) {
      for (GameRun run : runs) {
        double[] tookNs = (double[]) run.call("tick");
        run.serverNs.add(tookNs[0]);
        run.clientNs.add(tookNs[1]);
      }
    }
    for (GameRun run : runs) {
      run.after = run.totals();
      Measures.check(run.gain("flashes") > 0, "no shot was shown");
      Measures.check(run.gain("corrections") == 0, "a prediction was wrong");
    }
  }

  double serverMillis() {
    return Measures.median(serverNs) / 1e6;
  }

  /** For one frame. */
  double clientMicros() {
    return Measures.median(clientNs) / 1e3;
  }

  double kilobytesDown() {
    return perClientAndSecond("bytesDown") / 1e3;
  }

  double kilobytesUp() {
    return perClientAndSecond("bytesUp") / 1e3;
  }

  double updatesPerSecond() {
    return perClientAndSecond("updates");
  }

  double seenPercent() {
    return 100 * gain("seen") / gain("checked");
  }

  double garbageKilobytesPerTick() {
    return gain("serverGarbageBytes") / serverNs.size() / 1e3;
  }

  /** Plays on at 5% loss, and returns the share of time for which moving copies were late. */
  double latePercent(int ticks) {
    call("startSamplingLateness", HEAVY_LOSS);
    for (int tick = 0; tick < ticks; tick++) {
      call("tick");
    }
    Map<String, Long> totals = totals();
    return 100.0
        * requireNonNull(totals.get("lateSamples"))
        / requireNonNull(totals.get("movingSamples"));
  }

  /** The megabytes that stay live. */
  record Heap(double server, double client) {}

  /** Ends the match, and tells how much each side had kept alive. */
  Heap end() {
    double all = liveMegabytes();
    call("dropClients");
    double withoutClients = liveMegabytes();
    call("dropServer");
    return new Heap(withoutClients - liveMegabytes(), (all - withoutClients) / Lines.COUNT);
  }

  private static double liveMegabytes() {
    System.gc();
    return (double) (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1e6;
  }

  private double perClientAndSecond(String total) {
    return gain(total) / Lines.COUNT / serverNs.size() * Match.SERVER_HERTZ;
  }

  private double gain(String total) {
    return (double) (requireNonNull(after.get(total)) - requireNonNull(before.get(total)));
  }

  @SuppressWarnings("unchecked") // As Match declares it.
  private Map<String, Long> totals() {
    return (Map<String, Long>) call("totals");
  }

  private Object call(String method, double... argument) {
    try {
      return argument.length == 0
          ? match.getClass().getMethod(method).invoke(match)
          : match.getClass().getMethod(method, double.class).invoke(match, argument[0]);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The match failed in " + method, e);
    }
  }
}
