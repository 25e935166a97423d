package dev.ghostline.archive.internal.save;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.keep.Target;
import dev.ghostline.internal.keep.Tokens;
import dev.ghostline.internal.util.Lists;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes what a {@link ValueDecoder} read, or a migration made, as one of today's types. */
final class ValueEncoder {
  private final BitWriter out;

  /** Whether the game has agreed to lose what lies at a path. */
  private final Predicate<String> mayDrop;

  ValueEncoder(BitWriter out, Predicate<String> mayDrop) {
    this.out = out;
    this.mayDrop = mayDrop;
  }

  static int widthOfChoice(int count) {
    return Bits.bytes(Bits.choiceWidth(count)) * Byte.SIZE;
  }

  /** Throws {@link Misfit}. */
  void member(PropertyDescription property, @Nullable Object value) {
    switch (property.collection()) {
      case "" -> value(property.parts().get(0), null, value, property.name());
      case "NetBytes" ->
          elements(
              List.of(new ValueType.Numeric(NumberKind.BYTE, null)),
              false,
              null,
              value,
              property.name());
      default ->
          elements(
              property.parts(),
              property.collection().equals("NetSet"),
              null,
              value,
              property.name());
    }
  }

  private void value(
      ValueType declared, @Nullable OpenTypes within, @Nullable Object value, String path) {
    OpenTypes open = OpenTypes.enter(declared, within);
    ValueType type = open.type();
    if (type instanceof ValueType.OrNull nullable) {
      out.write(value == null ? 0 : 1, Byte.SIZE);
      if (value != null) {
        value(nullable.present(), open, value, path);
      }
    } else if (type instanceof ValueType.Reference && (value == null || value instanceof Target)) {
      Target.write(out, (Target) value);
    } else if (type instanceof ValueType.Numeric number) {
      number(number, value, path);
    } else if (type instanceof ValueType.Text && value instanceof String text) {
      byte[] bytes = text.getBytes(UTF_8);
      count(bytes.length);
      out.writeBytes(bytes, 0, bytes.length);
    } else if (type instanceof ValueType.Uuid && value instanceof UUID id) {
      out.write(id.getMostSignificantBits(), Long.SIZE);
      out.write(id.getLeastSignificantBits(), Long.SIZE);
    } else if (type instanceof ValueType.Enumeration enumeration && value instanceof String name) {
      constant(enumeration, name, path);
    } else if (type instanceof ValueType.Struct struct && value instanceof Map<?, ?> components) {
      components(struct, open, components, path);
    } else if (type instanceof ValueType.Sealed sealed
        && value instanceof Map<?, ?> chosen
        && chosen.size() == 1) {
      alternative(sealed, open, chosen.entrySet().iterator().next(), path);
    } else if (type instanceof ValueType.Marshaled marshaled && value instanceof List<?> tokens) {
      tokens(marshaled, tokens, path);
    } else if (type instanceof ValueType.PrimitiveArray array) {
      elements(List.of(array.element()), false, open, value, path);
    } else if (type instanceof ValueType.Container container) {
      elements(container.parts(), container.keyword().equals("set"), open, value, path);
    } else {
      throw misfit(type, value, path);
    }
  }

  private static Misfit misfit(ValueType type, @Nullable Object value, String path) {
    return new Misfit(path, kindOf(value) + " is no " + DescriptionWriter.brief(type));
  }

