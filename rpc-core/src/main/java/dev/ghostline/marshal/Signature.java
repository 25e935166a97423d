package dev.ghostline.marshal;

import java.util.List;
import java.util.stream.Stream;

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
    List<Scalar> scalars = Stream.concat(Stream.of(first), Stream.of(rest)).toList();
    return new Signature(scalars, scalars.toString());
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
