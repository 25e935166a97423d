package dev.ghostline.internal.link.congestion;

import dev.ghostline.internal.util.Nanos;

/** Measures bytes a second over one packet's round trip, or longer where that is too short. */
final class RateMeter {
  /** On a slow line, any shorter span holds about one packet. */
  private static final long SHORTEST_SPAN = 50 * Nanos.MILLISECOND;

  private long total;
  private double rate;
  private long markAt;
  private long markTotal;
  private long olderMarkAt = -SHORTEST_SPAN;
  private long olderMarkTotal;

  long total() {
    return total;
  }

  double rate() {
    return rate;
  }

  void add(int bytes) {
    total += bytes;
  }

  /** Measures from a time at which the total was as given. */
  void measure(long totalThen, long then, long now) {
    if (now - markAt >= SHORTEST_SPAN) {
      olderMarkAt = markAt;
      olderMarkTotal = markTotal;
      markAt = now;
      markTotal = total;
    }
    rate = since(totalThen, now - then);
    if (now - then < SHORTEST_SPAN) {
      rate = Math.max(rate, since(olderMarkTotal, now - olderMarkAt));
    }
  }

  private double since(long totalThen, long span) {
    return (double) (total - totalThen) / Nanos.toSeconds(Math.max(SHORTEST_SPAN, span));
  }
}
