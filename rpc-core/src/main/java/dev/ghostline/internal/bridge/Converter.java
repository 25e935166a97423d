package dev.ghostline.internal.bridge;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.description.ValueType.Container;
import dev.ghostline.internal.description.ValueType.Enumeration;
import dev.ghostline.internal.description.ValueType.Marshaled;
import dev.ghostline.internal.description.ValueType.Member;
import dev.ghostline.internal.description.ValueType.Numeric;
import dev.ghostline.internal.description.ValueType.OrNull;
import dev.ghostline.internal.description.ValueType.PrimitiveArray;
import dev.ghostline.internal.description.ValueType.Reference;
import dev.ghostline.internal.description.ValueType.Sealed;
import dev.ghostline.internal.description.ValueType.Struct;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.marshal.Marshaler;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the conversions of one member in one direction, by walking both of its types together. It
 * throws {@link UnbridgeableException} where they cannot be matched.
 *
 * <p>Toward the older build every value must convert, since the server has already said it. Toward
 * the present one a single value may be refused, as by a {@code @MaxLength} that has shrunk.
 */
final class Converter {
  private final boolean toOlder;

  /** A record's conversion is filled in last, so that the types inside it can lead back to it. */
  private final IdentityHashMap<Struct, IdentityHashMap<Struct, StructConversion>> structs =
      new IdentityHashMap<>();

  Converter(boolean toOlder) {
    this.toOlder = toOlder;
  }

  Conversion between(ValueType from, ValueType to, String path) {
    return between(Place.of(from), Place.of(to), path);
  }

  private Conversion between(Place source, Place target, String path) {
    ValueType from = source.type();
    ValueType to = target.type();
    if (from instanceof ValueType.NonFinite) {
      return between(source.part(0), target, path);
    } else if (to instanceof ValueType.NonFinite) {
      return allowingNonFinite(between(source, target.part(0), path));
    } else if (from instanceof OrNull || to instanceof OrNull) {
      return nullable(source, target, path);
    } else if (from instanceof Numeric first && to instanceof Numeric second) {
      return number(first, second, path);
    } else if (from instanceof ValueType.Text && to instanceof ValueType.Text text) {
      return counted(text.maxLength(), /* isBytes= */ true, copy(Byte.SIZE));
    } else if (from instanceof ValueType.Uuid && to instanceof ValueType.Uuid) {
      return Conversion.inTurn(List.of(copy(Long.SIZE), copy(Long.SIZE)));
    } else if (from instanceof ValueType.Nothing && to instanceof ValueType.Nothing) {
      return Conversion.inTurn(List.of());
    } else if (from instanceof Enumeration first && to instanceof Enumeration second) {
      return enumeration(first, second, path);
    } else if (from instanceof Struct first && to instanceof Struct second) {
      return struct(source, first, target, second, path);
    } else if (from instanceof Sealed first && to instanceof Sealed second) {
      return sealed(source, first, target, second, path);
    } else if (from instanceof PrimitiveArray first && to instanceof PrimitiveArray second) {
      boolean isBytes = second.element().equals(new Numeric(NumberKind.BYTE, null));
      return nested(
          counted(second.maxLength(), isBytes, number(first.element(), second.element(), path)));
    } else if (from instanceof Container first
        && to instanceof Container second
        && first.keyword().equals(second.keyword())) {
      return nested(counted(second.maxLength(), /* isBytes= */ false, parts(source, target, path)));
    } else if (from instanceof Reference first
        && to instanceof Reference second
        && first.className().equals(second.className())) {
      return (in, out) -> out.writeReference(in.readReference());
    } else if (from instanceof Marshaled first && to instanceof Marshaled second) {
      return marshaled(first, second, path);
    }
    throw changed(from, to, path);
  }

  private UnbridgeableException changed(ValueType from, ValueType to, String path) {
    return new UnbridgeableException(
        path,
        "has changed its type from "
            + DescriptionWriter.brief(toOlder ? to : from)
            + " to "
            + DescriptionWriter.brief(toOlder ? from : to));
  }

