package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.ghostline.annotation.AllowNonFinite;
import dev.ghostline.annotation.Borrowed;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.Nullness;
import dev.ghostline.processor.model.RpcModel;
import dev.ghostline.processor.model.RpcOptions;
import dev.ghostline.processor.model.WireNames;
import dev.ghostline.processor.model.WireType;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Checks a call and its hooks, and builds its model. */
final class RpcReader {
  private static final ClassName FUTURE = ClassName.get(CompletableFuture.class);
  private static final ClassName STAGE = ClassName.get(CompletionStage.class);
  private static final ClassName VOID = ClassName.get(Void.class);

  private final Mirrors mirrors;
  private final Hooks hooks;
  private final WireTypeResolver resolver;
  private final Encoding classEncoding;

  RpcReader(Mirrors mirrors, Hooks hooks, WireTypeResolver resolver, Encoding classEncoding) {
    this.mirrors = mirrors;
    this.hooks = hooks;
    this.resolver = resolver;
    this.classEncoding = classEncoding;
  }

  RpcModel read(ExecutableElement method) {
    Mirrors.requireResolved(method);
    RpcOptions options = RpcOptions.of(method);
    checkDeclaration(method);
    Encoding encoding = classEncoding.with(mirrors, method, method);

    List<? extends VariableElement> declared = method.getParameters();
    boolean audience =
        options.direction() == RpcOptions.Direction.MULTICAST
            && !declared.isEmpty()
            && Mirrors.is(declared.get(0).asType(), Api.AUDIENCE);
    List<? extends VariableElement> sent = declared.subList(audience ? 1 : 0, declared.size());
    List<WireType.Member> parameters =
        sent.stream().map(each -> parameter(each, Encoding.of(encoding.marshalers()))).toList();

    WireNames.requireDistinct(parameters.stream().map(WireType.Member::wireName), method, method);
    TypeMirror resultType = resultType(method, options);
    WireType result = result(method, resultType, encoding);
    return new RpcModel(
        method,
        options,
        audience,
        parameters,
        result,
        implementation(method, sent, options, resultType),
        validation(method, sent, options));
  }

  private static void checkDeclaration(ExecutableElement method) {
    if (Mirrors.has(method, Replicated.class)) {
      throw new MisuseException(method, "%s cannot be both a call and @Replicated", method);
    }
    if (Mirrors.is(method, Modifier.STATIC)) {
      throw new MisuseException(
          method, "A call belongs to an actor: make %s abstract instead of static", method);
    }
    if (!Mirrors.is(method, Modifier.ABSTRACT)) {
      throw new MisuseException(
          method,
          "%s must be abstract: move its body to %s%s",
          method,
          method,
          Hooks.IMPLEMENTATION);
    }
    if (!method.getTypeParameters().isEmpty()) {
      throw new MisuseException(
          method, "%s cannot be generic: name the types that it sends", method);
    }
  }

  private WireType.Member parameter(VariableElement parameter, Encoding outside) {
    Encoding encoding = outside.with(mirrors, parameter, parameter);
    WireType type = resolve(TypeUse.of(mirrors, parameter), parameter, encoding);
    return new WireType.Member(
        Mirrors.nameOf(parameter),
        WireNames.of(parameter),
        type,
        Defaults.of(parameter, type, parameter));
  }

  private WireType resolve(TypeUse type, Element annotated, Encoding encoding) {
    WireType wire = resolver.resolve(type.or(Nullness.of(annotated)), encoding, annotated);
    if (Mirrors.has(annotated, Borrowed.class)) {
      wire = borrowed(wire, annotated);
    }
    return Mirrors.has(annotated, AllowNonFinite.class) ? new WireType.NonFinite(wire) : wire;
  }

  private static WireType borrowed(WireType type, Element parameter) {
    if (!(type instanceof WireType.Marshaled marshaled && marshaled.inPlace())) {
      throw new MisuseException(
          parameter, "@Borrowed needs a type that has an InPlaceMarshaler, and is not @Nullable");
    }
    ExecutableElement call = (ExecutableElement) requireNonNull(parameter.getEnclosingElement());
    return new WireType.Borrowed(type, call.getParameters().indexOf(parameter));
  }

