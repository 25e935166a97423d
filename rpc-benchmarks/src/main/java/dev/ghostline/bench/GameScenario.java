package dev.ghostline.bench;

import dev.ghostline.NetServer;
import dev.ghostline.bench.game.PatchedGame;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A whole game on internet lines: 100 predicted players who shoot, and 900 walkers. */
final class GameScenario {
  /** Three seconds, which keeps all worlds together under a minute. */
  private static final int MEASURED_TICKS = 90;

  /** 100 ms without news takes three losses in a row, so it needs a longer look. */
  private static final int LATENESS_TICKS = 150;

  /** A square field with sides of so many metres, on which a client sees 150 m far. */
  record Setting(String name, float side, Consumer<NetServer.Builder> server) {}

  static final Setting OPEN = new Setting("open", 452, server -> {});

  /** The worlds that the release can play too. */
  static final List<Setting> WORLDS =
      List.of(
          new Setting("sparse", 920, server -> {}), OPEN, new Setting("arena", 100, server -> {}));

  /** The open world with settings that the release lacks. Each is held against its plain one. */
  static final List<Setting> OPEN_VARIANTS =
      List.of(new Setting("open_by_distance", OPEN.side, server -> server.fullRateDistance(50)));

  /** The open world after a patch, with half of the clients on the older build and with none. */
  private static final String MIXED = "mixed";

  /** The settings that the arguments name, or else all, and the ticks that they ask for. */
  record Choice(List<String> names, int ticks) {
    static Choice of(List<String> arguments) {
      List<String> names = arguments.stream().filter(word -> !word.matches("\\d+")).toList();
      List<String> known =
          Stream.concat(all().stream().map(Setting::name), Stream.of(MIXED)).toList();
      if (!known.containsAll(names)) {
        throw new IllegalArgumentException("The worlds are " + known + ", not " + names);
      }
      return new Choice(
          names.isEmpty() ? known : names,
          arguments.stream()
              .filter(word -> !names.contains(word))
              .mapToInt(Integer::parseInt)
              .findFirst()
              .orElse(MEASURED_TICKS));
    }

    List<Setting> among(List<Setting> settings) {
      return settings.stream().filter(setting -> names.contains(setting.name)).toList();
    }
  }

  private GameScenario() {}

  private static List<Setting> all() {
    return Stream.concat(WORLDS.stream(), OPEN_VARIANTS.stream()).toList();
  }

  static GameRun playAlone(Setting setting, int ticks) {
    GameRun run = new GameRun(GameScenario.class.getClassLoader(), setting.side, setting.server);
    GameRun.play(List.of(run), ticks);
    return run;
  }

  /** Takes the names of worlds, and how many ticks to measure. */
  static void run(List<String> arguments) {
    Choice choice = Choice.of(arguments);
    Report report =
        new Report(
            "world",
            "seen %",
            "updates/s",
            "server tick ms",
            "client frame us",
            "down kB/s",
            "up kB/s",
            "server MB",
            "client MB",
            "garbage kB/tick");
    for (Setting setting : choice.among(all())) {
      GameRun run = playAlone(setting, choice.ticks);
      if (setting.equals(OPEN)) {
        report.figure("late_percent", run.latePercent(LATENESS_TICKS));
      }
      GameRun.Heap heap = run.end();
      report.row(
          setting.name,
          run.seenPercent(),
          Math.round(run.updatesPerSecond()),
          run.serverMillis(),
          run.clientMicros(),
          run.kilobytesDown(),
          run.kilobytesUp(),
          heap.server(),
          heap.client(),
          run.garbageKilobytesPerTick());
      report.figure(setting.name + "_tick_ms", run.serverMillis());
      report.figure(setting.name + "_client_us", run.clientMicros());
      report.figure(setting.name + "_down_kb_per_s", run.kilobytesDown());
      report.figure(setting.name + "_up_kb_per_s", run.kilobytesUp());
      report.figure(setting.name + "_server_heap_mb", heap.server());
    }
    if (choice.names.contains(MIXED)) {
      GameRun none = new GameRun(PatchedGame.withNoOlderClient(OPEN.side));
      GameRun half = new GameRun(PatchedGame.withHalfOlder(OPEN.side));
      GameRun.play(List.of(none, half), choice.ticks);
      report.figure("mixed_tick_ms", half.serverMillis());
      report.figure("mixed_ratio", half.serverMillis() / none.serverMillis());
    }
    report.print();
  }
}
