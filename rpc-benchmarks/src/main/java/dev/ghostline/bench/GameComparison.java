package dev.ghostline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.bench.GameScenario.Choice;
import dev.ghostline.bench.GameScenario.Setting;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * Plays the scenario {@code game} on today's build and on the release, in turns within one JVM. The
 * build that is loaded second runs slower, so each order gets a JVM, and a figure is their
 * geometric mean.
 */
public final class GameComparison {
  /** Two arenas at once hold 200,000 copies of actors. */
  private static final int HEAP_MEGABYTES = 3072;

  // The columns of a result: the release's time over today's, then today's over the release's.
  private static final int SPEED_UP = 0;
  private static final int CLIENT_TIME = 1;
  private static final int DOWN = 2;
  private static final int UP = 3;
  private static final int UPDATES = 4;
  private static final int RELEASED_KILOBYTES_DOWN = 5;

  private GameComparison() {}

  /** Takes the same arguments as {@link GameScenario}. */
  static void run(List<String> arguments) throws IOException, InterruptedException {
    Choice choice = Choice.of(arguments);
    List<Setting> variants = choice.among(GameScenario.OPEN_VARIANTS);
    List<Setting> worlds = new ArrayList<>(choice.among(GameScenario.WORLDS));
    if (!variants.isEmpty() && !worlds.contains(GameScenario.OPEN)) {
      worlds.add(GameScenario.OPEN);
    }
    String released = ReleasedGame.compile();
    List<double[]> first = fork(released, true, worlds, choice.ticks());
    List<double[]> second = fork(released, false, worlds, choice.ticks());
    Report report =
        new Report(
            "world",
            "tick, times as fast",
            "loaded first",
            "second",
            "client time",
            "bytes down",
            "bytes up",
            "updates");
    for (int i = 0; i < worlds.size(); i++) {
      double[] one = first.get(i);
      double[] other = second.get(i);
      double[] mean = new double[one.length];
      Arrays.setAll(mean, column -> Math.sqrt(one[column] * other[column]));
      String name = worlds.get(i).name();
      report.row(
          name,
          mean[SPEED_UP],
          one[SPEED_UP],
          other[SPEED_UP],
          mean[CLIENT_TIME],
          mean[DOWN],
          mean[UP],
          mean[UPDATES]);
      report.figure(name + "_tick_speed_up", mean[SPEED_UP]);
      report.figure(name + "_client_time_ratio", mean[CLIENT_TIME]);
      report.figure(name + "_down_ratio", mean[DOWN]);
      report.figure(name + "_up_ratio", mean[UP]);
    }
    for (Setting variant : variants) {
      double plain = first.get(worlds.indexOf(GameScenario.OPEN))[RELEASED_KILOBYTES_DOWN];
      double ratio = GameScenario.playAlone(variant, choice.ticks()).kilobytesDown() / plain;
      report.row(variant.name(), "", "", "", "", ratio, "", "");
      report.figure(variant.name() + "_down_ratio", ratio);
    }
    report.print();
  }

  private static List<double[]> fork(
      String released, boolean todayFirst, List<Setting> worlds, int ticks)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(released, "" + todayFirst, "" + ticks));
    worlds.forEach(world -> arguments.add(world.name()));
    Process process =
        Jvm.command(GameComparison.class, HEAP_MEGABYTES, arguments)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Measures.check(process.waitFor() == 0, "a comparison failed. " + output);
    return output
        .lines()
        .map(line -> Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }

  /**
   * Measures one order, and prints a line for each world. Takes the release's class path, whether
   * today's build comes first, and then the scenario's arguments.
   */
  public static void main(String[] args) throws IOException {
    ClassLoader releasedBuild = load(args[0]);
    ClassLoader todaysBuild = load(System.getProperty("java.class.path"));
    boolean todayFirst = Boolean.parseBoolean(args[1]);
    Choice choice = Choice.of(List.of(args).subList(2, args.length));
    for (String name : choice.names()) {
      Setting world = new Choice(List.of(name), 0).among(GameScenario.WORLDS).get(0);
      List<GameRun> runs = new ArrayList<>();
      for (ClassLoader build :
          todayFirst ? List.of(todaysBuild, releasedBuild) : List.of(releasedBuild, todaysBuild)) {
        runs.add(new GameRun(build, world.side(), server -> {}));
      }
      GameRun.play(runs, choice.ticks());
      GameRun today = runs.get(todayFirst ? 0 : 1);
      GameRun released = runs.get(todayFirst ? 1 : 0);
      System.out.println(
          DoubleStream.of(
                  released.serverMillis() / today.serverMillis(),
                  today.clientMicros() / released.clientMicros(),
                  today.kilobytesDown() / released.kilobytesDown(),
                  today.kilobytesUp() / released.kilobytesUp(),
                  today.updatesPerSecond() / released.updatesPerSecond(),
                  released.kilobytesDown())
              .mapToObj(Double::toString)
              .collect(Collectors.joining(" ")));
    }
  }

  /** A loader that shares nothing but the JDK. */
  private static ClassLoader load(String classPath) throws IOException {
    List<URL> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(entries.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
