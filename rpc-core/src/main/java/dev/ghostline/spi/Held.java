package dev.ghostline.spi;

import org.jspecify.annotations.Nullable;

/**
 * Keeps one property's value without boxing it. Its type decides which field is used. Game thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class Held {
  /** A byte, short, char, int or long; a boolean as 0 or 1. */
  public long integer;

  /** A float or a double. */
  public double real;

  /** Anything else. */
  public @Nullable Object object;

  /** An empty holder. */
  public Held() {}
}
