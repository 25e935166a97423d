package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ValueType.Numeric;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.marshal.Quantizer;

/** Reads and writes numbers as the game's own codecs would, whatever their quantization. */
public final class Numbers {
  private Numbers() {}

  /** Both are of one kind. */
  static Conversion between(Numeric from, Numeric to) {
    if (from.equals(to) && !(from.kind().isReal() && from.quantizer() == null)) {
      int width = from.width();
      return (in, out) -> out.write(in.read(width), width);
    }
    return (in, out) -> convert(from, to, in, out);
  }

  /** Returns the value. An integer of more than 53 bits loses its lowest. */
  static double convert(Numeric from, Numeric to, ValueSource in, ValueSink out) {
    double value = decode(from, in.read(from.width()));
    out.checkFits(
        Double.isFinite(value) || in.allowsNonFinite || to.quantizer() != null,
        "a number is NaN or infinite");
    out.write(encode(to, value), to.width());
    return value;
  }

  /** The value that a code stands for. */
  public static double decode(Numeric type, long code) {
    Quantizer quantizer = type.quantizer();
    if (quantizer != null) {
      MalformedException.check(code <= quantizer.maxCode(), "a quantized number is out of range");
      double value = quantizer.decode(code);
      return type.kind().isReal() ? value : (double) Math.round(value);
    }
    return switch (type.kind()) {
      case FLOAT -> Float.intBitsToFloat((int) code);
      case DOUBLE -> Double.longBitsToDouble(code);
      case BYTE -> (byte) code;
      case SHORT -> (short) code;
      default -> (double) code;
    };
  }

  static long encode(Numeric type, double value) {
    Quantizer quantizer = type.quantizer();
    if (quantizer != null) {
      return quantizer.encode(value);
    }
    return switch (type.kind()) {
      case FLOAT -> Float.floatToIntBits((float) value);
      case DOUBLE -> Double.doubleToLongBits(value);
      default -> (long) value;
    };
  }
}
