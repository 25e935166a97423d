package dev.ghostline.internal.bridge;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/** A type with those around it, which a recursion inside it may stand for. */
record Place(ValueType type, @Nullable Place outer) {
  static Place of(ValueType type) {
    return new Place(type, null);
  }

  /** The place of a type that lies directly inside {@code outer}, or outermost if that is null. */
  static Place within(@Nullable Place outer, ValueType part) {
    if (!(part instanceof ValueType.Recursion recursion)) {
      return new Place(part, outer);
    }
    Place found = requireNonNull(outer);
    for (int i = 1; i < recursion.distance(); i++) {
      found = requireNonNull(found.outer);
    }
    return found;
  }

  Place part(int index) {
    return within(this, type.parts().get(index));
  }

  /** How many slots it has, or 0 if that varies. */
  int slotCount() {
    int[] widths = type.slotWidths();
    return widths == null ? 0 : widths.length;
  }
}
