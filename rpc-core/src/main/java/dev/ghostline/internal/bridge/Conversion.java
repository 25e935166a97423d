package dev.ghostline.internal.bridge;

import java.util.List;

/** Reads a value as one build encodes it, and writes it as another does. Immutable. */
public interface Conversion {
  /**
   * Converts one value, and allocates nothing unless a marshaler has to read it.
   *
   * @throws MisfitException if the value is sound, but the other build cannot take it
   * @throws MalformedException if it is no value of its own build
   */
  void apply(ValueSource in, ValueSink out);

  /** Converts several values that follow each other. */
  static Conversion inTurn(List<Conversion> conversions) {
    Conversion[] steps = conversions.toArray(new Conversion[0]);
    return (in, out) -> {
      for (Conversion step : steps) {
        step.apply(in, out);
      }
    };
  }
}