  private static String kindOf(@Nullable Object value) {
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof Map) {
      return "a map or record";
    } else if (value instanceof Collection || value instanceof byte[]) {
      return "a list";
    }
    return value instanceof Target ? "a reference" : "a " + value.getClass().getSimpleName();
  }

  private void count(int count) {
    out.writeVar(Bits.zigzag(count));
  }

  private void number(ValueType.Numeric type, @Nullable Object value, String path) {
    NumberKind kind = type.kind();
    if (kind == NumberKind.BOOLEAN && value instanceof Boolean truth) {
      out.write(truth ? 1 : 0, Byte.SIZE);
      return;
    }
    Number number = value instanceof Number saved ? Numbers.as(kind, saved) : null;
    if (number == null) {
      throw misfit(type, value, path);
    } else if (type.quantizer() != null) {
      Tokens.write(out, number);
    } else if (kind == NumberKind.FLOAT) {
      out.write(Float.floatToIntBits(number.floatValue()), Float.SIZE);
    } else if (kind == NumberKind.DOUBLE) {
      out.write(Double.doubleToLongBits(number.doubleValue()), Double.SIZE);
    } else if (kind.width == ValueType.VARYING) {
      out.writeVar(Bits.zigzag(number.longValue()));
    } else {
      out.write(number.longValue(), kind.width);
    }
  }

  private void constant(ValueType.Enumeration type, String name, String path) {
    int code = type.codeOf(name);
    code = code >= 0 ? code : Lists.indexOf(type.constants(), each -> "".equals(each.fallback()));
    if (code < 0) {
      throw new Misfit(path, "its enum has no " + PeerText.escape(name) + " and no @WireFallback");
    }
    out.write(code, widthOfChoice(type.constants().size()));
  }

  private void components(
      ValueType.Struct type, OpenTypes open, Map<?, ?> components, String path) {
    for (Object name : components.keySet()) {
      String below = path + "." + name;
      if (type.members().stream().noneMatch(member -> member.name().equals(name))
          && !mayDrop.test(below)) {
        throw new Misfit(below, "its record has no such component");
      }
    }
    for (ValueType.Member member : type.members()) {
      String below = path + "." + member.name();
      Object value =
          components.containsKey(member.name())
              ? components.get(member.name())
              : DeclaredDefaults.of(member, open, below);
      value(member.type(), open, value, below);
    }
    out.write(0, type.members().isEmpty() ? Byte.SIZE : 0);
  }

  private void alternative(
      ValueType.Sealed type, OpenTypes open, Map.Entry<?, ?> chosen, String path) {
    Misfit misfit =
        new Misfit(
            path,
            "its sealed interface has no " + PeerText.escape(String.valueOf(chosen.getKey())));
    int start = out.bitLength();
    // Records within different classes may have one name.
    for (int i = 0; i < type.alternatives().size(); i++) {
      ValueType.Member alternative = type.alternatives().get(i);
      try {
        if (alternative.name().equals(chosen.getKey())) {
          out.write(i, widthOfChoice(type.alternatives().size()));
          value(alternative.type(), open, chosen.getValue(), path);
          return;
        }
      } catch (Misfit e) {
        misfit = e;
        out.truncate(start);
      }
    }
    throw misfit;
  }

  /**
   * Numbers suit any marshaler that reads as many. A format of its own suits only the same name.
   */
  private void tokens(ValueType.Marshaled type, List<?> tokens, String path) {
    if (tokens instanceof MarshaledValues saved
        && (saved.type.isVariable() || type.isVariable())
        && !saved.type.format().toString().equals(type.format().toString())) {
      throw new Misfit(
          path,
          "its marshaler's signature was "
              + PeerText.escape(saved.type.format().toString())
              + ", and is "
              + type.format());
    }
    for (Object token : tokens) {
      if (!Tokens.write(out, token)) {
        throw misfit(type, token, path);
      }
    }
    out.write(Tokens.END, Byte.SIZE);
  }

  private void elements(
      List<ValueType> types,
      boolean isSet,
      @Nullable OpenTypes open,
      @Nullable Object value,
      String path) {
    if (types.size() == 2 && value instanceof Map<?, ?> map) {
      count(map.size());
      map.forEach(
          (key, each) -> {
            value(types.get(0), open, key, path);
            value(types.get(1), open, each, path);
          });
    } else if (types.size() == 1 && value instanceof byte[] bytes) {
      count(bytes.length);
      for (byte each : bytes) {
        value(types.get(0), open, each, path);
      }
    } else if (types.size() == 1 && value instanceof Collection<?> elements) {
      if (isSet && new HashSet<>(elements).size() < elements.size()) {
        throw new Misfit(path, "a list with an element twice is no set");
      }
      count(elements.size());
      elements.forEach(each -> value(types.get(0), open, each, path));
    } else {
      throw new Misfit(
          path, kindOf(value) + (types.size() == 2 ? " is no map" : " is no list, set or array"));
    }
  }
}
