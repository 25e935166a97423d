package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import java.util.DoubleSummaryStatistics;
import java.util.function.ToDoubleFunction;

/** One figure of health over the live connections. Both are 0 if there are none. */
record Spread(double mean, double worst) {
  static Spread of(Snapshot snapshot, ToDoubleFunction<ConnectionStats> figure) {
    DoubleSummaryStatistics all =
        snapshot.connections().stream()
            .filter(connection -> !connection.address().isEmpty())
            .map(Snapshot.Connection::stats)
            .mapToDouble(figure)
            .summaryStatistics();
    return new Spread(all.getAverage(), Math.max(0, all.getMax()));
  }
}
