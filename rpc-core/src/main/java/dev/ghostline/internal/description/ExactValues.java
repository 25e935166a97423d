package dev.ghostline.internal.description;

import dev.ghostline.marshal.Marshaler;
import org.jspecify.annotations.Nullable;

/** Takes over the values that the wire would round, so that a save has them whole. */
public final class ExactValues {
  public interface Sink {
    void putReal(double value);

    void putInteger(long value);

    <T> void putMarshaled(Marshaler<T> marshaler, T value);
  }

  public interface Source {
    Number takeNumber();

    /** Into the target, if there is one. */
    <T> T takeMarshaled(Marshaler<T> marshaler, @Nullable T target);
  }

  private ExactValues() {}
}
