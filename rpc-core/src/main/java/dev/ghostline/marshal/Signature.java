package dev.ghostline.marshal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Describes what a {@link Marshaler} writes, so that two builds can tell whether they agree.
 * Immutable.
 */
public final class Signature {
  private final List<Scalar> scalars;
  private final String text;

  private Signature(List<Scalar> scalars, String text) {
    this.scalars = scalars;
    this.text = text;
  }

  /**
   * Always exactly these values, in this order, which is checked on every write. A property of such
   * a type replicates as differences of its values.
   */
  public static Signature of(Scalar first, Scalar... rest) {
    List<Scalar> scalars = new ArrayList<>(List.of(first));
    scalars.addAll(List.of(rest));
    String text =
        scalars.stream().map(Signature::textOf).collect(Collectors.joining(", ", "[", "]"));
    return new Signature(List.copyOf(scalars), text);
  }

  /** Spelled out, since the text enters the schema hash and an obfuscator may rename constants. */
  private static String textOf(Scalar scalar) {
    if (!(scalar instanceof Primitive primitive)) {
      return scalar.toString();
    }
    return switch (primitive) {
      case BOOLEAN -> "BOOLEAN";
      case INT -> "INT";
      case LONG -> "LONG";
      case FLOAT -> "FLOAT";
      case DOUBLE -> "DOUBLE";
    };
  }

  /**
   * Any sequence of values, strings and bytes.
   *
   * @param format names the format; change it whenever the format changes
   */
  public static Signature variable(String format) {
    return new Signature(List.of(), "variable " + format);
  }

  /** The values of a fixed signature; empty for a variable one. */
  public List<Scalar> scalars() {
    return scalars;
  }

  @Override
  public String toString() {
    return text;
  }
}
