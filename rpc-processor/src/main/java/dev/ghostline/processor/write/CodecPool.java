package dev.ghostline.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Quantization;
import dev.ghostline.processor.model.WireType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Declares each codec that a class needs once, and writes the code that uses them. */
final class CodecPool {
  private final ClassName owner;
  private final Map<WireType, FieldSpec> records = new LinkedHashMap<>();
  private final Map<WireType, FieldSpec> composed = new LinkedHashMap<>();
  private final Map<Quantization, FieldSpec> quantizers = new LinkedHashMap<>();
  private final Map<ClassName, FieldSpec> marshalers = new LinkedHashMap<>();
  private final List<WireType.Struct> structs = new ArrayList<>();
  private final List<MethodSpec> enums = new ArrayList<>();

  CodecPool(ClassName owner) {
    this.owner = owner;
  }

  /** The statements that write a value to {@code out}. A primitive is not boxed. */
  CodeBlock write(WireType type, CodeBlock value) {
    if (type instanceof WireType.NonFinite lenient) {
      return allowingNonFinite("out", write(lenient.inner(), value));
    }
    if (!(type instanceof WireType.Scalar scalar && type.name().isPrimitive())) {
      return CodeBlock.of("$L.write($L, out);\n", codec(type), value);
    }
    Quantization quantization = scalar.quantization();
    if (quantization == null) {
      return CodeBlock.of("out.write$L($L);\n", suffix(scalar), value);
    }
    return isReal(scalar)
        ? CodeBlock.of("out.writeQuantized($L, $L);\n", value, quantizer(quantization))
        : CodeBlock.of(
            "$T.writeInteger($L, $L, out);\n", Api.CODECS, value, quantizer(quantization));
  }

  /** The statements that read a new local variable from {@code in}. */
  CodeBlock readLocal(WireType type, String name) {
    return type instanceof WireType.NonFinite lenient
        ? allowingNonFinite("in", readLocal(lenient.inner(), name))
        : CodeBlock.of("$T $N = $L;\n", type.name(), name, read(type));
  }

  /** The expression that reads a value from {@code in}. A primitive is not boxed. */
  CodeBlock read(WireType type) {
    if (!(type instanceof WireType.Scalar scalar && type.name().isPrimitive())) {
      return CodeBlock.of("$L.read(in)", codec(type));
    }
    Quantization quantization = scalar.quantization();
    if (quantization == null) {
      return CodeBlock.of("in.read$L()", suffix(scalar));
    }

    return CodeBlock.of(
        "($T) in.readQuantized$L($L)",
        type.name(),
        isReal(scalar) ? "" : "Integer",
        quantizer(quantization));
  }

  /** The constant that holds a type's codec; for a primitive, that of its box. */
  CodeBlock codec(WireType type) {
    if (type instanceof WireType.AtPlace at && !at.place().nullable()) {
      return codec(at.inner());
    }
    if (type instanceof WireType.Constant constant) {
      return CodeBlock.of("$T.$N", Api.CODECS, constant.field());
    }
    if (type instanceof WireType.Scalar scalar && scalar.quantization() == null) {
      return CodeBlock.of("$T.$N", Api.CODECS, scalar.kind().name());
    }
    Map<WireType, FieldSpec> fields = type instanceof WireType.Struct ? records : composed;
    FieldSpec field = fields.get(type);
    if (field == null) {
      field =
          type instanceof WireType.Struct struct ? declareRecord(struct) : declareComposed(type);
      fields.put(type, field);
    }
    return CodeBlock.of("$N", field);
  }

  /** The codec of a parameter or component, with its default if it has one. */
  CodeBlock described(WireType.Member member) {
    CodeBlock codec = codec(member.type());
    return member.defaultText() == null
        ? codec
        : CodeBlock.of("$T.withDefault($L, $S)", Api.CODECS, codec, member.defaultText());
  }

  /** Adds all that was asked for. Records come first: they need nothing, and so break cycles. */
  void addTo(TypeSpec.Builder type) {
    // Writing one record's codec may ask for those of further records.
    for (int i = 0; i < structs.size(); i++) {
      type.addType(RecordCodecWriter.write(recordCodecName(i), structs.get(i), this));
    }
    type.addMethods(enums);
    Stream.of(quantizers, marshalers, records, composed)
        .forEach(fields -> type.addFields(fields.values()));
  }

  private FieldSpec declareRecord(WireType.Struct struct) {
    int index = structs.size();
    structs.add(struct);
    return Code.constant(
        codecOf(struct), "RECORD$" + index, CodeBlock.of("new $T()", recordCodecName(index)));
  }

  private ClassName recordCodecName(int index) {
    return owner.nestedClass("Record$" + index);
  }

  private FieldSpec declareComposed(WireType type) {
    CodeBlock value =
        type instanceof WireType.Enumeration enumeration
            ? CodeBlock.of("$N()", declareEnum(enumeration))
            : CodeBlock.of("$T.$L", Api.CODECS, factoryCall(type));
    return Code.constant(codecOf(type), "CODEC$" + composed.size(), value);
  }