  /** The {@code T} of a {@code CompletableFuture<T>}, or null for void. */
  private static @Nullable TypeMirror resultType(ExecutableElement method, RpcOptions options) {
    TypeMirror returned = method.getReturnType();
    if (returned.getKind() == TypeKind.VOID) {
      return null;
    }
    if (!Mirrors.is(returned, FUTURE) || ((DeclaredType) returned).getTypeArguments().isEmpty()) {
      throw new MisuseException(
          method,
          "%s must return void or CompletableFuture<%s>",
          method,
          Mirrors.is(returned, FUTURE) ? "T" : TypeName.get(returned).box());
    }
    if (options.direction() == RpcOptions.Direction.MULTICAST) {
      throw new MisuseException(method, "A @NetMulticast has no one result: return void");
    }
    if (!options.reliable()) {
      throw new MisuseException(method, "A call that returns a future needs reliable = true");
    }
    if (options.propagate()) {
      throw new MisuseException(
          method, "A call that propagates has no result: return void, or remove propagate");
    }
    return ((DeclaredType) returned).getTypeArguments().get(0);
  }

  private @Nullable WireType result(
      ExecutableElement method, @Nullable TypeMirror type, Encoding encoding) {
    if (type != null && !Mirrors.is(type, VOID)) {
      // A type annotation before the method's name lands on the future, and means its value.
      TypeUse future = TypeUse.of(mirrors, method);
      return resolve(future.arguments().get(0).or(future.nullness()), method, encoding);
    }
    for (Class<? extends Annotation> annotation : StrayAnnotations.OF_VALUES) {
      if (Mirrors.has(method, annotation)) {
        throw new MisuseException(
            method,
            "@%s on a method applies to its result, and %s has none: move it to a parameter",
            annotation.getSimpleName(),
            method);
      }
    }
    return type == null ? null : new WireType.Constant(VOID, "VOID");
  }

  private RpcModel.Hook implementation(
      ExecutableElement method,
      List<? extends VariableElement> sent,
      RpcOptions options,
      @Nullable TypeMirror result) {
    TypeName plain = options.propagate() ? TypeName.BOOLEAN : TypeName.VOID;
    TypeName wanted = result == null || Mirrors.is(result, VOID) ? plain : TypeName.get(result);
    String name = method.getSimpleName() + Hooks.IMPLEMENTATION;
    String declaration = Display.method(wanted, name, sent);
    ExecutableElement hook = onlyHook(name, method);
    if (hook == null) {
      throw new MisuseException(method, "%s has no body: add %s", method, declaration);
    }
    TypeMirror returned = hooks.returnType(hook);
    RpcModel.Returns returns = null;
    if (TypeName.get(returned).equals(wanted)) {
      returns = wanted.equals(TypeName.VOID) ? RpcModel.Returns.NOTHING : RpcModel.Returns.VALUE;
    } else if (result != null && returned.getKind() != TypeKind.VOID) {
      returns = howItYields(returned, result);
    }
    return hook(hook, returns, method, sent, declaration);
  }

  private RpcModel.@Nullable Returns howItYields(TypeMirror returned, TypeMirror result) {
    if (mirrors.types().isAssignable(returned, result)) {
      return RpcModel.Returns.VALUE;
    }
    boolean future =
        mirrors.asSupertype(returned, STAGE).stream()
            .flatMap(stage -> stage.getTypeArguments().stream())
            .anyMatch(value -> mirrors.types().isAssignable(upperBound(value), result));
    return future ? RpcModel.Returns.FUTURE : null;
  }

  private TypeMirror upperBound(TypeMirror type) {
    return type instanceof WildcardType wildcard
        ? Objects.requireNonNullElseGet(
            wildcard.getExtendsBound(), () -> mirrors.require("java.lang.Object").asType())
        : type;
  }

