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
import org.jspecify.annotations.Nullable;

/**
 * The newest reading with what came before it. Immutable, so that any thread may read it while the
 * game thread is busy or stuck.
 *
 * @param recent the last few readings, the oldest first, from which the page takes its rates
 * @param marks one for each second of the charts, the oldest first
 * @param startTime the server time at the first reading, which may be gone
 * @param takenAtNanos the wall clock at the newest
 */
record Timeline(List<Reading> recent, List<Mark> marks, double startTime, long takenAtNanos) {
  private static final int RATE_SECONDS = 10;
  private static final int CHART_SECONDS = 300;

  /** A page that pauses asks again for the reading that it shows, which is no longer the newest. */
  private static final int SPARE_READINGS = 5;

  /** About how long a game's first ticks are slow, from loading classes and compiling. */
  private static final int START_UP_SECONDS = 3;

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

  /**
   * One second. Bytes are per second, times in milliseconds, and phases per tick.
   *
   * @param slowest null if no tick ended in it
   * @param startUp whether it is among the first in which the endpoint ticked
   */
  record Point(
      double time,
      double bytesSent,
      double bytesReceived,
      double meanRtt,
      double worstRtt,
      double meanLoss,
      double worstLoss,
      Map<TickPhase, Double> phases,
      double slowestTick,
      @Nullable SlowTick slowest,
      boolean startUp) {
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
          millis(later.slowest()),
          later.count() == earlier.count() ? null : now.ticks.slowest().finish(),
          (double) before.stats.ticks() < START_UP_SECONDS * ticks);
    }
  }

  static Timeline of(Reading first) {
    return new Timeline(List.of(first), List.of(Mark.of(first)), first.time, System.nanoTime());
  }

  static double millis(Duration duration) {
    return (double) duration.toNanos() / 1e6;
  }

  Reading newest() {
    return recent.get(recent.size() - 1);
  }

  /**
   * The reading from which rates are measured. Readings are a second apart and up to a tick more,
   * so this goes by time, but it takes an earlier one than the newest if there is any.
   */
  Reading windowStart() {
    int start = Math.max(0, recent.size() - 1 - RATE_SECONDS);
    while (start < recent.size() - 2 && newest().time - recent.get(start).time > RATE_SECONDS + 1) {
      start++;
    }
    return recent.get(start);
  }

  double ageSeconds() {
    return (double) (System.nanoTime() - takenAtNanos) / 1e9;
  }

  /** This as it was at an earlier reading, or as it is if that one is no longer kept. */
  Timeline asOf(long moment) {
    List<Reading> upTo = recent.stream().filter(reading -> reading.moment <= moment).toList();
    if (upTo.isEmpty()) {
      return this;
    }
    double time = upTo.get(upTo.size() - 1).time;
    return new Timeline(
        upTo, marks.stream().filter(mark -> mark.time <= time).toList(), startTime, takenAtNanos);
  }

  List<Point> points() {
    return IntStream.range(1, marks.size())
        .mapToObj(i -> Point.between(marks.get(i - 1), marks.get(i)))
        .toList();
  }

  Timeline then(Reading next) {
    return new Timeline(
        append(recent, next, RATE_SECONDS + 1 + SPARE_READINGS),
        next.time > newest().time ? append(marks, Mark.of(next), CHART_SECONDS + 1) : marks,
        startTime,
        System.nanoTime());
  }

  private static <T> List<T> append(List<T> list, T last, int most) {
    List<T> longer =
        new ArrayList<>(list.subList(Math.max(0, list.size() + 1 - most), list.size()));
    longer.add(last);
    return longer;
  }
}
