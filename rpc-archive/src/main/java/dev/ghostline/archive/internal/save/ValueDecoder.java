package dev.ghostline.archive.internal.save;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.keep.PartRecord;
import dev.ghostline.internal.keep.Target;
import dev.ghostline.internal.keep.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads saved values by their descriptions alone, into the plain objects that a migration sees. */
final class ValueDecoder {
  private final BitReader in = new BitReader();

  /** If there is one, values are only checked and counted, and collections stay empty. */
  private final @Nullable Allowance allowance;

  private int depth;

  private ValueDecoder(@Nullable Allowance allowance) {
    this.allowance = allowance;
  }

  static ValueDecoder checking(Allowance allowance) {
    return new ValueDecoder(allowance);
  }

  /** For values that have been checked. */
  static ValueDecoder building() {
    return new ValueDecoder(null);
  }

  /** The members that a record has, by name. */
  Map<String, @Nullable Object> membersOf(PartRecord part) {
    int head = PartRecord.headBytes(part.type());
    in.wrap(part.values(), head, part.values().length - head);
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    List<PropertyDescription> properties = part.type().properties();
    for (int i = 0; i < properties.size(); i++) {
      if (part.has(i)) {
        put(members, properties.get(i).name(), member(properties.get(i)));
      }
    }
    MalformedException.check(in.remaining() == 0, "an actor has more values than its class");
    return members;
  }

  private void put(Map<String, @Nullable Object> map, String key, @Nullable Object value) {
    if (allowance == null) {
      map.put(key, value);
    }
  }

  private @Nullable Object member(PropertyDescription property) {
    return switch (property.collection()) {
      case "" -> value(property.parts().get(0), null);
      case "NetBytes" -> in.readBytes(count());
      default -> elements(property.parts(), null);
    };
  }

  private int count() {
    long count = Bits.unzigzag(in.readVar());
    MalformedException.check(
        count >= 0 && count <= in.remaining() / Byte.SIZE,
        "a length is more than the data could hold");
    return (int) count;
  }

  private @Nullable Object value(ValueType declared, @Nullable OpenTypes within) {
    OpenTypes open = OpenTypes.enter(declared, within);
    ValueType type = open.type();
    if (type instanceof ValueType.Numeric number) {
      return number(number);
    } else if (type instanceof ValueType.OrNull nullable) {
      MalformedException.check(
          !(nullable.present() instanceof ValueType.OrNull)
              && !(within != null && within.type() instanceof ValueType.OrNull),
          "a type is nullable twice");
      return choice(2) == 0 ? null : value(nullable.present(), open);
    } else if (type instanceof ValueType.Enumeration enumeration) {
      return enumeration.constants().get(choice(enumeration.constants().size())).name();
    } else if (type instanceof ValueType.Reference) {
      return Target.read(in);
    }
    if (allowance != null) {
      allowance.takeObject();
    }
    if (type instanceof ValueType.Text) {
      return new String(in.readBytes(count()), UTF_8);
    } else if (type instanceof ValueType.Uuid) {
      return new UUID(in.read(Long.SIZE), in.read(Long.SIZE));
    } else if (type instanceof ValueType.Marshaled marshaled) {
      return new MarshaledValues(marshaled, tokens());
    } else if (type instanceof ValueType.Sealed sealed) {
      ValueType.Member alternative =
          sealed.alternatives().get(choice(sealed.alternatives().size()));
      MalformedException.check(
          OpenTypes.enter(alternative.type(), open).type() instanceof ValueType.Struct,
          "an alternative is no record");
      Map<String, @Nullable Object> chosen = new LinkedHashMap<>();
      put(chosen, alternative.name(), value(alternative.type(), open));
      return chosen;
    }
    SaveReader.require(
        ++depth <= ActorRecord.MOST_NESTING,
        "has a value that is nested deeper than the limit of " + ActorRecord.MOST_NESTING);
    Object nested = nested(type, open);
    depth--;
    return nested;
  }

  private Object nested(ValueType type, OpenTypes open) {
    if (type instanceof ValueType.Struct struct) {
      Map<String, @Nullable Object> components = new LinkedHashMap<>();
      for (ValueType.Member member : struct.members()) {
        put(components, member.name(), value(member.type(), open));
      }
      in.skip(struct.members().isEmpty() ? Byte.SIZE : 0);
      return components;
    } else if (type instanceof ValueType.PrimitiveArray array) {
      return array.element().equals(new ValueType.Numeric(NumberKind.BYTE, null))
          ? in.readBytes(count())
          : elements(List.of(array.element()), open);
    }
    MalformedException.check(type instanceof ValueType.Container, "a type cannot be saved");
    return elements(type.parts(), open);
  }

  /** A list, or with two types a map. */
  private Object elements(List<ValueType> types, @Nullable OpenTypes open) {
    List<@Nullable Object> list = new ArrayList<>();
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int left = count(); left > 0; left--) {
      Object first = value(types.get(0), open);
      Object second = types.size() == 2 ? value(types.get(1), open) : null;
      if (allowance == null && types.size() == 2) {
        map.put(first, second);
      } else if (allowance == null) {
        list.add(first);
      }
    }
    return types.size() == 2 ? map : list;
  }

  private List<Object> tokens() {
    List<Object> tokens = new ArrayList<>();
    for (Object token; (token = Tokens.read(in)) != null; ) {
      if (allowance == null) {
        tokens.add(token);
      }
    }
    return tokens;
  }

  private int choice(int count) {
    long choice = in.read(ValueEncoder.widthOfChoice(count));
    MalformedException.check(choice < count, "a choice is out of range");
    return (int) choice;
  }

  private Object number(ValueType.Numeric type) {
    if (type.quantizer() != null) {
      return Tokens.read(in, Number.class);
    }
    return switch (type.kind()) {
      case BOOLEAN -> choice(2) == 1;
      case BYTE -> (long) (byte) in.read(Byte.SIZE);
      case SHORT -> (long) (short) in.read(Short.SIZE);
      case CHAR -> in.read(Character.SIZE);
      case INT, LONG -> Bits.unzigzag(in.readVar());
      case FLOAT -> Float.intBitsToFloat((int) in.read(Float.SIZE));
      case DOUBLE -> Double.longBitsToDouble(in.read(Double.SIZE));
    };
  }
}
