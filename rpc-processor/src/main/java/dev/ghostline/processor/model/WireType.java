package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** How a Java type crosses the wire. Equal ones share a codec. */
public sealed interface WireType {
  /** The Java type. */
  TypeName name();

  /** The types of the values directly inside. */
  default List<WireType> parts() {
    return List.of();
  }

  /** That of this type's own numbers, as opposed to those of its parts. */
  default @Nullable Quantization quantization() {
    return null;
  }

  /** A primitive or its box. */
  record Scalar(TypeName name, TypeKind kind, @Nullable Quantization quantization)
      implements WireType {}

  /** A type whose codec is a constant of {@code Codecs}. */
  record Constant(TypeName name, String field) implements WireType {}

  record Text(TypeName name, int maxLength) implements WireType {}

  /** {@code fallback} is the wire name in its {@code @WireFallback}, which may be empty. */
  record EnumConstant(String name, String wireName, @Nullable String fallback) {}

  /** A record's component or a call's parameter, with its {@code @WireDefault}. */
  record Member(String name, String wireName, WireType type, @Nullable String defaultText) {}

  /** Its constants are in the order of their names on the wire. */
  record Enumeration(TypeName name, List<EnumConstant> constants) implements WireType {}

  record Reference(TypeName name, String wireName) implements WireType {}

  record PrimitiveArray(TypeName name, @Nullable Quantization quantization, int maxLength)
      implements WireType {}

  /** An array of objects, a list, a set or a map, by the name of its factory in {@code Codecs}. */
  record Container(TypeName name, String factory, List<WireType> parts, int maxLength)
      implements WireType {}

  /** A sealed interface. Its parts are the alternatives, in the order of their names. */
  record Sealed(TypeName name, List<WireType> parts, List<String> wireNames) implements WireType {}

  record Marshaled(
      TypeName name, ClassName marshaler, boolean inPlace, @Nullable Quantization quantization)
      implements WireType {}

  /** A record. It is compared by identity and filled in later, because it may contain itself. */
  final class Struct implements WireType {
    private final TypeName name;
    private final List<Member> components = new ArrayList<>();

    public Struct(TypeName name) {
      this.name = name;
    }

    @Override
    public TypeName name() {
      return name;
    }

    @Override
    public List<WireType> parts() {
      return components.stream().map(Member::type).toList();
    }

    public List<Member> components() {
      return components;
    }
  }

  /** Changes which values another type accepts, or how they are read. */
  sealed interface Wrapper extends WireType {
    WireType inner();

    @Override
    default TypeName name() {
      return inner().name();
    }

    @Override
    default List<WireType> parts() {
      return List.of(inner());
    }
  }

  record OrNull(WireType inner) implements Wrapper {}

  /** Nullable if its place says so, and otherwise just its inner type. */
  record AtPlace(WireType inner, Nullness.Place place) implements Wrapper {}

  record NonFinite(WireType inner) implements Wrapper {}

  /** Its position among the call's parameters keeps two of one type from sharing an object. */
  record Borrowed(WireType inner, int position) implements Wrapper {}
}
