package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.processor.model.Accessors;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.Nullness;
import dev.ghostline.processor.model.PropertyModel;
import dev.ghostline.processor.model.WireType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code @Replicated} or {@code @Saved} field or getter and its hooks, and builds its
 * model.
 */
final class PropertyReader {
  /** A final field of these types can be saved, since a restore can fill it anew. */
  private static final Set<ClassName> REFILLED =
      Set.of(ClassName.get(List.class), ClassName.get(Set.class), ClassName.get(Map.class));

  private final Mirrors mirrors;
  private final Hooks hooks;
  private final WireTypeResolver resolver;
  private final Encoding classEncoding;

  PropertyReader(Mirrors mirrors, Hooks hooks, WireTypeResolver resolver, Encoding classEncoding) {
    this.mirrors = mirrors;
    this.hooks = hooks;
    this.resolver = resolver;
    this.classEncoding = classEncoding;
  }

  PropertyModel read(Element member, int declarationOrder) {
    if (Mirrors.is(member, Modifier.STATIC)) {
      throw new MisuseException(member, "A property belongs to an actor: remove static");
    }
    Replicated replicated = member.getAnnotation(Replicated.class);
    ExecutableElement setter = null;
    if (member instanceof ExecutableElement getter) {
      setter = replicated == null ? savedSetterOf(getter) : setterOf(getter);
    }
    TypeUse type = TypeUse.of(mirrors, member);
    Encoding encoding = classEncoding.with(mirrors, member, member);
    PropertyModel.Kind kind = kindOf(member, type);
    WireType value =
        switch (kind) {
          case FIELD, PUSHED ->
              isPackedArgument(member)
                  ? new WireType.Constant(ClassName.OBJECT, "VOID")
                  : resolver.resolve(type.with(Nullness.CERTAIN), encoding, member);
          case IN_PLACE -> inPlace(member, type, encoding);
          case COLLECTION -> element(member, type, encoding);
        };

    return new PropertyModel(
        Accessors.propertyName(member),
        declarationOrder,
        kind,
        member,
        setter,
        value,
        kind == PropertyModel.Kind.COLLECTION ? elements(member, type, encoding) : null,
        replicated == null ? Condition.NONE : replicated.condition(),
        replicated == null ? null : visibleTo(member, replicated),
        replicated == null || replicated.onRep().isEmpty()
            ? null
            : onRep(member, kind, replicated.onRep()));
  }

  /** Its codec is not known here, but each subclass has one. */
  private static boolean isPackedArgument(Element member) {
    return SavedClasses.isOnlySaved(member)
        && Mirrors.typeOf(member).getKind() == TypeKind.TYPEVAR
        && Mirrors.has(Mirrors.ownerOf(member), PacksTypeArguments.class);
  }

  private ExecutableElement savedSetterOf(ExecutableElement getter) {
    if (Mirrors.is(getter, Modifier.ABSTRACT)
        || !getter.getParameters().isEmpty()
        || !getter.getTypeParameters().isEmpty()
        || getter.getReturnType().getKind() == TypeKind.VOID) {
      throw new MisuseException(getter, "@Saved belongs on a field, or on a getter with a body");
    }
    ExecutableElement setter =
        Accessors.of(mirrors, getter)
            .orElseThrow(
                () ->
                    new MisuseException(
                        getter,
                        "%s needs a setter: add void %s(%s value)",
                        getter,
                        Accessors.setterName(getter),
                        getter.getReturnType()))
            .setter();
    hooks.requireCallable(getter, getter);
    hooks.requireCallable(setter, getter);
    return setter;
  }

  private ExecutableElement setterOf(ExecutableElement getter) {
    if (!Mirrors.is(getter, Modifier.ABSTRACT)
        || !getter.getParameters().isEmpty()
        || !getter.getTypeParameters().isEmpty()
        || getter.getReturnType().getKind() == TypeKind.VOID) {
      throw new MisuseException(
          getter,
          "@Replicated belongs on a field, or on an abstract getter such as abstract int"
              + " getAmmo()");
    }
    return Accessors.of(mirrors, getter)
        .orElseThrow(
            () ->
                new MisuseException(
                    getter,
                    "%s needs a setter: add abstract void %s(%s value)",
                    getter,
                    Accessors.setterName(getter),
                    getter.getReturnType()))
        .setter();
  }

