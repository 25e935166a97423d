package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.TickPhase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The newest snapshot with what came before it. Immutable, so that any thread may read it while the
 * game thread is busy or stuck.
 *
 * @param recent the last few snapshots, the oldest first, from which the page takes its rates
 * @param points one for each second of the charts, the oldest first
 * @param takenAtNanos the wall clock at the newest
 */
record Timeline(List<Snapshot> recent, List<Point> points, long takenAtNanos) {
  private static final int RATE_SECONDS = 10;
  private static final int CHART_SECONDS = 300;

  /** Bytes are per second, times in milliseconds, and phases per tick. */
  record Point(
      double time,
      double bytesSent,
      double bytesReceived,
      double meanRtt,
      double worstRtt,
      double meanLoss,
      double worstLoss,
      Map<TickPhase, Double> phases,
      double slowestTick) {
    static Point between(Snapshot before, Snapshot now) {
      double seconds = now.time() - before.time();
      long ticks = Math.max(1, now.ticks().count() - before.ticks().count());
      Map<TickPhase, Double> phases = new EnumMap<>(TickPhase.class);
      now.ticks()
          .phases()
          .forEach(
              (phase, total) ->
                  phases.put(
                      phase,
                      millis(total.minus(before.ticks().phases().get(phase))) / (double) ticks));
      Spread rtt = Spread.of(now, stats -> millis(stats.roundTrip()));
      Spread loss = Spread.of(now, ConnectionStats::loss);
      return new Point(
          now.time(),
          (double) (now.stats().bytesSent() - before.stats().bytesSent()) / seconds,
          (double) (now.stats().bytesReceived() - before.stats().bytesReceived()) / seconds,
          rtt.mean(),
          rtt.worst(),
          loss.mean(),
          loss.worst(),
          phases,
          millis(now.ticks().slowest()));
    }
  }

  static Timeline of(Snapshot first) {
    return new Timeline(List.of(first), List.of(), System.nanoTime());
  }

  static double millis(Duration duration) {
    return (double) duration.toNanos() / 1e6;
  }

  Snapshot newest() {
    return recent.get(recent.size() - 1);
  }

  Timeline then(Snapshot next) {
    return new Timeline(
        append(recent, next, RATE_SECONDS + 1),
        next.time() > newest().time()
            ? append(points, Point.between(newest(), next), CHART_SECONDS)
            : points,
        System.nanoTime());
  }

  private static <T> List<T> append(List<T> list, T last, int most) {
    List<T> longer =
        new ArrayList<>(list.subList(Math.max(0, list.size() + 1 - most), list.size()));
    longer.add(last);
    return longer;
  }
}
