package dev.ghostline.browser.internal.compiler;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.util.UUID;

/**
 * Methods as a JVM has them. TeaVM lacks some, and rounds halves away from zero, which would
 * quantize a value to another step than the server does.
 */
public final class Mended {
  /** The classes whose method of the same name and types this one replaces. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Of {
    String[] value();

    boolean isInstance() default false;
  }

  private static final String MATH = "java.lang.Math";
  private static final String STRICT_MATH = "java.lang.StrictMath";

  /** From here on, a double has no fraction. */
  private static final double WHOLE = 0x1p52;

  private Mended() {}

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
    return halfOf(id, 0);
  }

  @Of(value = "java.util.UUID", isInstance = true)
  public static long getLeastSignificantBits(UUID id) {
    return halfOf(id, 16);
  }

  private static long halfOf(UUID id, int firstDigit) {
    String digits = id.toString().replace("-", "");
    long half = 0;
    for (int at = firstDigit; at < firstDigit + 16; at++) {
      half = half << 4 | Character.digit(digits.charAt(at), 16);
    }
    return half;
  }
}
