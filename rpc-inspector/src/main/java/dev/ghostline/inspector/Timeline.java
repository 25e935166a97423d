package dev.ghostline.inspector;

import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.NetStats;
import dev.ghostline.net.TickPhase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The newest reading with what came before it. Immutable, so that any thread may read it while the
 * game thread is busy or stuck.
 *
 * @param recent the last few readings, the oldest first, from which the page takes its rates
 * @param marks one for each second of the charts, the oldest first
 * @param takenAtNanos the wall clock at the newest
 */
record Timeline(List<Reading> recent, List<Mark> marks, long takenAtNanos) {
  private static final int RATE_SECONDS = 10;
  private static final int CHART_SECONDS = 300;

  /** The little of a reading that the charts need. */
  record Mark(double time, NetStats stats, TickClock.Totals ticks, Spread rtt, Spread loss) {
    static Mark of(Reading reading) {
      return new Mark(
          reading.time,
          reading.stats,
          reading.ticks,
          Spread.of(reading, stats -> millis(stats.roundTrip())),
          Spread.of(reading, ConnectionStats::loss));
    }
  }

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
    static Point between(Mark before, Mark now) {
      double seconds = now.time - before.time;
      Snapshot.Ticks earlier = before.ticks.finish();
      Snapshot.Ticks later = now.ticks.finish();
      double ticks = (double) Math.max(1, later.count() - earlier.count());
      Map<TickPhase, Double> phases = new EnumMap<>(TickPhase.class);
      later
          .phases()
          .forEach(
              (phase, total) ->
                  phases.put(phase, millis(total.minus(earlier.phases().get(phase))) / ticks));
      return new Point(
          now.time,
          (double) (now.stats.bytesSent() - before.stats.bytesSent()) / seconds,
          (double) (now.stats.bytesReceived() - before.stats.bytesReceived()) / seconds,
          now.rtt.mean(),
          now.rtt.worst(),
          now.loss.mean(),
          now.loss.worst(),
          phases,
          millis(later.slowest()));
    }
  }

  static Timeline of(Reading first) {
    return new Timeline(List.of(first), List.of(Mark.of(first)), System.nanoTime());
  }

  static double millis(Duration duration) {
    return (double) duration.toNanos() / 1e6;
  }

  Reading newest() {
    return recent.get(recent.size() - 1);
  }

  List<Point> points() {
    return IntStream.range(1, marks.size())
        .mapToObj(i -> Point.between(marks.get(i - 1), marks.get(i)))
        .toList();
  }

  Timeline then(Reading next) {
    return new Timeline(
        append(recent, next, RATE_SECONDS + 1),
        next.time > newest().time ? append(marks, Mark.of(next), CHART_SECONDS + 1) : marks,
        System.nanoTime());
  }

  private static <T> List<T> append(List<T> list, T last, int most) {
    List<T> longer =
        new ArrayList<>(list.subList(Math.max(0, list.size() + 1 - most), list.size()));
    longer.add(last);
    return longer;
  }
}
