package dev.ghostline.internal.description;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.description.ValueType.Member;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a description as text. docs/protocol-values.md has the grammar. */
public final class DescriptionWriter {
  private static final String INDENT = "  ";

  private DescriptionWriter() {}

  public static String write(Description description) {
    List<String> paragraphs = new ArrayList<>();
    if (!description.version().isEmpty()) {
      paragraphs.add("version " + Line.quote(description.version()) + "\n");
    }
    for (ClassSet set : description.sets()) {
      if (!set.mod().isEmpty()) {
        paragraphs.add("mod " + Line.quote(set.mod()) + "\n");
      }
      set.classes().forEach(type -> paragraphs.add(paragraphOf(type)));
    }
    return Checksums.seal(paragraphs);
  }

  /** A type in a few words, for a message. */
  public static String brief(ValueType type) {
    return textOf(type).split(" \\{\n", 2)[0];
  }

  private static String paragraphOf(ClassDescription type) {
    return (type.spawnable() ? "class " : "base ")
        + type.name()
        + " extends "
        + String.join(" ", type.bases())
        + "\n"
        + indented(type.properties().stream().map(DescriptionWriter::textOf))
        + indented(type.calls().stream().map(DescriptionWriter::textOf))
        + indented(type.typeArguments().stream().map(argument -> "packs " + textOf(argument)));
  }

  private static String textOf(PropertyDescription property) {
    String text = "property " + property.name() + " ";
    if (property.collection().isEmpty()) {
      text += textOf(property.parts().get(0));
    } else {
      text +=
          property.collection()
              + (property.maxLength() == Integer.MAX_VALUE ? "" : " max " + property.maxLength())
              + elementsOf(property.parts());
    }
    return property.condition() == Condition.NONE
        ? text
        : (text
                + " when "
                + PropertyDescription.wordOf(property.condition())
                + " "
                + property.visibleTo())
            .trim();
  }

  private static String textOf(CallDescription call) {
    return "call "
        + call.head()
        + (call.parameters().isEmpty() ? "" : blockOf(call.parameters()))
        + (call.result() == null ? "" : " returns " + textOf(call.result()));
  }

  private static String textOf(ValueType type) {
    if (type instanceof ValueType.Numeric number) {
      return number.kind().keyword + rangeOf(number.quantizer());
    } else if (type instanceof ValueType.Text text) {
      return "string" + limitOf(text.maxLength());
    } else if (type instanceof ValueType.Enumeration enumeration) {
      return "enum" + block(enumeration.constants().stream().map(DescriptionWriter::textOf));
    } else if (type instanceof ValueType.Struct struct) {
      return "record" + blockOf(struct.members());
    } else if (type instanceof ValueType.Sealed sealed) {
      return "sealed" + blockOf(sealed.alternatives());
    } else if (type instanceof ValueType.PrimitiveArray array) {
      ValueType.Numeric element = array.element();
      return element.kind().keyword
          + "[]"
          + rangeOf(element.quantizer())
          + limitOf(array.maxLength());
    } else if (type instanceof ValueType.Container container) {
      return container.keyword() + limitOf(container.maxLength()) + elementsOf(container.parts());
    } else if (type instanceof ValueType.OrNull nullable) {
      return "nullable " + textOf(nullable.present());
    } else if (type instanceof ValueType.NonFinite lenient) {
      return "non-finite " + textOf(lenient.inner());
    } else if (type instanceof ValueType.Marshaled marshaled) {
      return "marshaled " + formatOf(marshaled) + rangeOf(marshaled.quantizer());
    }
    return type.signature();
  }

  private static String textOf(ValueType.Constant constant) {
    String fallback = constant.fallback();
    return constant.name()
        + (fallback == null ? "" : fallback.isEmpty() ? " fallback" : " else " + fallback);
  }

  private static String formatOf(ValueType.Marshaled marshaled) {
    if (marshaled.isVariable()) {
      return "variable "
          + Line.quote(marshaled.format().toString().substring("variable ".length()));
    }
    return marshaled.format().scalars().stream()
        .map(
            scalar ->
                scalar instanceof Quantizer own
                    ? "number" + rangeOf(own)
                    : NumberKind.of((Primitive) scalar).keyword)
        .collect(Collectors.joining(" ", "( ", " )"));
  }

  private static String elementsOf(List<ValueType> parts) {
    return parts.stream()
        .map(DescriptionWriter::textOf)
        .collect(Collectors.joining(" to ", " of ", ""));
  }

  private static String blockOf(List<Member> members) {
    return block(
        members.stream()
            .map(
                member ->
                    member.name()
                        + " "
                        + textOf(member.type())
                        + (member.defaultText() == null
                            ? ""
                            : " default " + Line.quote(member.defaultText()))));
  }

  private static String block(Stream<String> entries) {
    return " {\n" + indented(entries) + "}";
  }

  private static String indented(Stream<String> entries) {
    return entries
        .map(entry -> INDENT + entry.replace("\n", "\n" + INDENT) + "\n")
        .collect(Collectors.joining());
  }

  private static String limitOf(int maxLength) {
    return maxLength == ValueType.NO_MAX_LENGTH ? "" : " max " + maxLength;
  }

  private static String rangeOf(@Nullable Quantizer quantizer) {
    return quantizer == null
        ? ""
        : " from "
            + decimal(quantizer.min())
            + " to "
            + decimal(quantizer.max())
            + " by "
            + decimal(quantizer.precision());
  }

  /** The fewest digits that read back exactly. {@code Double.toString} differs between JDKs. */
  private static String decimal(double value) {
    if (value == 0) {
      return 1 / value < 0 ? "-0" : "0";
    }
    BigDecimal rounded;
    int digits = 1;
    do {
      rounded = new BigDecimal(value).round(new MathContext(digits++));
    } while (Double.parseDouble(rounded.toString()) != value);
    return Math.abs(rounded.scale()) < 20 ? rounded.toPlainString() : rounded.toString();
  }
}
