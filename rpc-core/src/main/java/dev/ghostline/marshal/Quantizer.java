package dev.ghostline.marshal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Maps a range of numbers to the fewest bits. Zero, the minimum and the maximum survive exactly;
 * any other value in the range moves by at most half the precision. A value outside the range
 * becomes the nearer bound, and NaN the value in the range that is nearest to zero. Immutable.
 */
public final class Quantizer implements Scalar {
  private static final double MOST_STEPS = 0x1p52;

  /** Keeps 0.3 / 0.1, which is 2.9999999999999996, from gaining or losing a step. */
  private static final double STEP_TOLERANCE = 1e-6;

  private final double min;
  private final double max;
  private final double precision;
  private final double stepsPerUnit;

  /** The grid passes through this value: zero, or the bound nearest to it. */
  private final double origin;

  private final long originCode;
  private final long maxCode;

  /**
   * Halfway from each bound to its neighbour. A bound may lie off the grid, and as a float just
   * inside the range, so rounding to the grid would miss it.
   */
  private final double nearMin;

  private final double nearMax;

  private Quantizer(double min, double max, double precision) {
    this.min = min;
    this.max = max;
    this.precision = precision;
    stepsPerUnit = 1 / precision;
    origin = Math.max(min, Math.min(max, 0));
    originCode = stepsToCover(origin - min);
    maxCode = originCode + stepsToCover(max - origin);
    nearMin = min + (decode(1) - min) / 2;
    nearMax = max - (max - decode(maxCode - 1)) / 2;
  }

  /**
   * A quantizer for {@code min..max} in steps of {@code precision}.
   *
   * @throws IllegalArgumentException unless min is below max, and there are at most 2^52 steps
   */
  public static Quantizer of(double min, double max, double precision) {
    if (!(min < max
        && precision > 0
        && Double.isFinite(precision)
        && (max - min) / precision <= MOST_STEPS)) {
      throw new IllegalArgumentException(
          "A quantizer needs min < max, a positive precision and at most 2^52 steps, but has min "
              + min
              + ", max "
              + max
              + " and precision "
              + precision);
    }
    return new Quantizer(min, max, precision);
  }

  private long stepsToCover(double distance) {
    return distance == 0 ? 0 : Math.max(1, (long) Math.ceil(distance / precision - STEP_TOLERANCE));
  }

  /** The least value of its range. */
  public double min() {
    return min;
  }

  /** The greatest value of its range. */
  public double max() {
    return max;
  }

  /** The size of a step. */
  public double precision() {
    return precision;
  }

  /** How many bits a value takes. */
  public int bits() {
    return Long.SIZE - Long.numberOfLeadingZeros(maxCode);
  }

  /** The code of the maximum; the minimum's is 0. */
  public long maxCode() {
    return maxCode;
  }

  /** The code, from 0 to {@link #maxCode()}, that stands for a value. */
  public long encode(double value) {
    if (value <= nearMin) {
      return 0;
    }
    if (value >= nearMax) {
      return maxCode;
    }
    // NaN fails both tests above, and the cast makes it zero steps from the origin.
    return Math.min(
        maxCode, Math.max(0, originCode + (long) Math.rint((value - origin) * stepsPerUnit)));
  }

  /** The value that a code stands for. */
  public double decode(long code) {
    if (code <= 0) {
      return min;
    }
    // Dividing gives 0.3 for three steps of 0.1, where multiplying gives 0.30000000000000004.
    return code >= maxCode ? max : origin + (double) (code - originCode) / stepsPerUnit;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Quantizer that
        && min == that.min
        && max == that.max
        && precision == that.precision;
  }

  @Override
  public int hashCode() {
    return Objects.hash(min + 0.0, max + 0.0, precision);
  }

  /** In hexadecimal, because JDKs differ in the decimal digits that they print. */
  @Override
  public String toString() {
    return "quantized("
        + Double.toHexString(min)
        + ","
        + Double.toHexString(max)
        + ","
        + Double.toHexString(precision)
        + ")";
  }
}
