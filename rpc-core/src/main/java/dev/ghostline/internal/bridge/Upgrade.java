package dev.ghostline.internal.bridge;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Conversions toward the present build alone, for values that were stored. They allow more than a
 * {@link Bridge} does, since nothing has to go back. Each is null where the encoding is the same,
 * and where there is none it adds a problem and is null too.
 */
public final class Upgrade {
  private Upgrade() {}

  /** Of a property's value, of one element, or of a map's key and value. */
  public static @Nullable Conversion ofProperty(
      PropertyDescription older, PropertyDescription present, String path, List<String> problems) {
    try {
      PropertyMapping.checkCollection(older, present, path);
      return Bridge.areSame(older.parts(), present.parts())
          ? null
          : PropertyMapping.convert(
              new Converter(/* toOlder= */ false), older.parts(), present.parts(), path);
    } catch (UnbridgeableException e) {
      problems.add(requireNonNull(e.getMessage()));
      return null;
    }
  }

  public static @Nullable Conversion ofArguments(
      CallDescription older, CallDescription present, String path, List<String> problems) {
    int[] olderOf = Pairing.parameters(present.parameters(), older.parameters());
    try {
      return CallMapping.areSame(older.parameters(), present.parameters(), olderOf)
          ? null
          : new Converter(/* toOlder= */ false)
              .arguments(older.parameters(), present.parameters(), olderOf, path);
    } catch (UnbridgeableException e) {
      problems.add(requireNonNull(e.getMessage()));
      return null;
    }
  }

  /** For each of the first list, the index of its namesake in the second, or -1. */
  public static <T> int[] byName(List<T> of, List<T> among, Function<T, String> name) {
    return Pairing.byName(of, among, name);
  }

  public static boolean areSame(List<ValueType> first, List<ValueType> second) {
    return Bridge.areSame(first, second);
  }
}
