package dev.ghostline.internal.link.congestion;

import dev.ghostline.internal.util.Nanos;

/**
 * Tells loss that the sender causes, as at a buffer too shallow to show a queue, from loss that the
 * line has at any rate. It does so by trial: slow down, and see whether that cures it.
 */
final class LossJudge {
  enum Verdict {
    NONE,
    SLOW_DOWN,
    /** Slowing down cured nothing, and may be undone. */
    LINE_IS_LOSSY
  }

  private static final double HARMLESS = 0.12;
  private static final double MOST_USUAL = 0.5;
  private static final int SAMPLE_PACKETS = 64;
  private static final int MOST_PACKETS = 3 * SAMPLE_PACKETS;

  /**
   * At the least rate a whole sample takes 13 s. So a long trial also ends on this many packets
   * with no loss, which a line that loses a quarter shows once in thirty tries.
   */
  private static final int CURED_PACKETS = 12;

  private static final long LONG_TRIAL_NS = Nanos.SECOND;

  /** What the line loses by itself, as far as trials have shown. */
  private double usual;

  private double share;
  private int packets;
  private int lost;

  /** Packets that left before this say nothing of the present rate. */
  private long judgedFrom = Nanos.LONG_AGO;

  private long answeredAt;
  private boolean outage;
  private boolean onTrial;

  boolean isOnTrial() {
    return onTrial;
  }

  /** Whether nothing at all gets through, which no rate would cure. */
  boolean isOutage() {
    return outage;
  }

  Verdict onFate(long sentAt, boolean arrived, long now, long timeout) {
    if (arrived) {
      answeredAt = now;
      if (outage) {
        outage = false;
        restart(now);
      }
    } else {
      outage |= now - answeredAt > timeout;
    }
    if (outage || sentAt < judgedFrom) {
      return Verdict.NONE;
    }
    lost += arrived ? 0 : 1;
    packets++;
    boolean cured =
        onTrial && lost == 0 && packets >= CURED_PACKETS && now - judgedFrom > LONG_TRIAL_NS;
    return cured || (packets % SAMPLE_PACKETS == 0 && !isInDoubt()) ? judge(now) : Verdict.NONE;
  }

  /** A line that loses 5% is over the limit in one sample of 70, so a near thing needs more. */
  private boolean isInDoubt() {
    double seen = (double) lost / packets;
    return !onTrial && packets < MOST_PACKETS && seen > limit() && seen < limit() + HARMLESS / 2;
  }

  private double limit() {
    return HARMLESS + 1.25 * usual;
  }

  private Verdict judge(long now) {
    double before = share;
    boolean wasOnTrial = onTrial;
    share = (double) lost / packets;
    onTrial = false;
    restart(judgedFrom);
    if (wasOnTrial && share < MOST_USUAL) {
      usual = share;
      return share > before / 2 ? Verdict.LINE_IS_LOSSY : Verdict.NONE;
    }
    if (share <= limit()) {
      usual *= share < usual / 2 ? 0.8 : 1;
      return Verdict.NONE;
    }
    onTrial = true;
    restart(now);
    return Verdict.SLOW_DOWN;
  }

  private void restart(long from) {
    judgedFrom = from;
    packets = 0;
    lost = 0;
  }
}
