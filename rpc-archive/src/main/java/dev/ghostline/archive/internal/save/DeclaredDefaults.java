package dev.ghostline.archive.internal.save;

import dev.ghostline.internal.description.ValueType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The value of a record's component that a save lacks: its {@code @WireDefault}, or null. */
final class DeclaredDefaults {
  private DeclaredDefaults() {}

  /** The processor has checked the text against the type. */
  static @Nullable Object of(ValueType.Member member, OpenTypes record, String path) {
    OpenTypes open = OpenTypes.enter(member.type(), record);
    String text = member.defaultText();
    if (text != null) {
      return parse(
          open.type() instanceof ValueType.OrNull nullable
              ? OpenTypes.enter(nullable.present(), open).type()
              : open.type(),
          text);
    } else if (open.type() instanceof ValueType.OrNull
        || (open.type() instanceof ValueType.Reference reference && reference.nullable())) {
      return null;
    }
    throw new Misfit(path, "it is new, has no @WireDefault, and is not @Nullable");
  }

  private static Object parse(ValueType type, String text) {
    if (type instanceof ValueType.Numeric number) {
      return switch (number.kind()) {
        case BOOLEAN -> Boolean.valueOf(text);
        case CHAR -> Long.valueOf(text.charAt(0));
        case FLOAT, DOUBLE -> Double.valueOf(text);
        default -> Long.valueOf(text);
      };
    } else if (type instanceof ValueType.Uuid) {
      return UUID.fromString(text);
    } else if (type instanceof ValueType.Marshaled marshaled) {
      String[] numbers = text.split(",", -1);
      return IntStream.range(0, numbers.length)
          .mapToObj(i -> parse(marshaled.parts().get(i), numbers[i].trim()))
          .toList();
    } else if (type instanceof ValueType.Struct
        || (type instanceof ValueType.Container && type.parts().size() == 2)) {
      return Map.of();
    }
    return type instanceof ValueType.Text || type instanceof ValueType.Enumeration
        ? text
        : List.of();
  }
}
