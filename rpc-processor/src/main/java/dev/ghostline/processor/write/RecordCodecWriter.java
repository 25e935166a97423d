package dev.ghostline.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.WireType;
import javax.lang.model.element.Modifier;

/** Writes the codec of one record. */
final class RecordCodecWriter {
  private RecordCodecWriter() {}

  static TypeSpec write(ClassName name, WireType.Struct struct, CodecPool codecs) {
    CodeBlock names = Code.wireNames(struct.components());

    MethodSpec.Builder write =
        Code.override("writeComponents", Modifier.PROTECTED)
            .addParameter(struct.name(), "value")
            .addParameter(Api.WIRE_WRITER, "out");
    struct
        .components()
        .forEach(
            each ->
                write.addCode(codecs.write(each.type(), CodeBlock.of("value.$N()", each.name()))));

    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .superclass(ParameterizedTypeName.get(Api.RECORD_CODEC, struct.name()))
        .addMethod(MethodSpec.constructorBuilder().addStatement("super($L)", names).build())
        .addMethod(
            Code.override("components", Modifier.PROTECTED)
                .returns(Api.LIST_OF_CODECS)
                .addStatement(
                    "return $L", Code.listOf(struct.components().stream().map(codecs::described)))
                .build())
        .addMethod(write.build())
        .addMethod(
            Code.override("readComponents", Modifier.PROTECTED)
                .returns(struct.name())
                .addParameter(Api.WIRE_READER, "in")
                .addStatement(
                    "return new $T($L)",
                    struct.name(),
                    Code.commas(struct.parts().stream().map(codecs::read)))
                .build())
        .build();
  }
}