  /** In a method of its own, since a few large enums would not fit in the class's initializer. */
  private MethodSpec declareEnum(WireType.Enumeration type) {
    List<WireType.EnumConstant> constants = type.constants();
    CodeBlock fallbacks =
        constants.stream().allMatch(each -> each.fallback() == null)
            ? CodeBlock.of("[$L]", constants.size())
            : CodeBlock.of(
                "[] {$L}", Code.strings(constants.stream().map(WireType.EnumConstant::fallback)));
    MethodSpec method =
        Code.helper("enum$" + enums.size())
            .returns(codecOf(type))
            .addStatement(
                "return $1T.enumeration($2T.values(),$Wnew $2T[] {$3L},$Wnew $4T[] {$5L},$Wnew"
                    + " $4T$6L)",
                Api.CODECS,
                type.name(),
                Code.commas(
                    constants.stream()
                        .map(each -> CodeBlock.of("$T.$N", type.name(), each.name()))),
                String.class,
                Code.strings(constants.stream().map(WireType.EnumConstant::wireName)),
                fallbacks)
            .build();
    enums.add(method);
    return method;
  }

  private CodeBlock factoryCall(WireType type) {
    TypeName name = type.name();
    if (type instanceof WireType.Scalar) {
      return CodeBlock.of("quantized($T.class, $L)", name.box(), quantizer(type.quantization()));
    }
    if (type instanceof WireType.Text text) {
      return CodeBlock.of("string($L)", limit(text.maxLength()));
    }
    if (type instanceof WireType.Reference reference) {
      return CodeBlock.of("reference($L, $S)", Code.classLiteral(name), reference.wireName());
    }
    if (type instanceof WireType.PrimitiveArray array) {
      return CodeBlock.of(
          "primitiveArray($T.class, $L, $L)",
          name,
          quantizer(array.quantization()),
          limit(array.maxLength()));
    }
    if (type instanceof WireType.Marshaled marshaled) {
      return CodeBlock.of(
          "marshaled($N, $L)", marshaler(marshaled.marshaler()), quantizer(type.quantization()));
    }
    CodeBlock parts = Code.commas(type.parts().stream().map(this::codec));
    if (type instanceof WireType.Container container) {
      CodeBlock limit = limit(container.maxLength());
      return name instanceof ArrayTypeName array
          ? CodeBlock.of(
              "<$T>array($L, $T::new, $L)", array.componentType(), parts, Code.erasure(name), limit)
          : CodeBlock.of("$N($L, $L)", container.factory(), parts, limit);
    }
    if (type instanceof WireType.Sealed sealed) {
      Stream<CodeBlock> classes =
          type.parts().stream().map(part -> CodeBlock.of("$T.class", Code.erasure(part.name())));
      Stream<CodeBlock> names = Stream.of(Code.strings(sealed.wireNames().stream()));
      return CodeBlock.of(
          "sealed($L,$W$L,$W$L)",
          Code.listOf(classes),
          Code.listOf(names),
          Code.listOf(Stream.of(parts)));
    }
    if (type instanceof WireType.Borrowed) {
      return CodeBlock.of("borrowed($L)", parts);
    }
    return CodeBlock.of(
        "$N($L)", type instanceof WireType.NonFinite ? "allowNonFinite" : "nullable", parts);
  }

  private CodeBlock quantizer(@Nullable Quantization quantization) {
    if (quantization == null) {
      return CodeBlock.of("null");
    }
    CodeBlock value =
        CodeBlock.of(
            "$T.of($L, $L, $L)",
            Api.QUANTIZER,
            Code.literal(quantization.min()),
            Code.literal(quantization.max()),
            Code.literal(quantization.step()));
    FieldSpec field =
        quantizers.computeIfAbsent(
            quantization,
            key -> Code.constant(Api.QUANTIZER, "QUANTIZER$" + quantizers.size(), value));
    return CodeBlock.of("$N", field);
  }

  private FieldSpec marshaler(ClassName type) {
    return marshalers.computeIfAbsent(
        type,
        key ->
            Code.constant(type, "MARSHALER$" + marshalers.size(), CodeBlock.of("new $T()", type)));
  }

  private static CodeBlock allowingNonFinite(String stream, CodeBlock statements) {
    return CodeBlock.of(
        "$1N.allowNonFinite(true);\n$2L$1N.allowNonFinite(false);\n", stream, statements);
  }

  private static TypeName codecOf(WireType type) {
    return ParameterizedTypeName.get(Api.CODEC, type.name().box());
  }

  private static CodeBlock limit(int maxLength) {
    return maxLength == Api.NO_MAX_LENGTH
        ? CodeBlock.of("$T.NO_MAX_LENGTH", Api.CODECS)
        : CodeBlock.of("$L", maxLength);
  }

  private static boolean isReal(WireType.Scalar scalar) {
    return scalar.kind() == TypeKind.FLOAT || scalar.kind() == TypeKind.DOUBLE;
  }

  /** As in {@code writeFloat}. */
  private static String suffix(WireType.Scalar scalar) {
    return Code.capitalized(scalar.kind().name());
  }
}
