package dev.ghostline.processor.read;

import dev.ghostline.annotation.WireDefault;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.WireType;
import java.nio.charset.StandardCharsets;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code @WireDefault} against its type. What depends on a marshaler's signature is known
 * only at run time, where the engine checks it.
 */
final class Defaults {
  private Defaults() {}

  /**
   * The text for the stubs, in which a constant has its name on the wire; null if there is none.
   */
  static @Nullable String of(Element annotated, WireType type, Element blamed) {
    WireDefault annotation = annotated.getAnnotation(WireDefault.class);
    if (annotation == null) {
      return null;
    }
    try {
      return checked(annotation.value(), type);
    } catch (IllegalArgumentException e) {
      throw new MisuseException(
          blamed,
          "@WireDefault(\"%s\") is no value of %s: %s",
          annotation.value(),
          type.name(),
          e instanceof NumberFormatException
              ? "write a number that it can hold"
              : String.valueOf(e.getMessage()));
    }
  }

  private static String checked(String text, WireType type) {
    if (type instanceof WireType.Wrapper wrapper) {
      return checked(text, wrapper.inner());
    } else if (type instanceof WireType.Enumeration enumeration) {
      return enumeration.constants().stream()
          .filter(constant -> constant.name().equals(text))
          .findFirst()
          .orElseThrow(() -> new IllegalArgumentException("name one of its constants"))
          .wireName();
    } else if (type instanceof WireType.Scalar scalar) {
      checkNumber(text, scalar);
    } else if (type instanceof WireType.Text string) {
      require(
          string.maxLength() == Api.NO_MAX_LENGTH
              || text.getBytes(StandardCharsets.UTF_8).length <= string.maxLength(),
          "it is over the @MaxLength");
    } else if (type instanceof WireType.Constant) {
      require(
          text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"),
          "write it as UUID.toString does");
    } else if (type instanceof WireType.Reference || type instanceof WireType.Sealed) {
      throw new IllegalArgumentException("make it @Nullable instead, so that it is null");
    } else if (!(type instanceof WireType.Marshaled)) {
      require(text.isEmpty(), "the only default of a record, an array or a collection is \"\"");
    }
    return text;
  }

  private static void checkNumber(String text, WireType.Scalar scalar) {
    switch (scalar.kind()) {
      case BOOLEAN -> require(text.equals("true") || text.equals("false"), "write true or false");
      case CHAR -> require(text.length() == 1, "write one character");
      case FLOAT -> require(Float.isFinite(Float.parseFloat(text)), "write a finite number");
      case DOUBLE -> require(Double.isFinite(Double.parseDouble(text)), "write a finite number");
      default -> {
        long value = Long.parseLong(text);
        long kept =
            switch (scalar.kind()) {
              case BYTE -> (byte) value;
              case SHORT -> (short) value;
              case INT -> (int) value;
              default -> value;
            };
        require(kept == value, "write a number that it can hold");
      }
    }
  }

  private static void require(boolean holds, String fix) {
    if (!holds) {
      throw new IllegalArgumentException(fix);
    }
  }
}
