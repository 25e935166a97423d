package dev.ghostline.internal.client;

import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.util.Nanos;

/**
 * Follows the server's clock from the timing of ordinary packets. A packet cannot arrive before it
 * left, so each one from the server bounds the offset between the clocks from below, and each one
 * that the server acknowledges bounds it from above. The estimate is the line with the widest
 * margin to both sets of bounds. Only the least delayed packets shape it, so queues and jitter
 * hardly matter.
 */
final class ServerClock {
  private static final double BUCKET_SECONDS = 0.1;
  private static final int BUCKETS = 512;
  private static final int SEARCH_STEPS = 24;

  /** Bounds that cross by more than this mean that a clock has jumped or changed its pace. */
  private static final double CROSSING_SECONDS = 0.002;

  /** Once settled, a bound outside the margin cannot move the line, so fits are seldom needed. */
  private static final double SETTLING_SECONDS = 3;

  private static final double REFIT_SECONDS = 1;
  private static final double NOTICEABLE_SECONDS = 0.0001;

  /** The tightest bound of each recent stretch of local time. All in seconds. */
  private static final class Bounds {
    final double[] times = new double[BUCKETS];
    final double[] offsets = new double[BUCKETS];

    /** 1 for bounds from above and -1 for those from below. */
    final int sign;

    int count;
    int newest = -1;
    double bucketStart;

    /** The time of the bound that {@link #tightest} last found. */
    double tightestAt;

    Bounds(int sign) {
      this.sign = sign;
    }

    /** Returns whether it opened a new bucket. */
    boolean add(double time, double offset, double drift) {
      boolean opens = count == 0 || time - bucketStart >= BUCKET_SECONDS;
      if (opens) {
        bucketStart = time;
        newest = (newest + 1) % BUCKETS;
        count = Math.min(BUCKETS, count + 1);
      }
      if (opens || sign * (offset - offsets[newest] - drift * (time - times[newest])) < 0) {
        times[newest] = time;
        offsets[newest] = offset;
      }
      return opens;
    }

    void forgetBefore(double time) {
      while (count > 0 && times[index(count - 1)] < time) {
        count--;
      }
    }

    double oldestTime() {
      return times[index(count - 1)];
    }

    private int index(int age) {
      return (newest - age) & (BUCKETS - 1);
    }

    /** The offset at time zero of the line with this drift that just touches the bounds. */
    double tightest(double drift) {
      double best = Double.POSITIVE_INFINITY;
      for (int age = 0; age < count; age++) {
        int i = index(age);
        double intercept = sign * (offsets[i] - drift * times[i]);
        if (intercept < best) {
          best = intercept;
          tightestAt = times[i];
        }
      }
      return sign * best;
    }
  }

  private final Bounds above = new Bounds(1);
  private final Bounds below = new Bounds(-1);
  private double firstAt;
  private double offset;
  private double drift;
  private double margin;
  private double fittedAt;
  private boolean challenged;

  void onPacket(IncomingPacket packet) {
    double arrival = Nanos.toSeconds(packet.arrival);
    double serverSent = (double) packet.serverMicros / 1e6;
    if (below.count == 0) {
      firstAt = arrival;
    }
    boolean mayFit = add(below, arrival, serverSent - arrival);
    if (packet.echoSentAt >= 0) {
      double sent = Nanos.toSeconds(packet.echoSentAt);
      mayFit |= above.count == 0;
      add(above, sent, serverSent - Nanos.toSeconds(packet.echoDelay) - sent);
    }
    if (mayFit
        && (challenged
            || arrival - firstAt < SETTLING_SECONDS
            || arrival - fittedAt >= REFIT_SECONDS)) {
      refit(arrival);
    }
  }

  /** Returns whether it opened a new bucket. */
  private boolean add(Bounds bounds, double time, double bound) {
    challenged |= bounds.sign * (bound - offset - drift * time) < margin - NOTICEABLE_SECONDS;
    return bounds.add(time, bound, drift);
  }

  /** No line fits across a jump, as after a suspend, so the history is halved until one does. */
  private void refit(double now) {
    challenged = false;
    fittedAt = now;
    for (margin = fit();
        margin < -CROSSING_SECONDS && now - firstAt > BUCKET_SECONDS;
        margin = fit()) {
      firstAt = (firstAt + now) / 2;
      above.forgetBefore(firstAt);
      below.forgetBefore(Math.min(firstAt, below.times[below.newest]));
    }
  }

  /**
   * Returns the margin. It is concave in the drift, and its slope is the distance between the two
   * bounds that touch.
   */
  private double fit() {
    if (above.count == 0) {
      drift = 0;
      offset = below.tightest(0);
      return 0;
    }
    // A short history cannot tell drift from jitter, so at first it may claim only a little.
    // Only time that both sets cover counts, and the bounds from above lag by a round trip.
    double sharedSeconds =
        Math.max(0, above.times[above.newest] - Math.max(firstAt, below.oldestTime()));
    double high = Math.min(0.9, 0.01 * sharedSeconds * (1 + sharedSeconds));
    double low = -high;
    for (int step = 0; step <= SEARCH_STEPS; step++) {
      drift = (low + high) / 2;
      offset = (above.tightest(drift) + below.tightest(drift)) / 2;
      if (below.tightestAt > above.tightestAt) {
        low = drift;
      } else {
        high = drift;
      }
    }
    return above.tightest(drift) - offset;
  }

  /** The server's time in microseconds at a local time; 0 until it has heard. */
  long microsAt(long localNanos) {
    double time = Nanos.toSeconds(localNanos);
    return below.count == 0 ? 0 : Math.round((time + offset + drift * time) * 1e6);
  }
}
