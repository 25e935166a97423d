package dev.ghostline.internal.description;

import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Scalar;
import dev.ghostline.marshal.Signature;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one value is encoded. A type is a tree, in which a {@link Recursion} stands for a type
 * further out.
 */
public sealed interface ValueType {
  /** The limit of a value that has no {@code @MaxLength}. */
  int NO_MAX_LENGTH = -1;

  /** The width of an integer that is sent in as many bits as its value needs. */
  int VARYING = 0;

  /** Its text in the schema hash. Two types with the same one have the same encoding. */
  String signature();

  /** The types of the values directly inside. */
  default List<ValueType> parts() {
    return List.of();
  }

  /** Adds the width of each of its integers; or returns false, if the number of them varies. */
  default boolean addSlots(IntArrayList widths) {
    return false;
  }

  /** The widths of its integers, or null if the number of them varies. */
  default int @Nullable [] slotWidths() {
    IntArrayList widths = new IntArrayList();
    return addSlots(widths) ? widths.toIntArray() : null;
  }

  /** Adds the classes that its references name, at any depth. */
  default void addReferenced(Set<String> classes) {
    parts().forEach(part -> part.addReferenced(classes));
  }

  private static String suffixOf(@Nullable Quantizer quantizer) {
    return quantizer == null ? "" : " " + quantizer;
  }

  /**
   * A record's component, a call's parameter, or an alternative of a sealed interface.
   *
   * @param defaultText its {@code @WireDefault}
   */
  record Member(String name, ValueType type, @Nullable String defaultText) {
    public static List<ValueType> typesOf(List<Member> members) {
      return members.stream().map(Member::type).collect(Backports.toList());
    }

    static String join(List<Member> members, String end) {
      return members.stream()
          .map(member -> member.name + " " + member.type.signature() + end)
          .collect(Collectors.joining());
    }
  }

  /**
   * An enum constant.
   *
   * @param fallback its {@code @WireFallback}: the constant that stands in for it, or empty if it
   *     stands in for the others
   */
  record Constant(String name, @Nullable String fallback) {}

  /** A primitive or its box. */
  record Numeric(NumberKind kind, @Nullable Quantizer quantizer) implements ValueType {
    public int width() {
      return quantizer == null ? kind.width : quantizer.bits();
    }

    @Override
    public String signature() {
      return quantizer == null ? kind.keyword : kind.box + " " + quantizer;
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return widths.add(width());
    }
  }

  record Text(int maxLength) implements ValueType {
    @Override
    public String signature() {
      return "string " + maxLength;
    }
  }

  record Uuid() implements ValueType {
    @Override
    public String signature() {
      return "uuid";
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return widths.addAll(IntArrayList.of(Long.SIZE, Long.SIZE));
    }
  }

  /** The result {@code Void}. */
  record Nothing() implements ValueType {
    @Override
    public String signature() {
      return "void";
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return true;
    }
  }

  /** Its constants are in the order of their codes. */
  record Enumeration(List<Constant> constants) implements ValueType {
    /** The code of a constant, or -1. */
    public int codeOf(String name) {
      return Lists.indexOf(constants, constant -> constant.name.equals(name));
    }

    @Override
    public String signature() {
      return constants.stream().map(Constant::name).collect(Collectors.joining(", ", "enum[", "]"));
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return widths.add(Bits.choiceWidth(constants.size()));
    }
  }

  /** A record. */
  record Struct(List<Member> members) implements ValueType {
    @Override
    public String signature() {
      return "record(" + Member.join(members, ",") + ")";
    }

    @Override
    public List<ValueType> parts() {
      return Member.typesOf(members);
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return members.isEmpty()
          ? widths.add(1)
          : members.stream().allMatch(member -> member.type.addSlots(widths));
    }
  }

  record Sealed(List<Member> alternatives) implements ValueType {
    @Override
    public String signature() {
      return "sealed(" + Member.join(alternatives, "|") + ")";
    }

    @Override
    public List<ValueType> parts() {
      return Member.typesOf(alternatives);
    }
  }

  record PrimitiveArray(Numeric element, int maxLength) implements ValueType {
    @Override
    public String signature() {
      return element.kind.keyword + "[]" + suffixOf(element.quantizer) + " max " + maxLength;
    }
  }

  /**
   * An {@code array}, {@code list} or {@code set}, whose one part is its element; or a {@code map},
   * which has a key and a value.
   */
  record Container(String keyword, List<ValueType> parts, int maxLength) implements ValueType {
    @Override
    public String signature() {
      return parts.stream()
          .map(ValueType::signature)
          .collect(Collectors.joining(" to ", keyword + " of ", " max " + maxLength));
    }
  }

  /** An actor or component, by its id. */
  record Reference(String className, boolean nullable) implements ValueType {
    @Override
    public String signature() {
      return (nullable ? "nullable ref " : "ref ") + className;
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return widths.add(VARYING);
    }

    @Override
    public void addReferenced(Set<String> classes) {
      classes.add(className);
    }
  }

  record OrNull(ValueType present) implements ValueType {
    @Override
    public String signature() {
      return "nullable " + present.signature();
    }

    @Override
    public List<ValueType> parts() {
      return List.of(present);
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return widths.add(1) && present.addSlots(widths);
    }
  }

  /** A parameter or result in which a client may send NaN and infinity. */
  record NonFinite(ValueType inner) implements ValueType {
    @Override
    public String signature() {
      return "non-finite " + inner.signature();
    }

    @Override
    public List<ValueType> parts() {
      return List.of(inner);
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return inner.addSlots(widths);
    }
  }

  /**
   * What a marshaler writes.
   *
   * @param quantizer that of the place where it is used
   * @param marshaler null if this type was read from text
   */
  record Marshaled(
      Signature format, @Nullable Quantizer quantizer, @Nullable Marshaler<?> marshaler)
      implements ValueType {
    /** Whether only its marshaler can tell where a value ends. */
    public boolean isVariable() {
      return format.scalars().isEmpty();
    }

    /** How one of its values is encoded. */
    public Numeric typeOf(Scalar scalar) {
      if (scalar instanceof Quantizer own) {
        return new Numeric(NumberKind.DOUBLE, own);
      }
      NumberKind kind = NumberKind.of((Primitive) scalar);
      return new Numeric(kind, kind.isReal() ? quantizer : null);
    }

    @Override
    public String signature() {
      return "marshaled " + format + suffixOf(quantizer);
    }

    @Override
    public List<ValueType> parts() {
      return format.scalars().stream().<ValueType>map(this::typeOf).collect(Backports.toList());
    }

    @Override
    public boolean addSlots(IntArrayList widths) {
      return !isVariable() && parts().stream().allMatch(part -> part.addSlots(widths));
    }
  }

  /** The type that lies so many types further out. */
  record Recursion(int distance) implements ValueType {
    @Override
    public String signature() {
      return "recursion " + distance;
    }
  }
}