  private RpcModel.@Nullable Hook validation(
      ExecutableElement method, List<? extends VariableElement> sent, RpcOptions options) {
    String name = method.getSimpleName() + Hooks.VALIDATE;
    String declaration = Display.method(TypeName.BOOLEAN, name, sent);
    ExecutableElement hook = onlyHook(name, method);
    if (hook == null) {
      if (options.withValidation() && !sent.isEmpty()) {
        throw new MisuseException(
            method,
            "%s takes arguments from a client: add %s, or write withValidation = false",
            method,
            declaration);
      }
      return null;
    }
    if (!options.withValidation()) {
      throw new MisuseException(
          hooks.blame(hook, method),
          options.direction() == RpcOptions.Direction.SERVER
              ? "%s would never run: remove it, or remove withValidation = false"
              : "%s would never run, because only @Server calls are validated: remove it",
          hook);
    }
    boolean verdict = hooks.returnType(hook).getKind() == TypeKind.BOOLEAN;
    return hook(hook, verdict ? RpcModel.Returns.VALUE : null, method, sent, declaration);
  }

  private @Nullable ExecutableElement onlyHook(String name, ExecutableElement method) {
    List<ExecutableElement> found = hooks.named(name);
    if (found.size() > 1) {
      throw new MisuseException(
          hooks.blame(found.get(1), method),
          "%s is overloaded, but only one can run: keep one",
          name);
    }
    return found.isEmpty() ? null : found.get(0);
  }

  /** {@code returns} is null if the hook's return type is wrong. */
  private RpcModel.Hook hook(
      ExecutableElement hook,
      RpcModel.@Nullable Returns returns,
      ExecutableElement method,
      List<? extends VariableElement> sent,
      String declaration) {
    List<? extends TypeMirror> types = hooks.parameterTypes(hook);
    RpcModel.Context context = contextIn(types);
    int first = context == RpcModel.Context.FIRST ? 1 : 0;
    boolean matches =
        types.size() == sent.size() + (context == RpcModel.Context.NONE ? 0 : 1)
            && IntStream.range(0, sent.size())
                .allMatch(
                    i -> mirrors.types().isSameType(types.get(first + i), sent.get(i).asType()));
    if (!matches || returns == null) {
      throw new MisuseException(
          hooks.blame(hook, method),
          "%s does not match %s: declare it as %s, with an optional RpcContext first or last",
          hook,
          method,
          declaration);
    }
    hooks.requireCallable(hook, method);
    for (int i = 0; i < sent.size(); i++) {
      checkRepeats(hook.getParameters().get(first + i), sent.get(i), hooks.blame(hook, method));
    }
    return new RpcModel.Hook(Mirrors.nameOf(hook), context, returns);
  }

  private static RpcModel.Context contextIn(List<? extends TypeMirror> parameters) {
    if (parameters.isEmpty()) {
      return RpcModel.Context.NONE;
    }
    if (Mirrors.is(parameters.get(0), Api.RPC_CONTEXT)) {
      return RpcModel.Context.FIRST;
    }
    return Mirrors.is(parameters.get(parameters.size() - 1), Api.RPC_CONTEXT)
        ? RpcModel.Context.LAST
        : RpcModel.Context.NONE;
  }

  /** A hook may repeat its call's annotations, but one of its own would be a limit that is not. */
  private static void checkRepeats(Element ofHook, Element ofCall, Element blamed) {
    for (Class<? extends Annotation> annotation : StrayAnnotations.OF_PARAMETERS) {
      Annotation repeated = ofHook.getAnnotation(annotation);
      if (repeated != null && !repeated.equals(ofCall.getAnnotation(annotation))) {
        throw new MisuseException(
            blamed,
            "@%s has no effect on a hook: move it to the parameter %s of %s",
            annotation.getSimpleName(),
            ofCall,
            requireNonNull(ofCall.getEnclosingElement()));
      }
    }
  }
}
