package dev.ghostline.bench;

import dev.ghostline.NetServer;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.bench.game.Match;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.hosting.BotMatch;
import dev.ghostline.examples.blaster.hosting.Venue;
import dev.ghostline.examples.blaster.rules.Effects;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.testing.LinkFaults;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Records a match of six of Blaster's bots in virtual time, and then plays it and seeks in it. */
final class ReplayScenario {
  private static final int PLAYERS = 6;
  private static final int MATCH_SECONDS = 30 * 60;
  private static final int SEEKS = 200;
  private static final Duration PLAYED = Duration.ofSeconds(10);

  /**
   * Each seek is timed this often, and counts by its median, so that a collection is not its cost.
   */
  private static final int REPEATS = 5;

  private static final int RECORDED_TICKS = 300;
  private static final LinkFaults LINE =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(30))
          .withJitter(Duration.ofMillis(5))
          .withLoss(0.01);

  private final StateDigest digest = new StateDigest();
  private final Path file;

  /** For each of the server's ticks: its time from the first, and the digest of its state. */
  private final LongArrayList tickNs = new LongArrayList();

  private final LongArrayList digests = new LongArrayList();
  private int mismatches;

  private ReplayScenario(Path file) {
    this.file = file;
  }

  /** Takes the parts to run, {@code match} and {@code recording}, and runs both without. */
  static void run(List<String> parts) throws IOException {
    if (!List.of("match", "recording").containsAll(parts)) {
      throw new IllegalArgumentException("The parts are match and recording, not " + parts);
    }
    Path file = Files.createTempFile("scenario", ".replay");
    try {
      Report report = new Report("what", "ms");
      if (parts.isEmpty() || parts.contains("match")) {
        new ReplayScenario(file).measure(report);
      }
      if (parts.isEmpty() || parts.contains("recording")) {
        measureRecording(file, report);
      }
      report.print();
    } finally {
      Files.delete(file);
    }
  }

  private void measure(Report report) throws IOException {
    record();
    try (Replay replay =
        Replay.builder(Rules.SCHEMA).service(Effects.class, Effects.NONE).open(file)) {
      replay.onError(error -> mismatches++);
      for (int tick = 0; tick < tickNs.size(); tick++) {
        replay.advance(timeOf(tick).minus(replay.position()));
        check(replay, tick);
      }
      double playMs = timePlaying(replay);
      List<Double> seekMs = timeSeeks(replay);
      report.row("playing 10 s, median", playMs);
      report.row("a seek, median", Measures.median(seekMs));
      report.row("the slowest seek", Collections.max(seekMs));
      report.figure("frames", tickNs.size());
      report.figure("marks", replay.marks().size());
      report.figure("mismatches", mismatches);
      report.figure(
          "kb_per_second", (double) Files.size(file) / (double) replay.length().toMillis());
      report.figure("seek_vs_play", Collections.max(seekMs) / playMs);
    }
  }

  private void record() {
    try (BotMatch match =
        new BotMatch(
            Venue.simulated(LINE, 1), BlasterServer.builder(), PLAYERS, MATCH_SECONDS, 1)) {
      match.awaitStart();
      NetServer server = match.server();
      match.mode().cameras.record(server, file);
      double start = Double.NaN;
      for (long ticks = server.stats().ticks();
          match.mode().game().phase() == Phase.IN_PROGRESS; ) {
        match.step();
        if (ticks != (ticks = server.stats().ticks())) {
          start = tickNs.isEmpty() ? server.world().serverTime() : start;
          tickNs.add(1000 * Math.round((server.world().serverTime() - start) * 1e6));
          digests.add(digest.of(server.world()));
        }
      }
    }
  }

  /** The first tick's calls and ends come a microsecond after it. */
  private Duration timeOf(int tick) {
    return Duration.ofNanos(Math.max(1000, tickNs.getLong(tick)));
  }

  private void check(Replay replay, int tick) {
    mismatches += digest.of(replay.world()) == digests.getLong(tick) ? 0 : 1;
  }

  /** In one call each, which ticks the actors as seldom as playing can. */
  private static double timePlaying(Replay replay) {
    List<Double> tookMs = new ArrayList<>();
    for (replay.seek(Duration.ZERO);
        replay.position().plus(PLAYED).compareTo(replay.length()) <= 0; ) {
      tookMs.add(millisOf(() -> replay.advance(PLAYED)));
    }
    return Measures.median(tookMs);
  }

  /**
   * Each starts from where the last ended, and the first round, which checks them, warms the code
   * up.
   */
  private List<Double> timeSeeks(Replay replay) {
    SplittableRandom random = new SplittableRandom(1);
    int[] targets = random.ints(SEEKS, 0, tickNs.size()).toArray();
    List<List<Double>> tookMs = Stream.<List<Double>>generate(ArrayList::new).limit(SEEKS).toList();
    for (int round = 0; round <= REPEATS; round++) {
      for (int i = 0; i < SEEKS; i++) {
        Duration target = timeOf(targets[i]);
        double took = millisOf(() -> replay.seek(target));
        if (round == 0) {
          check(replay, targets[i]);
        } else {
          tookMs.get(i).add(took);
        }
      }
    }
    return tookMs.stream().map(Measures::median).toList();
  }

  private static double millisOf(Runnable work) {
    long startNs = System.nanoTime();
    work.run();
    return (double) (System.nanoTime() - startNs) / 1e6;
  }

  /**
   * Two matches of the scenario {@code game} take turns, and then the other is the recorded one.
   */
  private static void measureRecording(Path file, Report report) {
    List<Match> matches =
        Stream.generate(() -> new Match(GameScenario.OPEN.side(), server -> {})).limit(2).toList();
    double product = 1;
    for (int recorded = 0; recorded < 2; recorded++) {
      GameRun with = new GameRun(matches.get(recorded));
      GameRun without = new GameRun(matches.get(1 - recorded));
      Recorder recorder = Recorder.start(matches.get(recorded).server(), file);
      GameRun.play(List.of(with, without), RECORDED_TICKS);
      recorder.close();
      report.row("the tick of game " + (recorded + 1) + ", recorded", with.serverMillis());
      report.row("the other's, not recorded", without.serverMillis());
      product *= with.serverMillis() / without.serverMillis();
    }
    report.figure("record_ratio", Math.sqrt(product));
  }
}
