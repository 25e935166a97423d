package dev.ghostline.gameplay.prediction;

import java.util.Arrays;

/**
 * Decides when the server applies an owner's inputs. It takes one each step, so that others see an
 * even motion however they arrived; each step spent waiting leaves one more in reserve, and a
 * reserve that goes unused is worked off. The server's clock bounds the pace both ways.
 *
 * <p>A hitch or an outage would leave a reserve that the line does not need, and every later input
 * would wait behind it. So a backlog well above the usual one is applied within a few steps.
 */
final class Pacer {
  /** The most by which a client can get ahead of the server's clock, beyond its drift. */
  private static final double BURST_SECONDS = 0.25;

  private static final double DRIFT = 1.01;

  /** How far a silent client holds its pawn back, before it is stepped without them. */
  private static final double LAG_SECONDS = 0.5;

  /** The share of time for which a pawn may wait in the long run. */
  private static final double LAG_FORGIVEN = 0.1;

  private static final double WINDOW_SECONDS = 1;

  /**
   * Shared physics steps on without a pawn that waits, and only once for two of its inputs. Either
   * is a correction, so such a pawn keeps its reserve for longer.
   */
  private static final double SHARED_WINDOW_SECONDS = 10;

  private static final int RESERVE = 1;

  /** Less than a whole step, but enough that a tick's usual jitter never moves a step. */
  private static final double PHASE_TOLERANCE = 0.75;

  /** Longer than the slowest frame that an owner makes up, so each holds a peak of the backlog. */
  private static final double PEAK_SECONDS = 0.3;

  /** A backlog that is no more than this above the usual one is jitter, and stays as a reserve. */
  private static final double JITTER_SECONDS = 0.03;

  /** Each tick takes its share of this time out of what is left of a backlog. */
  private static final double CATCH_UP_SECONDS = 0.03;

  /** A game may make up its own stall in many quick ticks, so none of them drops a backlog. */
  private static final double PATIENCE_SECONDS = 0.1;

  private final int rate;
  private final double windowSeconds;
  private double phase;
  private double credit;
  private double lag;
  private int stepsInWindow;
  private int leastWaiting;
  private int surplus;

  /** The most inputs that a tick has left waiting, in this stretch of time and the three before. */
  private int peak;

  private final int[] peaks = new int[3];
  private int oldestPeak;
  private double peakSeconds;

  /** The server time since which a backlog is being worked off, or NaN. */
  private double behindSince;

  Pacer(int rate, boolean sharesPhysics) {
    this.rate = rate;
    windowSeconds = sharesPhysics ? SHARED_WINDOW_SECONDS : WINDOW_SECONDS;
    restart();
  }

  void restart() {
    credit = 0;
    lag = 0;
    surplus = 0;
    stepsInWindow = 0;
    leastWaiting = Integer.MAX_VALUE;
    peak = 0;
    peakSeconds = 0;
    behindSince = Double.NaN;
    Arrays.fill(peaks, Integer.MAX_VALUE);
  }

  /**
   * How many steps a tick holds. A stall of the server is made up only as far as inputs wait: the
   * owner has played through it, and the server's clock has given that time.
   */
  int stepsIn(float seconds, int waiting) {
    double length = Math.min(seconds, BURST_SECONDS) * rate;
    phase += length;
    long steps = Math.round(length);
    if (Math.abs(phase - (double) steps) > PHASE_TOLERANCE) {
      steps = Math.max(0, Math.round(phase));
    }
    phase -= (double) steps;
    long stalledSteps = Math.round((double) seconds * rate - length);
    return (int) (steps + Math.max(0, Math.min(stalledSteps, waiting - RESERVE - steps)));
  }

  /** Begins a step, and returns how many of the waiting inputs it uses up. */
  int take(int waiting) {
    credit = Math.min(credit + DRIFT, Math.max(2, BURST_SECONDS * rate));
    leastWaiting = Math.min(leastWaiting, waiting);
    if (++stepsInWindow >= windowSeconds * rate) {
      surplus = leastWaiting - 1 - RESERVE;
      stepsInWindow = 0;
      leastWaiting = Integer.MAX_VALUE;
    }
    // A surplus for which the clock has no room goes all at once, and costs one correction.
    int taken = Math.min(waiting, surplus <= 0 ? 1 : credit < 2 ? 1 + surplus : 2);
    surplus = taken > 1 ? surplus + 1 - taken : 0;
    lag = Math.max(0, lag + 1 - taken - LAG_FORGIVEN);
    return taken;
  }

  /**
   * Ends a tick, and returns how many more of the waiting inputs it uses up. Those for which the
   * server's clock has no room go all at once, which costs the owner one correction.
   */
  int catchUp(int waiting, float seconds, double now) {
    int usualPeak = usualPeak(waiting, seconds);
    // Inputs come in one packet a tick, so one that is lost leaves a tick's worth more.
    int jitter = (int) Math.ceil(Math.max(JITTER_SECONDS, seconds) * rate);
    boolean large = waiting - usualPeak > jitter;
    // Down to the usual backlog and not just its peak, or each hitch would leave a little more.
    int excess = waiting - Math.max(RESERVE, usualPeak - jitter);
    if (!large && (excess <= 0 || credit < 1 || Double.isNaN(behindSince))) {
      behindSince = Double.NaN;
      return 0;
    }
    if (Double.isNaN(behindSince)) {
      behindSince = now;
    }
    int taken = (int) Math.min(credit, Math.ceil(excess * Math.min(1, seconds / CATCH_UP_SECONDS)));
    if (credit < 1 && now - behindSince >= PATIENCE_SECONDS) {
      taken = excess;
    }
    surplus = 0;
    lag = Math.max(0, lag - taken);
    return taken;
  }

  /** The least of the recent peaks, since one burst may raise two of them. */
  private int usualPeak(int waiting, float seconds) {
    peak = Math.max(peak, waiting);
    peakSeconds += seconds;
    if (peakSeconds >= PEAK_SECONDS) {
      peaks[oldestPeak] = peak;
      oldestPeak = (oldestPeak + 1) % peaks.length;
      peak = 0;
      peakSeconds = 0;
    }
    return Math.max(RESERVE, Math.min(peaks[0], Math.min(peaks[1], peaks[2])));
  }

  /** Whether the server's clock has left room for one more step of the pawn. */
  boolean spend() {
    if (credit < 1) {
      return false;
    }
    credit--;
    return true;
  }

  /** Whether the pawn has waited too long, and takes this step without an input. */
  boolean givesUp() {
    if (lag <= LAG_SECONDS * rate) {
      return false;
    }
    lag--;
    return spend();
  }
}
