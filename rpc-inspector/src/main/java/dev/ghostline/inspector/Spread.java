package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import java.util.function.ToDoubleFunction;

/** One figure of health over the live connections. Both are 0 if there are none. */
record Spread(double mean, double worst) {
  static Spread of(Reading reading, ToDoubleFunction<ConnectionStats> figure) {
    double sum = 0;
    double worst = 0;
    int live = 0;
    for (Reading.Peer peer : reading.peers) {
      if (peer.address() != null) {
        double value = figure.applyAsDouble(peer.stats());
        sum += value;
        worst = Math.max(worst, value);
        live++;
      }
    }
    return new Spread(sum / Math.max(1, live), worst);
  }
}
