package dev.ghostline.gameplay.interpolation;

import java.util.Arrays;

/**
 * Chooses the view clock's delay: the quickest recent packet's time on the way, and a buffer. The
 * first follows a new route within a second. The second remembers jitter and loss for longer.
 */
final class DelayPlanner {
  static final double LONGEST_BUFFER_SECONDS = 1;

  private static final double FIRST_DELAY_SECONDS = 0.1;
  private static final double SHARE_IN_TIME = 0.997;

  /** A few seconds of frames have not seen the worst that the line does. */
  private static final double MARGIN = 1.1;

  private static final double REVIEW_SECONDS = 0.1;

  /** The buffer while only slow transforms are there, which is ready for one at 20 Hz. */
  private static final double SPARE_BUFFER_SECONDS = 0.05;

  /** The least transit of each of the last reviews. */
  private final double[] transits = new double[10];

  private final FadingHistogram buffers = new FadingHistogram();
  private int newest;
  private double transit = Double.NaN;
  private double buffer;
  private double leastBuffer;
  private double reviewedAt = Double.NEGATIVE_INFINITY;

  /** The longest interval of a transform that the clock waits for; negative if there is none. */
  private double interval = -1;

  double maxBuffer = 0.15;

  /** One with the same setting, which has heard nothing yet. */
  DelayPlanner afresh() {
    DelayPlanner planner = new DelayPlanner();
    planner.maxBuffer = maxBuffer;
    return planner;
  }

  double delay() {
    return Double.isNaN(transit) ? FIRST_DELAY_SECONDS : transit + Math.min(buffer, maxBuffer);
  }

  /** With a shorter delay than this, even a faultless line would run out of samples. */
  double leastDelay() {
    return Double.isNaN(transit) ? 0 : transit + Math.min(leastBuffer, maxBuffer);
  }

  /** Takes the age of a frame's newest packet. After a silence, earlier ones no longer count. */
  void onTransit(double seconds, boolean afterSilence) {
    if (afterSilence || Double.isNaN(transit)) {
      Arrays.fill(transits, seconds);
      transit = seconds;
    }
    transits[newest] = Math.min(transits[newest], seconds);
    transit = Math.min(transit, seconds);
  }

  void onInterval(double seconds) {
    interval = Math.max(interval, seconds);
    leastBuffer = Math.max(leastBuffer, seconds);
    buffer = Math.max(buffer, seconds);
  }

  /** Takes the delay that would have kept a value between two samples in this frame. */
  void onNeed(double seconds) {
    // What no buffer could have bridged is no reason for a longer one.
    if (seconds - transit <= maxBuffer) {
      buffers.add(seconds - transit);
    }
  }

  /** Comes in each frame that has heard from the server. */
  void review(double localTime, double tickSeconds) {
    if (localTime - reviewedAt < REVIEW_SECONDS) {
      return;
    }
    reviewedAt = localTime;
    transit = Double.POSITIVE_INFINITY;
    for (double least : transits) {
      transit = Math.min(transit, least);
    }
    newest = (newest + 1) % transits.length;
    transits[newest] = Double.POSITIVE_INFINITY;
    // Even at rest, since the start of a move must be here in time too.
    leastBuffer = Math.max(tickSeconds, interval < 0 ? SPARE_BUFFER_SECONDS : interval);
    buffer = Math.max(leastBuffer, MARGIN * buffers.quantile(SHARE_IN_TIME));
    buffers.fade();
    interval = -1;
  }
}
