package dev.ghostline.internal.link.congestion;

/**
 * Tells delay that the sender causes, which is a queue, from delay that the path has at any rate,
 * as after a change of route. It does so by trial, like BBR's ProbeRTT but without a pause: at half
 * the rate that the path delivers, a queue drains in twice its length. What remains is not ours.
 */
final class DelayJudge {
  /** How many rounds of level delay lead to a trial, which costs about a round at half the rate. */
  private static final int ROUNDS_BEFORE_TRIAL = 4;

  /** A delay is level while it stays within a fifth of where it began. */
  private static final int LEVEL_DIVISOR = 5;

  /** Twice the queue's length, and half as much again since the delivery rate is an estimate. */
  private static final int DRAIN_TIMES_QUEUE = 3;

  /** The least of a few samples, so that jitter does not pass for the route. */
  private static final int SAMPLES = 3;

  private int delayedRounds;
  private long firstQueueNs;
  private boolean onTrial;
  private long drainedAtNs;
  private int samples;
  private long leastSampleNs;

  boolean isOnTrial() {
    return onTrial;
  }

  void onClearRound() {
    delayedRounds = 0;
  }

  /** Takes a round in which every packet was late, and returns whether a trial begins. */
  boolean onDelayedRound(long queueNs, long nowNs) {
    // A queue grows, and shrinks after a cut. The delay of a route stays level.
    if (delayedRounds == 0 || Math.abs(queueNs - firstQueueNs) > firstQueueNs / LEVEL_DIVISOR) {
      firstQueueNs = queueNs;
      delayedRounds = 0;
    }
    if (++delayedRounds < ROUNDS_BEFORE_TRIAL) {
      return false;
    }
    onTrial = true;
    delayedRounds = 0;
    drainedAtNs = nowNs + DRAIN_TIMES_QUEUE * queueNs;
    samples = 0;
    leastSampleNs = Long.MAX_VALUE;
    return true;
  }

  /** Takes a round trip during a trial, and returns whether that ends it. */
  boolean onSample(long sentAtNs, long sampleNs) {
    leastSampleNs = Math.min(leastSampleNs, sampleNs);
    onTrial = sentAtNs < drainedAtNs || ++samples < SAMPLES;
    return !onTrial;
  }

  /** The path's own round trip, as the last trial found it. */
  long roundTripNs() {
    return leastSampleNs;
  }
}
