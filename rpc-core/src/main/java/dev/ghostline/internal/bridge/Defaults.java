package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.description.ValueType.Member;
import dev.ghostline.internal.description.ValueType.Numeric;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.marshal.Scalar;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the conversions that read nothing, and write a {@code @WireDefault}. */
final class Defaults {
  /** The records whose defaults are being made. */
  private final Set<ValueType> open = Collections.newSetFromMap(new IdentityHashMap<>());

  /**
   * Throws {@link IllegalArgumentException} if the text is no value of the type, or one is needed.
   */
  Conversion of(Place place, @Nullable String text) {
    ValueType type = place.type();
    if (type instanceof ValueType.NonFinite) {
      return of(place.part(0), text);
    } else if (text != null) {
      return parse(place, text);
    } else if (type instanceof ValueType.OrNull) {
      int slots = place.part(0).slotCount();
      return (in, out) -> out.writeNull(slots);
    } else if (type instanceof ValueType.Reference reference && reference.nullable()) {
      return (in, out) -> out.writeReference(0);
    }
    throw new IllegalArgumentException("it has no @WireDefault, and is not @Nullable");
  }

  private Conversion parse(Place place, String text) {
    ValueType type = place.type();
    boolean hasCount =
        type instanceof ValueType.Container || type instanceof ValueType.PrimitiveArray;
    if (type instanceof ValueType.OrNull) {
      return Conversion.inTurn(List.of(constant(1, 1), of(place.part(0), text)));
    } else if (type instanceof Numeric number) {
      return number(number, text);
    } else if (type instanceof ValueType.Text) {
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      return (in, out) -> out.writeBytes(bytes);
    } else if (type instanceof ValueType.Uuid) {
      UUID id = UUID.fromString(text);
      return Conversion.inTurn(
          List.of(
              constant(id.getMostSignificantBits(), Long.SIZE),
              constant(id.getLeastSignificantBits(), Long.SIZE)));
    } else if (type instanceof ValueType.Enumeration enumeration && enumeration.codeOf(text) >= 0) {
      return constant(enumeration.codeOf(text), Bits.choiceWidth(enumeration.constants().size()));
    } else if (type instanceof ValueType.Marshaled marshaled && !marshaled.isVariable()) {
      return numbers(marshaled, text);
    } else if (text.isEmpty() && type instanceof ValueType.Struct struct) {
      return components(place, struct);
    } else if (text.isEmpty() && hasCount) {
      return constant(0, ValueType.VARYING);
    }
    throw noValue(text, type);
  }

  private Conversion components(Place place, ValueType.Struct struct) {
    if (!open.add(struct)) {
      throw new IllegalArgumentException("its default would contain itself");
    }
    List<Conversion> steps = new ArrayList<>();
    for (Member member : struct.members()) {
      try {
        steps.add(of(Place.within(place, member.type()), member.defaultText()));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "as for its " + member.name() + ", " + e.getMessage(), e);
      }
    }
    open.remove(struct);
    return steps.isEmpty() ? constant(0, 1) : Conversion.inTurn(steps);
  }

  private static Conversion numbers(ValueType.Marshaled type, String text) {
    String[] numbers = text.split(",", -1);
    List<Scalar> scalars = type.format().scalars();
    if (numbers.length != scalars.size()) {
      throw noValue(text, type);
    }
    return Conversion.inTurn(
        IntStream.range(0, numbers.length)
            .mapToObj(i -> number(type.typeOf(scalars.get(i)), numbers[i].trim()))
            .collect(Backports.toList()));
  }

  private static Conversion number(Numeric type, String text) {
    try {
      if (type.kind().isReal() && Double.isFinite(Double.parseDouble(text))) {
        return constant(Numbers.encode(type, Double.parseDouble(text)), type.width());
      }
      long value = integer(type, text);
      return constant(
          type.quantizer() == null ? value : Numbers.encode(type, (double) value), type.width());
    } catch (NumberFormatException e) {
      throw noValue(text, type);
    }
  }

  private static long integer(Numeric type, String text) {
    if (type.kind() == NumberKind.BOOLEAN && text.matches("true|false")) {
      return text.equals("true") ? 1 : 0;
    } else if (type.kind() == NumberKind.CHAR && text.length() == 1) {
      return text.charAt(0);
    }
    return switch (type.kind()) {
      case BYTE -> Byte.parseByte(text);
      case SHORT -> Short.parseShort(text);
      case INT -> Integer.parseInt(text);
      case LONG -> Long.parseLong(text);
      default -> throw noValue(text, type);
    };
  }

  private static Conversion constant(long value, int width) {
    return (in, out) -> out.write(value, width);
  }

  private static IllegalArgumentException noValue(String text, ValueType type) {
    return new IllegalArgumentException(
        "its default \"" + PeerText.escape(text) + "\" is no " + DescriptionWriter.brief(type));
  }
}
