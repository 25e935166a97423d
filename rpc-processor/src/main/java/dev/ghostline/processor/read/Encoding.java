package dev.ghostline.processor.read;

import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.Quantization;
import dev.ghostline.processor.model.WireType;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * What the annotations around a value say about how to send it.
 *
 * @param floatsOnly the quantization comes from outside a record, and so passes over integers
 */
record Encoding(
    MarshalerScope marshalers,
    @Nullable Quantization quantization,
    boolean floatsOnly,
    int maxLength) {

  static Encoding of(MarshalerScope marshalers) {
    return new Encoding(marshalers, null, false, Api.NO_MAX_LENGTH);
  }

  /** Adds the annotations of a field, parameter, method or record component. */
  Encoding with(Mirrors mirrors, Element annotated, Element blamed) {
    Quantized quantized = annotated.getAnnotation(Quantized.class);
    MaxLength limit = annotated.getAnnotation(MaxLength.class);
    if (limit != null && limit.value() < 1) {
      throw new MisuseException(blamed, "@MaxLength must be at least 1");
    }
    return new Encoding(
        MarshalerScope.namedOn(mirrors, annotated, blamed).orElse(marshalers),
        quantized == null ? quantization : Quantization.of(quantized),
        quantized == null && floatsOnly,
        limit == null ? maxLength : limit.value());
  }

  Encoding forElements() {
    return new Encoding(marshalers, quantization, floatsOnly, Api.NO_MAX_LENGTH);
  }

  Encoding forKeys() {
    return of(marshalers);
  }

  Encoding forComponents(MarshalerScope inRecord) {
    return new Encoding(inRecord, quantization, true, Api.NO_MAX_LENGTH);
  }

  /** The quantization of a primitive, checked against its range. */
  @Nullable Quantization quantizationOf(TypeKind primitive, Element blamed) {
    boolean real = primitive == TypeKind.FLOAT || primitive == TypeKind.DOUBLE;
    if (quantization == null || primitive == TypeKind.BOOLEAN || (floatsOnly && !real)) {
      return null;
    }
    quantization.check(primitive, blamed);
    return quantization;
  }

  /** Fails, on {@code blamed}, if an annotation has had no effect on the type. */
  void checkApplied(WireType type, Element blamed) {
    if (quantization != null && !floatsOnly && !reaches(type, new HashSet<>())) {
      throw new MisuseException(
          blamed,
          "@Quantized applies to nothing in %s: it takes a number, an array or collection of"
              + " numbers, or a record or marshaled value with a float or double inside",
          type.name());
    }
    if (maxLength != Api.NO_MAX_LENGTH && !hasLength(type)) {
      throw new MisuseException(
          blamed,
          "@MaxLength does not apply to %s: it takes a String, an array or a collection that no"
              + " marshaler sends",
          type.name());
    }
  }

  private boolean reaches(WireType type, Set<WireType> visited) {
    return visited.add(type)
        && (Objects.equals(quantization, type.quantization())
            || type.parts().stream().anyMatch(part -> reaches(part, visited)));
  }

  private static boolean hasLength(WireType type) {
    return type instanceof WireType.Wrapper wrapper
        ? hasLength(wrapper.inner())
        : type instanceof WireType.Text
            || type instanceof WireType.PrimitiveArray
            || type instanceof WireType.Container;
  }
}
