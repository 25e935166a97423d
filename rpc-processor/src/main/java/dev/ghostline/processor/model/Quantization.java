package dev.ghostline.processor.model;

import dev.ghostline.annotation.Quantized;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;

/**
 * The elements of a {@code @Quantized}.
 *
 * @param precision zero if it was left out
 */
public record Quantization(double min, double max, double precision) {
  /** As {@code Quantizer} allows. */
  private static final double MOST_STEPS = 0x1p52;

  /** A quantizer computes in doubles, which hold every whole number up to here. */
  private static final long MOST_EXACT = 1L << 53;

  public static Quantization of(Quantized annotation) {
    return new Quantization(annotation.min(), annotation.max(), annotation.precision());
  }

  public double step() {
    return precision == 0 ? 1 : precision;
  }

  /** Fails, on {@code blamed}, unless this suits a kind of number. */
  public void check(TypeKind number, Element blamed) {
    String type = number.name().toLowerCase(Locale.ROOT);
    if (!(min < max && Double.isFinite(min) && Double.isFinite(max))) {
      throw new MisuseException(blamed, "@Quantized needs finite bounds with min below max");
    }
    if (!(precision >= 0 && Double.isFinite(precision))) {
      throw new MisuseException(blamed, "@Quantized needs a positive, finite precision");
    }
    if (number == TypeKind.FLOAT || number == TypeKind.DOUBLE) {
      if (precision == 0) {
        throw new MisuseException(
            blamed, "@Quantized on a %s needs a precision, as in precision = 0.01", type);
      }
    } else if (min % 1 != 0 || max % 1 != 0 || precision % 1 != 0) {
      throw new MisuseException(
          blamed, "@Quantized on %s needs whole numbers for min, max and precision", type);
    }
    switch (number) {
      case BYTE -> checkRange(type, Byte.MIN_VALUE, Byte.MAX_VALUE, blamed);
      case SHORT -> checkRange(type, Short.MIN_VALUE, Short.MAX_VALUE, blamed);
      case CHAR -> checkRange(type, 0, (int) Character.MAX_VALUE, blamed);
      case INT -> checkRange(type, Integer.MIN_VALUE, Integer.MAX_VALUE, blamed);
      case LONG -> checkRange(type, -MOST_EXACT, MOST_EXACT, blamed);
      case FLOAT -> checkRange(type, -Float.MAX_VALUE, Float.MAX_VALUE, blamed);
      default -> {}
    }
    if ((max - min) / step() > MOST_STEPS) {
      throw new MisuseException(
          blamed, "@Quantized has more than 2^52 steps: narrow the range or raise the precision");
    }
  }

  private void checkRange(String type, Number least, Number greatest, Element blamed) {
    if (min < least.doubleValue() || max > greatest.doubleValue()) {
      throw new MisuseException(
          blamed, "@Quantized on %s needs a range within %s..%s", type, least, greatest);
    }
  }
}
