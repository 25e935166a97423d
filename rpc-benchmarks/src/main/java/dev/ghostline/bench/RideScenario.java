package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import dev.ghostline.bench.ride.PhysicsTrials;
import dev.ghostline.bench.ride.Trials;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Prediction beyond one pawn, in virtual time at 150 ms, 15 ms of jitter and 5% loss. */
final class RideScenario {
  private static final int ROLLBACKS = 4000;

  private RideScenario() {}

  /** Each figure of one seed, by its key. */
  static Map<String, Number> play(long seed) {
    Trials.Seated seated = Trials.seat(seed);
    PhysicsTrials.Pushed pushed = PhysicsTrials.alone(seed);
    Trials.Doubles doubles = Trials.throwAndTrade(seed);
    Map<String, Number> figures = new LinkedHashMap<>();
    figures.put("seat_corrections", seated.corrections());
    figures.put("seat_error_mm", seated.errorMillimetres());
    figures.put("raft_corrections", Trials.raft(seed));
    figures.put("dig_corrections", Trials.dig(seed));
    figures.put("crate_corrections", pushed.corrections());
    figures.put("crate_overlap_mm", pushed.overlapMillimetres());
    figures.put("shared_jump_mm", PhysicsTrials.together(seed));
    figures.put("spawn_twins", doubles.spawnTwins());
    figures.put("doubled_items", doubles.items());
    return figures;
  }

  /** Takes how many seeds to play. */
  static void run(List<String> arguments) {
    int seeds = arguments.isEmpty() ? 10 : Integer.parseInt(arguments.get(0));
    if (seeds < 1) {
      throw new IllegalArgumentException("The seeds must be positive");
    }
    List<Map<String, Number>> played =
        LongStream.rangeClosed(1, seeds).mapToObj(RideScenario::play).toList();
    Report report = new Report("figure", "best seed", "median", "worst");
    for (String key : played.get(0).keySet()) {
      List<Number> sorted =
          played.stream()
              .map(figures -> requireNonNull(figures.get(key)))
              .sorted(Comparator.comparingDouble(Number::doubleValue))
              .toList();
      report.row(key, sorted.get(0), sorted.get(seeds / 2), sorted.get(seeds - 1));
      report.figure(key, sorted.get(seeds - 1));
    }
    report.figure("rollback_vs_engine", PhysicsTrials.rollbackOverEngine(ROLLBACKS));
    report.print();
  }
}
