package dev.ghostline.gameplay.prediction;

/**
 * Trigonometry for a predicted step, with the same bits on a JVM, on Android and in a browser,
 * where even {@code StrictMath} differs. It uses only arithmetic and square roots, which IEEE 754
 * fixes. Results are within 2e-15 of the true ones. Any thread.
 */
public final class Trig {
  /** A quarter turn in three parts. The first has so few bits that its multiples are exact. */
  private static final double QUARTER_HIGH = (float) (Math.PI / 2);

  private static final double QUARTER_MIDDLE = Math.PI / 2 - QUARTER_HIGH;
  private static final double QUARTER_LOW = 6.123233995736766e-17;
  private static final double MOST_RADIANS = 1e8;

  private Trig() {}

  /** The sine; NaN beyond 100 million radians either way. */
  public static double sin(double radians) {
    return sineAfter(0, radians);
  }

  /** The cosine; NaN beyond 100 million radians either way. */
  public static double cos(double radians) {
    return sineAfter(1, radians);
  }

  private static double sineAfter(int quarterTurns, double radians) {
    if (!(Math.abs(radians) <= MOST_RADIANS)) {
      return Double.NaN;
    }
    int quarters = (int) Math.floor(radians / (Math.PI / 2) + 0.5);
    double rest =
        radians - quarters * QUARTER_HIGH - quarters * QUARTER_MIDDLE - quarters * QUARTER_LOW;
    int quadrant = (quarters + quarterTurns) & 3;
    boolean isSine = quadrant % 2 == 0;
    // Taylor's series of the sine or the cosine, from its last term to its first.
    double sum = 1;
    for (int power = isSine ? 17 : 16; power > 1; power -= 2) {
      sum = 1 - sum * rest * rest / (power * (power - 1));
    }
    double size = isSine ? rest * sum : sum;
    return quadrant < 2 ? size : -size;
  }

  /** The angle from the x axis to a finite point, from -pi to pi; 0 for the origin. */
  public static double atan2(double y, double x) {
    double across = Math.abs(x);
    double up = Math.abs(y);
    if (across == 0 && up == 0) {
      return 0;
    }
    double acute = up <= across ? atan(up / across) : Math.PI / 2 - atan(across / up);
    double angle = x < 0 ? Math.PI - acute : acute;
    return y < 0 ? -angle : angle;
  }

  /** For a slope from 0 to 1. Halving the angle twice makes the series short. */
  private static double atan(double slope) {
    double half = slope / (1 + Math.sqrt(1 + slope * slope));
    double quarter = half / (1 + Math.sqrt(1 + half * half));
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
      sum = 1.0 / power - sum * quarter * quarter;
    }
    return 4 * quarter * sum;
  }
}
