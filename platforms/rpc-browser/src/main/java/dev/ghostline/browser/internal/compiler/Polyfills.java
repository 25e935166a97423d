package dev.ghostline.browser.internal.compiler;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.util.Random;
import java.util.UUID;

/**
 * Methods as a JVM has them. TeaVM lacks some, and rounds halves away from zero, which would
 * quantize a value to another step than the server does.
 */
public final class Polyfills {
  /** The classes whose method of the same name and types this one replaces. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Of {
    String[] value();

    /** Whether the first parameter stands for the receiver, whose class then gains the method. */
    boolean isInstance() default false;
  }

  private static final String MATH = "java.lang.Math";
  private static final String STRICT_MATH = "java.lang.StrictMath";

  /** From here on, a double has no fraction. */
  private static final double WHOLE = 0x1p52;

  private Polyfills() {}

  @Of({MATH, STRICT_MATH})
  public static long round(double value) {
    double below = Math.floor(value);
    return (long) (value - below >= 0.5 ? below + 1 : below);
  }

  @Of({MATH, STRICT_MATH})
  public static int round(float value) {
    double below = Math.floor(value);
    return (int) (value - below >= 0.5 ? below + 1 : below);
  }

  @Of({MATH, STRICT_MATH})
  public static double rint(double value) {
    double size = Math.abs(value);
    return size < WHOLE ? Math.copySign(size + WHOLE - WHOLE, value) : value;
  }

  @Of({MATH, STRICT_MATH})
  public static double toRadians(double degrees) {
    return degrees * (Math.PI / 180);
  }

  @Of({MATH, STRICT_MATH})
  public static double toDegrees(double radians) {
    return radians * (180 / Math.PI);
  }

  /** As JOML computes it unless it is told to use {@code Math.fma}, which Wasm lacks. */
  @Of("org.joml.Math")
  public static float fma(float a, float b, float c) {
    return a * b + c;
  }

  @Of("org.joml.Math")
  public static double fma(double a, double b, double c) {
    return a * b + c;
  }

  /** TeaVM rejects JOML's own pattern, with which its first use would throw. */
  @Of("org.joml.Options")
  public static NumberFormat decimalFormat() {
    return new DecimalFormat("0.000");
  }

  /** By the algorithm that {@code Random} specifies, so that a seed gives the server's numbers. */
  @Of(value = "java.util.Random", isInstance = true)
  public static int nextInt(Random random, int bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("The bound must be positive, but is " + bound);
    }
    int drawn = random.nextInt() >>> 1;
    if (Integer.bitCount(bound) == 1) {
      return (int) (((long) drawn * bound) >> 31);
    }
    // The last stretch below 2^31 is shorter than the bound, and would favour small results.
    boolean isInLastStretch = (long) drawn - drawn % bound + bound > 1L << 31;
    return isInLastStretch ? nextInt(random, bound) : drawn % bound;
  }

  @Of(value = "java.util.Random", isInstance = true)
  public static int nextInt(Random random, int origin, int bound) {
    if (origin >= bound) {
      throw new IllegalArgumentException("The bound " + bound + " must be above " + origin);
    }
    int range = bound - origin;
    if (Integer.bitCount(range) == 1) {
      return origin + (random.nextInt() & (range - 1));
    }
    if (range > 0) {
      return origin + nextInt(random, range);
    }
    int drawn = random.nextInt();
    return drawn >= origin && drawn < bound ? drawn : nextInt(random, origin, bound);
  }

  /** A page is not told its limit. A replay takes a quarter of this at most. */
  @Of(value = "java.lang.Runtime", isInstance = true)
  @SuppressWarnings("unused")
  public static long maxMemory(Runtime runtime) {
    return 1 << 30;
  }

  /** TeaVM's takes any text as it is, so capitals would make another UUID. */
  @Of("java.util.UUID")
  public static UUID fromString(String text) {
    if (text.length() != 36
        || !textOfUuid(halfOf(text, 0), halfOf(text, 16)).equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("Not a UUID: " + text);
    }
    return new UUID(halfOf(text, 0), halfOf(text, 16));
  }

  /** TeaVM's UUID is only its text. */
  public static String textOfUuid(long high, long low) {
    StringBuilder text = new StringBuilder();
    for (int digit = 0; digit < 32; digit++) {
      long half = digit < 16 ? high : low;
      text.append(digit >= 8 && digit <= 20 && digit % 4 == 0 ? "-" : "");
      text.append(Character.forDigit((int) (half >>> (60 - 4 * (digit % 16))) & 0xF, 16));
    }
    return text.toString();
  }

  @Of(value = "java.util.UUID", isInstance = true)
  public static long getMostSignificantBits(UUID id) {
    return halfOf(id.toString(), 0);
  }

  @Of(value = "java.util.UUID", isInstance = true)
  public static long getLeastSignificantBits(UUID id) {
    return halfOf(id.toString(), 16);
  }

  private static long halfOf(String text, int firstDigit) {
    String digits = text.replace("-", "");
    long half = 0;
    for (int at = firstDigit; at < Math.min(digits.length(), firstDigit + 16); at++) {
      half = half << 4 | Character.digit(digits.charAt(at), 16);
    }
    return half;
  }
}