  private static Conversion copy(int width) {
    return (in, out) -> out.write(in.read(width), width);
  }

  private Conversion number(Numeric from, Numeric to, String path) {
    if (from.kind() != to.kind()) {
      throw changed(from, to, path);
    }
    return Numbers.between(from, to);
  }

  private static Conversion allowingNonFinite(Conversion inner) {
    return (in, out) -> {
      boolean before = in.allowsNonFinite;
      in.allowsNonFinite = true;
      inner.apply(in, out);
      in.allowsNonFinite = before;
    };
  }

  private Conversion nullable(Place source, Place target, String path) {
    boolean readsBit = source.type() instanceof OrNull;
    boolean writesBit = target.type() instanceof OrNull;
    Place from = readsBit ? source.part(0) : source;
    Place to = writesBit ? target.part(0) : target;
    Conversion present = between(from, to, path);
    if (toOlder && !writesBit) {
      throw new UnbridgeableException(path, "may now be null, which the older build cannot take");
    }
    int fromSlots = from.slotCount();
    int toSlots = to.slotCount();
    return (in, out) -> {
      if (readsBit && in.read(1) == 0) {
        in.skipAbsent(fromSlots);
        out.checkFits(writesBit, "a value is null");
        out.writeNull(toSlots);
        return;
      }
      if (writesBit) {
        out.write(1, 1);
      }
      present.apply(in, out);
    };
  }

  private Conversion parts(Place source, Place target, String path) {
    return Conversion.inTurn(
        IntStream.range(0, source.type().parts().size())
            .mapToObj(i -> between(source.part(i), target.part(i), path))
            .collect(Backports.toList()));
  }

  /** A client that has been told of the server's build takes the server's lengths. */
  private Conversion counted(int maxLength, boolean isBytes, Conversion element) {
    boolean isDeclared = maxLength != ValueType.NO_MAX_LENGTH;
    boolean isFree = toOlder || (isBytes && !isDeclared);
    return (in, out) -> {
      int count = in.readLength();
      out.checkFits(
          isFree || in.keepsLengths || count <= (isDeclared ? maxLength : in.maxElements),
          "a length is over its limit");
      out.write(count, ValueType.VARYING);
      for (int i = 0; i < count; i++) {
        element.apply(in, out);
      }
    };
  }

  private static Conversion nested(Conversion inner) {
    return (in, out) -> {
      in.enter();
      inner.apply(in, out);
      in.exit();
    };
  }

  private Conversion enumeration(Enumeration from, Enumeration to, String path) {
    int[] codes = new int[from.constants().size()];
    for (int i = 0; i < codes.length; i++) {
      ValueType.Constant constant = from.constants().get(i);
      codes[i] = Fallbacks.codeOf(constant, from, to);
      if (codes[i] < 0) {
        throw new UnbridgeableException(
            path,
            (toOlder ? "has gained the constant " : "has lost the constant ")
                + constant.name()
                + ", and has no @WireFallback that "
                + (toOlder ? "the older build has" : "takes its place"));
      }
    }
    int width = Bits.choiceWidth(to.constants().size());
    return (in, out) -> out.write(codes[in.readChoice(codes.length)], width);
  }

  private Conversion sealed(Place source, Sealed from, Place target, Sealed to, String path) {
    int[] choices = Pairing.byName(from.alternatives(), to.alternatives());
    Conversion[] conversions = new Conversion[choices.length];
    for (int i = 0; i < choices.length; i++) {
      String inner = path + "." + from.alternatives().get(i).name();
      if (choices[i] < 0 && toOlder) {
        throw new UnbridgeableException(
            inner, "is a new alternative, which the older build cannot take");
      }
      conversions[i] =
          between(source.part(i), choices[i] < 0 ? source.part(i) : target.part(choices[i]), inner);
    }
    int width = Bits.choiceWidth(to.alternatives().size());
    return (in, out) -> {
      int choice = in.readChoice(choices.length);
      out.checkFits(choices[choice] >= 0, "an alternative has been removed");
      out.write(choices[choice], width);
      conversions[choice].apply(in, out);
    };
  }

