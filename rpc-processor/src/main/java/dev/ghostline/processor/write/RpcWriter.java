package dev.ghostline.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.NetClassModel;
import dev.ghostline.processor.model.RpcModel;
import dev.ghostline.processor.model.RpcOptions;
import dev.ghostline.processor.model.WireNames;
import dev.ghostline.processor.model.WireType;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Writes the description, the sender and the receiver of each call that a class declares. */
final class RpcWriter {
  /** The generated method that lists the calls. */
  static final String DECLARED = "declared$calls";

  /** The generated locals, and the start of the runtime's package, which a local would obscure. */
  private static final List<String> RESERVED =
      List.of("self", "sink", "call", "in", "out", "audience", "dev");

  private final NetClassModel model;
  private final CodecPool codecs;

  RpcWriter(NetClassModel model, CodecPool codecs) {
    this.model = model;
    this.codecs = codecs;
  }

  /** The public static method through which the stubs of all subclasses make a call. */
  static String senderOf(ExecutableElement call) {
    return "send$" + call.getSimpleName();
  }

  /** Adds the methods, and returns the fields, which have to follow those of the codecs. */
  List<FieldSpec> addTo(TypeSpec.Builder type) {
    List<FieldSpec> fields = new ArrayList<>();
    SwitchWriter invoke =
        new SwitchWriter(TypeName.VOID, "invoke", model.typeName(), Api.INCOMING_CALL, "call");
    for (RpcModel rpc : model.calls()) {
      FieldSpec field = Code.constant(Api.RPC_METHOD, "CALL$" + rpc.name(), describe(rpc));
      List<WireType.Member> parameters = renamed(rpc.parameters());
      MethodSpec receiver = receiver(rpc, parameters);
      type.addMethod(sender(rpc, parameters, field)).addMethod(receiver);
      invoke.add(fields.size(), CodeBlock.of("$N(self, call);\n", receiver));
      fields.add(field);
    }
    invoke.addTo(type);
    type.addMethod(
        Code.helper(DECLARED)
            .returns(ParameterizedTypeName.get(ClassName.get(List.class), Api.RPC_METHOD))
            .addStatement(
                "return $L", Code.listOf(fields.stream().map(field -> CodeBlock.of("$N", field))))
            .build());
    return fields;
  }

  private static List<WireType.Member> renamed(List<WireType.Member> parameters) {
    NameAllocator names = new NameAllocator();
    RESERVED.forEach(names::newName);
    return parameters.stream()
        .map(
            each ->
                new WireType.Member(
                    names.newName(each.name()), each.wireName(), each.type(), each.defaultText()))
        .toList();
  }

  private CodeBlock describe(RpcModel rpc) {
    RpcOptions options = rpc.options();
    BuilderChain chain =
        new BuilderChain(
            "$1T.builder($2S, $1T.Direction.$3L, $4L)",
            Api.RPC_METHOD,
            rpc.name(),
            options.direction(),
            options.reliable());
    CodeBlock parameters = Code.commas(rpc.parameters().stream().map(codecs::described));
    String wireName = WireNames.of(rpc.method());
    if (rpc.result() != null) {
      chain.call("result($L)", codecs.codec(rpc.result()));
    }
    return chain
        .callIf(!parameters.isEmpty(), "parameters($L)", parameters)
        .callIf(!parameters.isEmpty(), "parameterNames($L)", Code.wireNames(rpc.parameters()))
        .callIf(!wireName.equals(rpc.name()), "wireName($S)", wireName)
        .callIf(options.lane() != 0, "lane($L)", options.lane())
        .callIf(
            options.maxPerSecond() != 0, "maxPerSecond($L)", Code.literal(options.maxPerSecond()))
        .callIf(rpc.validation() != null, "validated()")
        .callIf(!options.requiresOwnership(), "withoutOwnership()")
        .callIf(options.propagate(), "propagate()")
        .callIf(options.skipOwner(), "skipOwner()")
        .callIf(!options.postAttached(), "withoutPostAttached()")
        .callIf(rpc.needsContext(), "withContext()")
        .build();
  }

  private MethodSpec sender(RpcModel rpc, List<WireType.Member> parameters, FieldSpec field) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(senderOf(rpc.method()))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(TypeName.get(rpc.method().getReturnType()))
            .addParameter(model.typeName(), "self");
    if (rpc.audience()) {
      method.addParameter(Api.AUDIENCE, "audience");
    }
    parameters.forEach(each -> method.addParameter(each.type().name(), each.name()));
    method.addStatement("$1T sink = $1T.of(self)", Api.CALL_SINK);
    if (parameters.isEmpty()) {
      method.addStatement("sink.begin($N)", field);
    } else {
      method.addStatement("$T out = sink.begin($N)", Api.WIRE_WRITER, field);
      method.addCode(writeAll(parameters));
    }
    if (rpc.result() != null) {
      return method.addStatement("return sink.request()").build();
    }
    return method.addStatement(rpc.audience() ? "sink.sendTo(audience)" : "sink.send()").build();
  }

  private MethodSpec receiver(RpcModel rpc, List<WireType.Member> parameters) {
    MethodSpec.Builder method =
        Code.helper("receive$" + rpc.name())
            .addParameter(model.typeName(), "self")
            .addParameter(Api.INCOMING_CALL, "call");
    if (!parameters.isEmpty()) {
      method.addStatement("$T in = call.arguments()", Api.WIRE_READER);
    }
    parameters.forEach(each -> method.addCode(codecs.readLocal(each.type(), each.name())));
    method.beginControlFlow("if (!call.decoded())").addStatement("return").endControlFlow();
    if (rpc.validation() != null) {
      method
          .beginControlFlow(
              "if (call.needsValidation() && !call.validated($L))",
              run(rpc.validation(), parameters))
          .addStatement("return")
          .endControlFlow();
    }
    CodeBlock body = run(rpc.implementation(), parameters);
    if (rpc.options().propagate()) {
      return method.addCode(relayIf(body, parameters)).build();
    }
    switch (rpc.implementation().returns()) {
      case VALUE -> method.addStatement("call.reply($L)", body);
      case FUTURE -> method.addStatement("call.replyLater($L)", body);
      case NOTHING -> {
        method.addStatement("$L", body);
        if (rpc.result() != null) {
          method.addStatement("call.reply(null)");
        }
      }
    }
    return method.build();
  }

  private CodeBlock relayIf(CodeBlock condition, List<WireType.Member> parameters) {
    return CodeBlock.builder()
        .addStatement("$T out = $L ? call.relay() : null", Api.WIRE_WRITER, condition)
        .beginControlFlow("if (out != null)")
        .add(writeAll(parameters))
        .addStatement("call.relayed()")
        .endControlFlow()
        .build();
  }

  private CodeBlock writeAll(List<WireType.Member> parameters) {
    return parameters.stream()
        .map(each -> codecs.write(each.type(), CodeBlock.of("$N", each.name())))
        .collect(CodeBlock.joining(""));
  }

  private static CodeBlock run(RpcModel.Hook hook, List<WireType.Member> parameters) {
    List<CodeBlock> arguments = new ArrayList<>();
    parameters.forEach(each -> arguments.add(CodeBlock.of("$N", each.name())));
    if (hook.context() != RpcModel.Context.NONE) {
      arguments.add(
          hook.context() == RpcModel.Context.FIRST ? 0 : arguments.size(),
          CodeBlock.of("($T) call.context()", Api.RPC_CONTEXT));
    }
    return CodeBlock.of("self.$N($L)", hook.name(), CodeBlock.join(arguments, ", "));
  }
}
