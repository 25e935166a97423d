package dev.ghostline.internal.client;

import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.util.Nanos;

/**
 * Follows the server's clock from the timing of ordinary packets. A packet cannot arrive before it
 * left, so each one from the server bounds the offset between the clocks from below, and each one
 * that the server acknowledges bounds it from above. The estimate is the line with the widest
 * margin to both sets of bounds. Only the least delayed packets shape it, so queues and jitter
 * hardly matter.
 *
 * <p>This maximum-margin fit holds only while the route and both clocks stay as they are, so the
 * history is cut where they change:
 *
 * <ul>
 *   <li>A bound far inside the margin shows a shorter route, or a clock that has jumped. The
 *       history starts over.
 *   <li>Bounds that stay far outside it show a longer route or a queue. The older ones know the
 *       offset better, but are dropped before so few are left that the line could pivot on them.
 *   <li>Bounds that cross little by little show a change of pace. The history is halved.
 * </ul>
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

  /** A bound is far from the margin beyond this and the jitter. Stamps may be 4 ms late. */
  private static final double FAR_SECONDS = 0.005;

  /** Fewer buckets than this may all be far outside the margin by chance. */
  private static final int LEAST_LOOSE_BUCKETS = 5;

  /** A line from a shorter history is no better than one from a longer route. */
  private static final double TRUSTED_SECONDS = 2;

  /** How fast the estimate leaves the old route's line for the longer one's: too slowly to see. */
  private static final double SLEW = 0.001;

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

    /** The mean difference between two bounds in a row, as in RFC 3550. */
    double jitter;

    double lastGap;

    /** The time of the last bound near the margin, and how many buckets have opened since. */
    double touchedAt;

    int looseBuckets;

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
        looseBuckets++;
      }
      if (opens || sign * (offset - offsets[newest] - drift * (time - times[newest])) < 0) {
        times[newest] = time;
        offsets[newest] = offset;
      }
      return opens;
    }

    /** Notes how far outside the margin a bound lies. */
    void noteGap(double time, double gap) {
      // Limited, so that one jump does not hide the next.
      jitter += (Math.min(Math.abs(gap - lastGap), 2 * far()) - jitter) / 16;
      lastGap = gap;
      if (gap < far() / 2) {
        touch(time);
      }
    }

    double far() {
      return FAR_SECONDS + 1.5 * jitter;
    }

    /** Whether most of the history has come since a bound was last near the margin. */
    boolean isLoose() {
      return looseBuckets >= Math.max(LEAST_LOOSE_BUCKETS, count / 2);
    }

    void touch(double time) {
      touchedAt = time;
      looseBuckets = 0;
    }

    void clear() {
      count = 0;
      looseBuckets = 0;
    }

    /** Keeps the newest bound in any case. */
    void forgetBefore(double time) {
      while (count > 1 && times[index(count - 1)] < time) {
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
  private double offset = Double.NEGATIVE_INFINITY;
  private double drift;
  private double margin;
  private double fittedAt;
  private boolean challenged;

  /** False while the history is too short for the drift that the bounds ask for. */
  private boolean knowsDrift;

  /** An echo of a packet that left before this may be from before a jump. */
  private double echoesFrom = Double.NEGATIVE_INFINITY;

  /** How far the estimate was from the line at {@link #leadAt}, as the history was last cut. */
  private double lead;

  private double leadAt;

  void onPacket(IncomingPacket packet) {
    double arrival = Nanos.toSeconds(packet.arrival);
    double serverSent = (double) packet.serverMicros / 1e6;
    double sent = Nanos.toSeconds(packet.echoSentAt);
    double lower = serverSent - arrival;
    double upper = serverSent - Nanos.toSeconds(packet.echoDelay) - sent;
    boolean echoes = packet.echoSentAt >= 0 && sent >= echoesFrom;
    if (isBreak(below, arrival, lower)) {
      // Only a jump passes the bounds from above, and an echo from before it would lie with them.
      echoes &= gap(above, arrival, lower) > 0 && upper - lower > margin;
      echoesFrom = echoes ? sent : arrival;
      restart(arrival);
    } else if (below.count == 0 || (echoes && isBreak(above, sent, upper))) {
      restart(arrival);
    }
    boolean unfitted = above.count == 0;
    boolean mayFit = add(below, arrival, lower);
    if (echoes) {
      add(above, sent, upper);
    }
    if (above.count == 0) {
      // Until an echo comes, the old line stands, as far as the news allows.
      offset = Math.max(offset, below.tightest(drift));
    } else if (above.isLoose() || below.isLoose()) {
      adoptLongerRoute(arrival);
    } else if (unfitted || (mayFit && isFitDue(arrival))) {
      refit(arrival);
    }
  }

  private boolean isFitDue(double now) {
    return challenged || now - firstAt < SETTLING_SECONDS || now - fittedAt >= REFIT_SECONDS;
  }

  /** How far a bound lies outside the margin; negative inside it. */
  private double gap(Bounds bounds, double time, double bound) {
    return bounds.sign * (bound - offset - drift * time) - margin;
  }

  /** A line whose drift is not known yet is often off, so only a bound beyond its margin counts. */
  private boolean isBreak(Bounds bounds, double time, double bound) {
    return above.count > 0
        && -gap(bounds, time, bound) > bounds.far() + (knowsDrift ? 0 : 2 * margin);
  }

  private void restart(double now) {
    offset += leadLeft(now);
    lead = 0;
    firstAt = now;
    knowsDrift = false;
    above.clear();
    below.clear();
  }

  /** Returns whether it opened a new bucket. */
  private boolean add(Bounds bounds, double time, double bound) {
    boolean opens = bounds.add(time, bound, drift);
    double gap = above.count == 0 || fittedAt < firstAt ? 0 : gap(bounds, time, bound);
    challenged |= gap < -NOTICEABLE_SECONDS;
    bounds.noteGap(time, gap);
    if (!knowsDrift) {
      bounds.touch(time); // Such a line says nothing of the route.
    }
    return opens;
  }

  /** Drops the shorter route's bounds, with no step in the estimate. */
  private void adoptLongerRoute(double now) {
    double before = offsetAt(now);
    double touchedAt = (above.isLoose() ? above : below).touchedAt;
    boolean trusted = touchedAt - firstAt >= TRUSTED_SECONDS;
    // Well past the last touch, since the old route's last bounds may have been loose ones.
    forgetBefore((Math.max(firstAt, touchedAt) + now) / 2);
    above.touch(now);
    below.touch(now);
    refit(now);
    lead = trusted ? before - offset - drift * now : 0;
    leadAt = now;
  }

  private void forgetBefore(double time) {
    firstAt = time;
    above.forgetBefore(time);
    below.forgetBefore(time);
  }

  /** No line fits across a change of pace, so the history is halved until one does. */
  private void refit(double now) {
    challenged = false;
    fittedAt = now;
    for (margin = fit();
        margin < -CROSSING_SECONDS && now - firstAt > BUCKET_SECONDS;
        margin = fit()) {
      lead = 0;
      forgetBefore((firstAt + now) / 2);
    }
  }

  /**
   * Returns the margin. It is concave in the drift, and its slope is the distance between the two
   * bounds that touch.
   */
  private double fit() {
    // A short history cannot tell drift from jitter, so at first it may claim only a little.
    // Only time that both sets cover counts, and the bounds from above lag by a round trip.
    double sharedSeconds =
        Math.max(0, above.times[above.newest] - Math.max(firstAt, below.oldestTime()));
    double mostDrift = Math.min(0.9, 0.01 * sharedSeconds * (1 + sharedSeconds));
    double high = mostDrift;
    double low = -mostDrift;
    for (int step = 0; step <= SEARCH_STEPS; step++) {
      drift = (low + high) / 2;
      offset = (above.tightest(drift) + below.tightest(drift)) / 2;
      if (below.tightestAt > above.tightestAt) {
        low = drift;
      } else {
        high = drift;
      }
    }
    knowsDrift = low > -mostDrift && high < mostDrift;
    return above.tightest(drift) - offset;
  }

  private double leadLeft(double time) {
    double left = Math.min(margin, Math.abs(lead) - SLEW * Math.max(0, time - leadAt));
    return Math.copySign(Math.max(0, left), lead);
  }

  private double offsetAt(double time) {
    return offset + drift * time + leadLeft(time);
  }

  /** The server's time in microseconds at a local time; 0 until it has heard. */
  long microsAt(long localNanos) {
    double time = Nanos.toSeconds(localNanos);
    return below.count == 0 ? 0 : Math.round((time + offsetAt(time)) * 1e6);
  }
}
