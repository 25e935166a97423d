package dev.ghostline.archive.internal.save;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/** The types that a walk through a value is inside of, by which it resolves a recursion. */
record OpenTypes(ValueType type, @Nullable OpenTypes outer) {
  static OpenTypes enter(ValueType type, @Nullable OpenTypes within) {
    if (!(type instanceof ValueType.Recursion recursion)) {
      return new OpenTypes(type, within);
    }
    OpenTypes found = requireNonNull(within);
    for (int left = recursion.distance(); left > 1; left--) {
      found = requireNonNull(found.outer);
    }
    return found;
  }
}
