package dev.ghostline.internal.description;

import dev.ghostline.annotation.Condition;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A replicated property.
 *
 * @param visibleTo empty unless its condition is custom
 * @param collection such as {@code NetList}; empty for a plain value
 * @param maxLength of a collection; {@link Integer#MAX_VALUE} if it has none
 * @param parts the type of its value or its elements, after that of the keys if it is a map
 */
public record PropertyDescription(
    String name,
    Condition condition,
    String visibleTo,
    String collection,
    int maxLength,
    List<ValueType> parts) {

  /** The widths of its integers, or null if it has a journal. */
  public int @Nullable [] slotWidths() {
    return collection.isEmpty() ? parts.get(0).slotWidths() : null;
  }

  String signature() {
    return String.join(" ", name, wordOf(condition), visibleTo, "")
        + (collection.isEmpty() ? "" : collection + " " + maxLength + " ")
        + parts.stream().map(ValueType::signature).collect(Collectors.joining());
  }

  /** Whether a client stores and shows both in the same way. */
  public boolean isSameAs(PropertyDescription other) {
    return signature().equals(other.signature());
  }

  /** Spelled out, since an obfuscator may rename the constants. */
  static String wordOf(Condition condition) {
    return switch (condition) {
      case NONE -> "NONE";
      case OWNER_ONLY -> "OWNER_ONLY";
      case SKIP_OWNER -> "SKIP_OWNER";
      case INITIAL_ONLY -> "INITIAL_ONLY";
      case INITIAL_OR_OWNER -> "INITIAL_OR_OWNER";
      case SIMULATED_ONLY -> "SIMULATED_ONLY";
      case AUTONOMOUS_ONLY -> "AUTONOMOUS_ONLY";
      case CUSTOM -> "CUSTOM";
    };
  }
}
