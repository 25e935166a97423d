package dev.ghostline.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.ghostline.processor.model.Accessors;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.NetClassModel;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Writes {@code construct()}, and for an abstract class the subclass that it instantiates. */
final class StubWriter {
  private StubWriter() {}

  /** The class of what {@code construct()} returns. */
  static ClassName constructed(NetClassModel model) {
    TypeElement element = model.element();
    return model.spawnable() && Mirrors.is(element, Modifier.ABSTRACT)
        ? Api.netTypeOf(element).nestedClass(element.getSimpleName() + "$Stub")
        : ClassName.get(element);
  }

  static void addTo(TypeSpec.Builder type, NetClassModel model) {
    TypeElement element = model.element();
    MethodSpec.Builder construct =
        Code.override("construct", Modifier.PUBLIC).returns(model.typeName());
    String diamond = element.getTypeParameters().isEmpty() ? "" : "<>";
    if (!model.spawnable()) {
      construct.addStatement(
          "throw new $T($S)",
          UnsupportedOperationException.class,
          element.getSimpleName() + " is a base class, and cannot be spawned");
    } else {
      if (Mirrors.is(element, Modifier.ABSTRACT)) {
        type.addType(subclass(constructed(model), model));
      }
      construct.addStatement("return new $T$L()", constructed(model), diamond);
    }
    type.addMethod(construct.build());
  }

  private static TypeSpec subclass(ClassName name, NetClassModel model) {
    TypeSpec.Builder stub =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .superclass(model.element().asType());
    model.element().getTypeParameters().forEach(t -> stub.addTypeVariable(TypeVariableName.get(t)));
    model.stubs().calls().forEach(call -> stub.addMethod(call(call)));
    model.stubs().pushed().forEach(accessors -> addPushed(stub, accessors));
    return stub.build();
  }

  /** Goes through the declaring class's sender, whose codecs may be out of this package's reach. */
  private static MethodSpec call(ExecutableElement call) {
    Stream<CodeBlock> arguments =
        IntStream.range(0, call.getParameters().size())
            .mapToObj(i -> CodeBlock.of("$N", parameter(i)));
    return implementing(call)
        .addStatement(
            "$L$T.$N($L)",
            call.getReturnType().getKind() == TypeKind.VOID ? "" : "return ",
            Api.netTypeOf(Mirrors.ownerOf(call)),
            RpcWriter.senderOf(call),
            Code.commas(Stream.concat(Stream.of(CodeBlock.of("this")), arguments)))
        .build();
  }

  private static void addPushed(TypeSpec.Builder stub, Accessors accessors) {
    // No initializer: it would run after the user's constructor, which may have called the setter.
    FieldSpec field =
        FieldSpec.builder(
                TypeName.get(accessors.getter().getReturnType()),
                "pushed$" + Accessors.propertyName(accessors.getter()),
                Modifier.PRIVATE)
            .build();
    stub.addField(field)
        .addMethod(implementing(accessors.getter()).addStatement("return $N", field).build())
        .addMethod(
            implementing(accessors.setter())
                // First, because it throws on the wrong thread.
                .addStatement("$T.of(this).markDirty()", Api.CALL_SINK)
                .addStatement("$N = $N", field, parameter(0))
                .build());
  }

  /** Public, which also satisfies any interface that a subclass has added for the method. */
  private static MethodSpec.Builder implementing(ExecutableElement method) {
    MethodSpec.Builder stub =
        Code.override(Mirrors.nameOf(method), Modifier.PUBLIC)
            .returns(TypeName.get(method.getReturnType()))
            .varargs(method.isVarArgs());
    for (int i = 0; i < method.getParameters().size(); i++) {
      stub.addParameter(TypeName.get(method.getParameters().get(i).asType()), parameter(i));
    }
    return stub;
  }

  /** Not the user's name, which a base class in a jar has lost. */
  private static String parameter(int index) {
    return "arg" + index;
  }
}