  private Conversion marshaled(Marshaled from, Marshaled to, String path) {
    if (from.isVariable() && from.format().toString().equals(to.format().toString())) {
      Marshaler<?> marshaler = from.marshaler() != null ? from.marshaler() : to.marshaler();
      if (marshaler == null) {
        throw new UnbridgeableException(
            path, "has been removed, and without its marshaler nothing can tell where it ends");
      }
      return MarshalerCopy.between(from, to, marshaler);
    }
    if (from.isVariable() || !kindsOf(from).equals(kindsOf(to))) {
      throw changed(from, to, path);
    }
    return parts(Place.of(from), Place.of(to), path);
  }

  private static List<NumberKind> kindsOf(Marshaled type) {
    return type.format().scalars().stream()
        .map(each -> type.typeOf(each).kind())
        .collect(Backports.toList());
  }

  private Conversion struct(Place source, Struct from, Place target, Struct to, String path) {
    IdentityHashMap<Struct, StructConversion> known =
        structs.computeIfAbsent(from, unused -> new IdentityHashMap<>());
    StructConversion conversion = known.get(to);
    if (conversion == null) {
      conversion = new StructConversion(from.members().isEmpty(), to.members().isEmpty());
      known.put(to, conversion);
      int[] sources = Pairing.byName(to.members(), from.members());
      conversion.members = members(source, from.members(), target, to.members(), sources, path);
    }
    return conversion;
  }

  /** Converts a call's arguments. {@code sourceOfTarget} is -1 where the source lacks one. */
  Conversion arguments(List<Member> from, List<Member> to, int[] sourceOfTarget, String path) {
    return members(null, from, null, to, sourceOfTarget, path);
  }

  private Conversion members(
      @Nullable Place source,
      List<Member> from,
      @Nullable Place target,
      List<Member> to,
      int[] sourceOfTarget,
      String path) {
    Conversion[] bySource = new Conversion[from.size()];
    Conversion[] byTarget = new Conversion[to.size()];
    for (int i = 0; i < byTarget.length; i++) {
      Member member = to.get(i);
      Place place = Place.within(target, member.type());
      String inner = path + "." + member.name();
      int paired = sourceOfTarget[i];
      if (paired < 0) {
        byTarget[i] = defaultOf(member, place, inner);
      } else {
        byTarget[i] = between(Place.within(source, from.get(paired).type()), place, inner);
        bySource[paired] = byTarget[i];
      }
    }
    for (int i = 0; i < bySource.length; i++) {
      if (bySource[i] == null) {
        Place unwanted = Place.within(source, from.get(i).type());
        bySource[i] = between(unwanted, unwanted, path + "." + from.get(i).name());
      }
    }
    return new MemberConversion(bySource, sourceOfTarget, byTarget);
  }

  private Conversion defaultOf(Member member, Place place, String path) {
    try {
      return new Defaults().of(place, member.defaultText());
    } catch (IllegalArgumentException e) {
      throw new UnbridgeableException(
          path,
          (toOlder
                  ? "has been removed, but the older build needs a value, and there "
                  : "is new, but ")
              + e.getMessage());
    }
  }

  /** A record without components takes one bit. */
  private static final class StructConversion implements Conversion {
    private final boolean readsFiller;
    private final boolean writesFiller;
    @Nullable Conversion members;

    StructConversion(boolean readsFiller, boolean writesFiller) {
      this.readsFiller = readsFiller;
      this.writesFiller = writesFiller;
    }

    @Override
    public void apply(ValueSource in, ValueSink out) {
      in.enter();
      if (readsFiller) {
        in.read(1);
      }
      if (writesFiller) {
        out.write(0, 1);
      }
      requireNonNull(members).apply(in, out);
      in.exit();
    }
  }
}
