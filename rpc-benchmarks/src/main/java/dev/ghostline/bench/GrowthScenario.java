package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import dev.ghostline.bench.growth.End;
import dev.ghostline.bench.growth.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * What n operations at size n cost when n is ten times as large: 10 is linear, and 100 quadratic.
 *
 * <p>A round runs one large game and ten small ones, so both sizes do equal work in equal memory.
 * One small game alone would stay in the processor's cache, and the ratio would measure that. The
 * machine and the compiler drift, so a ratio is taken within each round, and the median counts.
 */
final class GrowthScenario {
  private static final int FACTOR = 10;
  private static final int LEAST_ROUNDS = 9;
  private static final int MOST_ROUNDS = 41;

  /** An operation gets further rounds until it has used this much, with its set-up. */
  private static final long BUDGET_NS = 1_500_000_000;

  /** What each end took for the ten small games together, and for the large one. */
  private record Round(Map<End, Long> smallNs, Map<End, Long> largeNs) {
    double smallMs(End end) {
      return millis(smallNs, end) / FACTOR;
    }

    double largeMs(End end) {
      return millis(largeNs, end);
    }

    private static double millis(Map<End, Long> spentNs, End end) {
      return (double) requireNonNull(spentNs.get(end)) / 1e6;
    }
  }

  private GrowthScenario() {}

  static void run(List<String> names) {
    List<Operation> operations = Operation.named(names);
    System.out.println("Without the cipher. Lifted: " + Operation.LIFTED_LIMITS);
    Report report = new Report("operation", "n", "rounds", "ms at n", "ms at 10 n", "growth");
    double worst = 0;

    for (Operation operation : operations) {
      List<Round> rounds = measure(operation);
      for (End end : operation.ends()) {
        double growth = median(rounds, round -> round.largeMs(end) / round.smallMs(end));
        report.row(
            operation.key(end),
            operation.size(),
            rounds.size(),
            median(rounds, round -> round.smallMs(end)),
            median(rounds, round -> round.largeMs(end)),
            growth);
        report.figure(operation.key(end), growth);
        worst = Math.max(worst, growth);
      }
    }

    report.figure("worst_growth", worst);
    report.print();
  }

  private static List<Round> measure(Operation operation) {
    int n = operation.size();
    // To warm up.
    operation.run(n, FACTOR);
    List<Round> rounds = new ArrayList<>();
    long deadlineNs = cpuNs() + BUDGET_NS;
    while (rounds.size() < LEAST_ROUNDS || (rounds.size() < MOST_ROUNDS && cpuNs() < deadlineNs)) {
      // The sizes take turns to go first, since whichever is later may get better compiled code.
      if (rounds.size() % 2 == 0) {
        rounds.add(new Round(operation.run(n, FACTOR), operation.run(n * FACTOR, 1)));
      } else {
        Map<End, Long> largeNs = operation.run(n * FACTOR, 1);
        rounds.add(new Round(operation.run(n, FACTOR), largeNs));
      }
    }
    return rounds;
  }

  private static long cpuNs() {
    return Measures.threads().getCurrentThreadCpuTime();
  }

  private static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
    return Measures.median(rounds.stream().map(figure::applyAsDouble).toList());
  }
}
