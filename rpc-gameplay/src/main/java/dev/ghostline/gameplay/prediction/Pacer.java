package dev.ghostline.gameplay.prediction;

/**
 * Decides when the server applies an owner's inputs. It takes one each step, so that others see an
 * even motion however they arrived; each step spent waiting leaves one more in reserve, and a
 * reserve that goes unused is worked off. The server's clock bounds the pace both ways.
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
  private static final int RESERVE = 1;

  /** Less than a whole step, but enough that a tick's usual jitter never moves a step. */
  private static final double PHASE_TOLERANCE = 0.75;

  private final int rate;
  private double phase;
  private double credit;
  private double lag;
  private int stepsInWindow;
  private int leastWaiting;
  private int surplus;

  Pacer(int rate) {
    this.rate = rate;
    restart();
  }

  void restart() {
    credit = 0;
    lag = 0;
    surplus = 0;
    stepsInWindow = 0;
    leastWaiting = Integer.MAX_VALUE;
  }

  /** How many steps a tick holds. */
  int stepsIn(float seconds) {
    double length = Math.min(seconds, BURST_SECONDS) * rate;
    phase += length;
    long steps = Math.round(length);
    if (Math.abs(phase - (double) steps) > PHASE_TOLERANCE) {
      steps = Math.max(0, Math.round(phase));
    }
    phase -= (double) steps;
    return (int) steps;
  }

  /** Begins a step, and returns how many of the waiting inputs it uses up. */
  int take(int waiting) {
    credit = Math.min(credit + DRIFT, Math.max(2, BURST_SECONDS * rate));
    leastWaiting = Math.min(leastWaiting, waiting);
    if (++stepsInWindow >= WINDOW_SECONDS * rate) {
      surplus = leastWaiting - 1 - RESERVE;
      stepsInWindow = 0;
      leastWaiting = Integer.MAX_VALUE;
    }
    int taken = Math.min(waiting, surplus > 0 ? 2 : 1);
    surplus = taken == 2 ? surplus - 1 : 0;
    lag = Math.max(0, lag + 1 - taken - LAG_FORGIVEN);
    return taken;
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
