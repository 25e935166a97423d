package dev.ghostline.internal.interest;

import dev.ghostline.internal.util.Nanos;

/**
 * The position that relevancy works with. It catches up with the true one when that has moved far,
 * or a moment after it has moved at all, so the cost follows distance travelled rather than ticks.
 */
final class Spot {
  /** How far the true position may run ahead, as a share of the cull distance. */
  static final double SLACK = 0.05;

  private static final long PERIOD = 250 * Nanos.MILLISECOND;

  /** Spreads the catching up of many spots over the ticks of a period. */
  private final long phase;

  private long caughtUpIn = -1;
  double x;
  double y;
  double z;

  Spot(long number) {
    phase = Math.floorMod((number * 0x9E3779B97F4A7C15L) >>> 16, PERIOD);
  }

  double distanceSquared(double otherX, double otherY, double otherZ) {
    double dx = x - otherX;
    double dy = y - otherY;
    double dz = z - otherZ;
    return dx * dx + dy * dy + dz * dz;
  }

  boolean isDue(double trueX, double trueY, double trueZ, double slack, long now) {
    double lag = distanceSquared(trueX, trueY, trueZ);
    return lag > slack * slack || (lag > 0 && (now + phase) / PERIOD != caughtUpIn);
  }

  void set(double newX, double newY, double newZ) {
    x = newX;
    y = newY;
    z = newZ;
  }

  void catchUp(double newX, double newY, double newZ, long now) {
    set(newX, newY, newZ);
    caughtUpIn = (now + phase) / PERIOD;
  }
}
