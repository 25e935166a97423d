package dev.ghostline.archive.internal.save;

import dev.ghostline.internal.description.NumberKind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Says which numbers a primitive can hold. */
final class Numbers {
  private Numbers() {}

  /**
   * The same number as a {@code Long} or a {@code Double}, or null. Only a fraction may be rounded.
   */
  static @Nullable Number as(NumberKind kind, Number number) {
    boolean isReal = number instanceof Float || number instanceof Double;
    double real = kind == NumberKind.FLOAT ? number.floatValue() : number.doubleValue();
    if (isReal && !Double.isFinite(number.doubleValue())) {
      return kind.isReal() ? number : null;
    }
    BigDecimal exact =
        isReal ? new BigDecimal(number.doubleValue()) : BigDecimal.valueOf(number.longValue());
    if (kind.isReal()) {
      return Double.isFinite(real) && (isReal || exact.compareTo(new BigDecimal(real)) == 0)
          ? Double.valueOf(real)
          : null;
    }
    long whole = number.longValue();
    long held =
        switch (kind) {
          case BYTE -> (byte) whole;
          case SHORT -> (short) whole;
          case CHAR -> (char) whole;
          case INT -> (int) whole;
          default -> whole;
        };
    return kind != NumberKind.BOOLEAN && exact.compareTo(BigDecimal.valueOf(held)) == 0
        ? Long.valueOf(held)
        : null;
  }
}
