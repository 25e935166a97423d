package dev.ghostline.processor.read;

import dev.ghostline.annotation.WireFallback;
import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.WireNames;
import dev.ghostline.processor.model.WireType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Reads the constants of an enum that is sent, with their names on the wire and their fallbacks.
 */
final class EnumConstants {
  private EnumConstants() {}

  /** In the order of their names on the wire, so that reordering the source is harmless. */
  static List<WireType.EnumConstant> of(TypeElement type, Element blamed) {
    Map<String, Element> byName = new LinkedHashMap<>();
    type.getEnclosedElements().stream()
        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
        .forEach(constant -> byName.put(Mirrors.nameOf(constant), constant));
    List<WireType.EnumConstant> constants =
        byName.values().stream()
            .map(
                each ->
                    new WireType.EnumConstant(
                        Mirrors.nameOf(each), WireNames.of(each), fallbackOf(each, byName, blamed)))
            .sorted(Comparator.comparing(WireType.EnumConstant::wireName))
            .toList();
    WireNames.requireDistinct(
        constants.stream().map(WireType.EnumConstant::wireName), type, blamed);
    if (constants.stream().filter(constant -> "".equals(constant.fallback())).count() > 1) {
      throw new MisuseException(
          blamed, "Only one constant of %s can be the @WireFallback of all others", type);
    }
    return constants;
  }

  private static @Nullable String fallbackOf(
      Element constant, Map<String, Element> byName, Element blamed) {
    WireFallback fallback = constant.getAnnotation(WireFallback.class);
    if (fallback == null || fallback.value().isEmpty()) {
      return fallback == null ? null : "";
    }
    Element other = byName.get(fallback.value());
    if (other == null || other.equals(constant)) {
      throw new MisuseException(
          blamed,
          "The @WireFallback of %s must name another constant of its enum",
          Display.member(constant));
    }
    return WireNames.of(other);
  }
}
