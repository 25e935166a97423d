package dev.ghostline.internal.endpoint;

import dev.ghostline.internal.util.Nanos;

/** When the ticks of {@code run} are due. */
final class TickSchedule {
  /** Two beats of the coarsest timer in use, which is Windows' 15.625 ms. */
  private static final long MOST_OVERSLEEP_NS = 32 * Nanos.MILLISECOND;

  private final long periodNs;
  private long dueNs;
  private long oversleptNs;

  TickSchedule(int hertz, long nowNs) {
    if (hertz <= 0) {
      throw new IllegalArgumentException("The tick rate must be positive, but is " + hertz);
    }
    periodNs = Nanos.SECOND / hertz;
    dueNs = nowNs;
  }

  /** Zero or less if a tick is due. */
  long waitNs(long nowNs) {
    return hasSteppedBack(nowNs) ? 0 : dueNs - nowNs;
  }

  /** On a clock that only runs forward, the next tick is never more than a period away. */
  private boolean hasSteppedBack(long nowNs) {
    return dueNs - nowNs > periodNs;
  }

  void onWake(long nowNs) {
    oversleptNs = Math.min(MOST_OVERSLEEP_NS, Math.max(0, nowNs - dueNs));
  }

  /**
   * Takes the tick that is due. The time that a slow tick took is lost, since hurrying would only
   * add load. What a coarse timer overslept is made up, or the rate could not pass the timer's.
   */
  void onTick(long nowNs) {
    if (nowNs - dueNs > periodNs + oversleptNs || hasSteppedBack(nowNs)) {
      dueNs = nowNs;
      oversleptNs = 0;
    }
    dueNs += periodNs;
  }
}