  private static PropertyModel.Kind kindOf(Element member, TypeUse type) {
    boolean isFinal = Mirrors.is(member, Modifier.FINAL);
    TypeElement element = type.element();
    boolean mayBeRefilled =
        isFinal && member.getKind() == ElementKind.FIELD && SavedClasses.isOnlySaved(member);
    if (element != null
        && (Api.NET_COLLECTIONS.contains(ClassName.get(element))
            || (mayBeRefilled && REFILLED.contains(ClassName.get(element))))) {
      if (!isFinal || member.getKind() != ElementKind.FIELD) {
        throw new MisuseException(
            member, "A %s tracks its own changes: make %s a final field", element, member);
      }
      if (type.arguments().size() < element.getTypeParameters().size()) {
        throw new MisuseException(member, "The raw type %s needs its type arguments", element);
      }
      return PropertyModel.Kind.COLLECTION;
    }
    if (member.getKind() == ElementKind.METHOD) {
      return PropertyModel.Kind.PUSHED;
    }
    return isFinal ? PropertyModel.Kind.IN_PLACE : PropertyModel.Kind.FIELD;
  }

  private WireType inPlace(Element field, TypeUse type, Encoding encoding) {
    WireType value = resolver.resolve(type.with(Nullness.NEVER), encoding, field);
    if (value instanceof WireType.Marshaled marshaled && marshaled.inPlace()) {
      return value;
    }
    String otherwise = "";
    if (value instanceof WireType.Marshaled marshaled) {
      otherwise = Display.fill(", or make %s an InPlaceMarshaler", marshaled.marshaler());
    } else if (value instanceof WireType.Container) {
      otherwise = ", or use a NetList, NetSet or NetMap";
    }
    throw new MisuseException(
        field,
        "%s cannot assign the final field %s: remove final%s",
        SavedClasses.isOnlySaved(field) ? "A restore" : "A client",
        field,
        otherwise);
  }

  private WireType element(Element field, TypeUse type, Encoding encoding) {
    if (Mirrors.is(Mirrors.typeOf(field), Api.NET_BYTES)) {
      if (encoding.quantization() != null) {
        throw new MisuseException(
            field, "@Quantized does not apply to a NetBytes, which sends its bytes as they are");
      }
      return new WireType.Scalar(TypeName.BYTE.box(), TypeKind.BYTE, null);
    }
    TypeUse last = type.arguments().get(type.arguments().size() - 1);
    return resolver.resolve(last, encoding.forElements(), field);
  }

  private PropertyModel.Elements elements(Element field, TypeUse type, Encoding encoding) {
    WireType keys =
        type.arguments().size() == 2
            ? resolver.resolve(type.arguments().get(0), encoding.forKeys(), field)
            : null;
    String name = Mirrors.nameOf(requireNonNull(type.element()));
    return new PropertyModel.Elements(
        name.startsWith("Net") ? name : "Net" + name, keys, encoding.maxLength());
  }

  private ExecutableElement onRep(Element member, PropertyModel.Kind kind, String name) {
    TypeMirror type = Mirrors.typeOf(member);
    List<ExecutableElement> fitting =
        hooks.named(name).stream()
            .filter(
                hook -> hook.getParameters().isEmpty() || (kind.isAssigned() && takes(hook, type)))
            .toList();
    if (fitting.isEmpty()) {
      throw new MisuseException(
          member,
          "onRep names no fitting method: declare void %s()%s",
          name,
          kind.isAssigned()
              ? Display.fill(" or void %s(%s previous)", name, type)
              : ". A final field changes in place, so it has no previous value");
    }
    if (fitting.size() > 1) {
      throw new MisuseException(member, "onRep could mean two methods named %s: keep one", name);
    }
    hooks.requireCallable(fitting.get(0), member);
    return fitting.get(0);
  }

  private boolean takes(ExecutableElement hook, TypeMirror type) {
    List<? extends TypeMirror> parameters = hooks.parameterTypes(hook);
    return parameters.size() == 1 && mirrors.types().isSameType(parameters.get(0), type);
  }

  private @Nullable ExecutableElement visibleTo(Element member, Replicated replicated) {
    String name = replicated.visibleTo();
    if (replicated.condition() != Condition.CUSTOM) {
      if (!name.isEmpty()) {
        throw new MisuseException(member, "visibleTo needs condition = Condition.CUSTOM");
      }
      return null;
    }
    if (name.isEmpty()) {
      throw new MisuseException(
          member,
          "Condition.CUSTOM needs visibleTo, naming a method boolean name(PlayerController"
              + " player)");
    }
    List<ExecutableElement> fitting =
        hooks.named(name).stream().filter(this::judgesPlayer).toList();
    if (fitting.size() != 1) {
      throw new MisuseException(
          member, "visibleTo needs exactly one method boolean %s(PlayerController player)", name);
    }
    ExecutableElement hook = fitting.get(0);
    hooks.requireCallable(hook, member);
    mirrors.requireVisible(hook.getParameters().get(0).asType(), Mirrors.ownerOf(member), member);
    return hook;
  }

  private boolean judgesPlayer(ExecutableElement hook) {
    return hook.getReturnType().getKind() == TypeKind.BOOLEAN
        && hook.getParameters().size() == 1
        && mirrors
            .asSupertype(hook.getParameters().get(0).asType(), Api.PLAYER_CONTROLLER)
            .isPresent();
  }
}
