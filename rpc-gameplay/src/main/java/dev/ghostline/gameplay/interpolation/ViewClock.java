package dev.ghostline.gameplay.interpolation;

import dev.ghostline.World;

/**
 * The moment of server time at which a client draws its simulated proxies. It runs far enough
 * behind for the next update to be there when it is needed, and changes its delay by running a
 * little slower or faster, never backward. On a server it is the present. Game thread.
 */
public final class ViewClock {
  private static final double FIRST_DELAY = 0.1;
  private static final double SHARE_IN_TIME = 0.99;
  private static final double REVIEW_SECONDS = 0.1;

  /** An update older than this is a late joiner's news, and says nothing of the line. */
  private static final double STALE_SECONDS = 1;

  /** A change of pace that nobody sees, and one for a delay that is far from right. */
  private static final double GENTLE_SLEW = 0.05;

  private static final double URGENT_SLEW = 0.5;
  private static final double URGENT_ERROR = 0.05;

  private final World world;
  private final FadingHistogram transits = new FadingHistogram();
  private final FadingHistogram needs = new FadingHistogram();
  private double maxBuffer = 0.15;
  private double delay;
  private double wantedDelay;
  private double advancedAt;
  private double reviewedAt = Double.NEGATIVE_INFINITY;

  private ViewClock(World world) {
    this.world = world;
    advancedAt = world.serverTime();
    delay = world.isClient() ? FIRST_DELAY : 0;
    wantedDelay = delay;
  }

  /** The one clock of a world. */
  public static ViewClock of(World world) {
    return world.subsystem(ViewClock.class, ViewClock::new);
  }

  /** The server time that is shown in this tick, and so the time of a shot fired in it. */
  public double time() {
    return world.serverTime() - delay();
  }

  /** How many seconds that lies behind the server: the way here, and the buffer. */
  public double delay() {
    double elapsed = world.serverTime() - advancedAt;
    if (elapsed > 0) {
      advancedAt = world.serverTime();
      double error = wantedDelay - delay;
      double most = elapsed * (Math.abs(error) > URGENT_ERROR ? URGENT_SLEW : GENTLE_SLEW);
      delay += Math.max(-most, Math.min(most, error));
    }
    return delay;
  }

  /**
   * Bounds what the delay adds to the quickest updates' time on the way; 0.15 s by default. Past
   * it, proxies are extrapolated instead.
   */
  public void setMaxBuffer(double seconds) {
    if (!(seconds >= 0 && seconds <= STALE_SECONDS)) {
      throw new IllegalArgumentException("The buffer must be 0 to 1 s, but is " + seconds);
    }
    maxBuffer = seconds;
  }

  /** Notes an update from {@code time}, which was needed since the clock passed {@code since}. */
  void observe(double time, double since) {
    double now = world.serverTime();
    if (!world.isClient() || now - time > STALE_SECONDS) {
      return;
    }
    transits.add(now - time);
    needs.add(now - since);
    if (now - reviewedAt >= REVIEW_SECONDS) {
      delay();
      reviewedAt = now;
      wantedDelay = Math.min(needs.quantile(SHARE_IN_TIME), transits.quantile(0.05) + maxBuffer);
      transits.fade();
      needs.fade();
    }
  }
}
