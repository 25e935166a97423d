package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.Nullness;
import dev.ghostline.processor.model.WireNames;
import dev.ghostline.processor.model.WireType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * Decides how the types in one class's calls and properties are sent. Errors go on that class's own
 * member, since a record that is at fault may lie in a jar.
 */
final class WireTypeResolver {
  /** Type arguments nest deeper than this only in a record that expands without end. */
  private static final int DEEPEST_TYPE = 16;

  private static final Map<TypeName, TypeKind> BOXES =
      Map.of(
          TypeName.BOOLEAN.box(), TypeKind.BOOLEAN,
          TypeName.BYTE.box(), TypeKind.BYTE,
          TypeName.SHORT.box(), TypeKind.SHORT,
          TypeName.CHAR.box(), TypeKind.CHAR,
          TypeName.INT.box(), TypeKind.INT,
          TypeName.LONG.box(), TypeKind.LONG,
          TypeName.FLOAT.box(), TypeKind.FLOAT,
          TypeName.DOUBLE.box(), TypeKind.DOUBLE);

  private record StructKey(TypeUse type, Encoding encoding) {}

  private final Mirrors mirrors;
  private final TypeElement netClass;
  private final Map<StructKey, WireType.Struct> structs = new HashMap<>();

  /** Checks that need whole records, and so wait until the outermost one is filled in. */
  private final List<Runnable> pendingChecks = new ArrayList<>();

  WireTypeResolver(Mirrors mirrors, TypeElement netClass) {
    this.mirrors = mirrors;
    this.netClass = netClass;
  }

  /** How a parameter, a result or a property is sent. */
  WireType resolve(TypeUse type, Encoding encoding, Element blamed) {
    try {
      WireType resolved = value(type, encoding, blamed);
      pendingChecks.forEach(Runnable::run);
      encoding.checkApplied(resolved, blamed);
      return resolved;
    } catch (MisuseException e) {
      structs.clear(); // Some are half filled, and their other users deserve the error too.
      throw e;
    } finally {
      pendingChecks.clear();
    }
  }

  private WireType value(TypeUse type, Encoding encoding, Element blamed) {
    return type.nullness().applyTo(present(type.with(Nullness.NEVER), encoding, blamed));
  }

  private WireType present(TypeUse type, Encoding encoding, Element blamed) {
    if (type.kind().isPrimitive()) {
      return scalar(type, type.kind(), encoding, blamed);
    }
    TypeElement marshaler = marshalerOf(type, encoding, blamed);
    if (marshaler != null) {
      return marshaled(type, marshaler, encoding, blamed);
    }
    return switch (type.kind()) {
      case ARRAY -> array(type, encoding, blamed);
      case DECLARED -> declared(type, requireNonNull(type.element()), encoding, blamed);
      case TYPEVAR ->
          throw new MisuseException(
              blamed,
              "The type variable %s cannot be sent: declare this member in the subclass that fixes"
                  + " its type",
              type.name());
      default ->
          throw new MisuseException(
              blamed, "%s cannot be sent: name the exact type, without a wildcard", type.name());
    };
  }

  private static WireType scalar(TypeUse type, TypeKind kind, Encoding encoding, Element blamed) {
    return new WireType.Scalar(type.name(), kind, encoding.quantizationOf(kind, blamed));
  }

  private @Nullable TypeElement marshalerOf(TypeUse type, Encoding encoding, Element blamed) {
    MarshalerScope scope = encoding.marshalers();
    if (type.element() != null) {
      scope = scope.orElse(MarshalerScope.namedOn(mirrors, type.element(), blamed));
    }
    TypeElement named = scope.byType().get(type.name());
    return named != null || type.element() == null
        ? named
        : JomlTypes.marshalerOf(mirrors, type.element(), blamed);
  }

  private WireType marshaled(
      TypeUse type, TypeElement marshaler, Encoding encoding, Element blamed) {
    requireVisible(type, blamed);
    mirrors.requireVisible(marshaler.asType(), netClass, blamed);
    if (!mirrors.isVisible(
        Mirrors.constructorWithoutArguments(marshaler).orElseThrow(), netClass)) {
      throw new MisuseException(
          blamed,
          "The constructor of the marshaler %s is not accessible: make it public",
          marshaler);
    }
    return new WireType.Marshaled(
        type.name(),
        ClassName.get(marshaler),
        Mirrors.inherits(marshaler, Api.IN_PLACE_MARSHALER),
        encoding.quantizationOf(TypeKind.DOUBLE, blamed));
  }

  private WireType array(TypeUse type, Encoding encoding, Element blamed) {
    TypeKind element = type.arguments().get(0).kind();
    return element.isPrimitive()
        ? new WireType.PrimitiveArray(
            type.name(), encoding.quantizationOf(element, blamed), encoding.maxLength())
        : container(type, "array", encoding, blamed);
  }

  private WireType declared(TypeUse type, TypeElement element, Encoding encoding, Element blamed) {
    TypeKind boxed = BOXES.get(type.name());
    if (boxed != null) {
      return scalar(type, boxed, encoding, blamed);
    }
    requireVisible(type, blamed);
    if (Mirrors.isActorOrComponent(element)) {
      return reference(type, element, blamed);
    }
    if (type.arguments().size() != element.getTypeParameters().size()) {
      throw new MisuseException(blamed, "The raw type %s needs its type arguments", element);
    }
    if (element.getKind() == ElementKind.ENUM) {
      return new WireType.Enumeration(type.name(), EnumConstants.of(element, blamed));
    }
    if (element.getKind() == ElementKind.RECORD) {
      return struct(type, element, encoding, blamed);
    }
    if (SealedAlternatives.isSealedInterface(element)) {
      return sealed(type, encoding, blamed);
    }
    return switch (element.getQualifiedName().toString()) {
      case "java.lang.String" -> new WireType.Text(type.name(), encoding.maxLength());
      case "java.util.UUID" -> new WireType.Constant(type.name(), "UUID");
      case "java.util.List" -> container(type, "list", encoding, blamed);
      case "java.util.Set" -> container(type, "set", encoding, blamed);
      case "java.util.Map" -> container(type, "map", encoding, blamed);
      default -> throw new MisuseException(blamed, "%s cannot be sent: %s", type.name(), fix(type));
    };
  }

  private static String fix(TypeUse unsupported) {
    TypeElement element = requireNonNull(unsupported.element());
    ClassName name = ClassName.get(element);
    if (Api.NET_COLLECTIONS.contains(name)) {
      return "it can only be the type of a final @Replicated field. Use a "
          + (name.equals(Api.NET_BYTES) ? "byte[]" : "List, Set or Map")
          + " here";
    }
    if (name.equals(Api.RPC_CONTEXT)) {
      return "leave it out here, and add it as the first or last parameter of the hooks";
    }
    if (name.equals(Api.AUDIENCE)) {
      return "it can only be the first parameter of a @NetMulticast";
    }
    String instead =
        Stream.of(List.class, Set.class, Map.class)
            .filter(collection -> Mirrors.inherits(element, ClassName.get(collection)))
            .map(collection -> "declare it as a " + collection.getSimpleName())
            .findFirst()
            .orElse("use a record");
    return Display.fill(
        "%s, or name a Marshaler<%s> in @UseMarshalers", instead, unsupported.name());
  }

  private static WireType reference(TypeUse type, TypeElement element, Element blamed) {
    TypeName anything = WildcardTypeName.subtypeOf(Object.class);
    if (!type.arguments().stream().map(TypeUse::name).allMatch(anything::equals)) {
      throw new MisuseException(
          blamed,
          "The type arguments of %s cannot be checked on arrival: write %s<%s>",
          type.name(),
          element,
          String.join(", ", Collections.nCopies(type.arguments().size(), "?")));
    }
    return new WireType.Reference(type.name(), WireNames.ofClass(element));
  }

  private WireType container(TypeUse type, String factory, Encoding encoding, Element blamed) {
    List<WireType> parts = new ArrayList<>();
    for (TypeUse argument : type.arguments()) {
      boolean isKey = parts.size() < type.arguments().size() - 1;
      parts.add(value(argument, isKey ? encoding.forKeys() : encoding.forElements(), blamed));
    }
    return new WireType.Container(type.name(), factory, parts, encoding.maxLength());
  }

  private WireType sealed(TypeUse type, Encoding encoding, Element blamed) {
    List<WireType> alternatives = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (TypeUse alternative : SealedAlternatives.of(type, blamed)) {
      alternatives.add(present(alternative, encoding.forElements(), blamed));
      names.add(WireNames.of(requireNonNull(alternative.element())));
    }
    return new WireType.Sealed(type.name(), alternatives, names);
  }

  private WireType struct(TypeUse type, TypeElement record, Encoding outside, Element blamed) {
    if (type.depth() > DEEPEST_TYPE) {
      throw new MisuseException(
          blamed, "%s cannot be sent: it contains itself with ever longer type arguments", record);
    }
    Encoding inside = outside.forComponents(marshalersWithin(record, outside, blamed));
    StructKey key = new StructKey(type, inside);
    WireType.Struct known = structs.get(key);
    if (known != null) {
      return known;
    }
    WireType.Struct struct = new WireType.Struct(type.name());
    structs.put(key, struct);
    for (RecordComponentElement component : record.getRecordComponents()) {
      try {
        struct.components().add(component(type, component, inside, blamed));
      } catch (MisuseException e) {
        throw within(component, e);
      }
    }
    WireNames.requireDistinct(
        struct.components().stream().map(WireType.Member::wireName), record, blamed);
    return struct;
  }

  /** A record's own marshalers are nearer than those of the place of use; its outer class's not. */
  private MarshalerScope marshalersWithin(TypeElement record, Encoding outside, Element blamed) {
    MarshalerScope own = MarshalerScope.EMPTY;
    for (TypeElement supertype : Mirrors.supertypesOf(record)) {
      own = own.orElse(MarshalerScope.namedOn(mirrors, supertype, blamed));
    }
    return own.orElse(outside.marshalers()).orElse(MarshalerScope.ofClass(mirrors, record, blamed));
  }

  private WireType.Member component(
      TypeUse record, RecordComponentElement component, Encoding inside, Element blamed) {
    TypeElement owner = requireNonNull(record.element());
    TypeUse type = record.component(mirrors, component);
    Encoding encoding = inside;
    String wireName = Mirrors.nameOf(component);
    Element defaulted = component;
    // From a class file, javac shows a component's annotations only on its field and accessor.
    for (Element member : owner.getEnclosedElements()) {
      if (member.getSimpleName().equals(component.getSimpleName())
          && !(member instanceof ExecutableElement method && !method.getParameters().isEmpty())) {
        encoding = encoding.with(mirrors, member, blamed);
        type = type.or(Nullness.of(member));
        wireName = WireNames.of(member, wireName);
        defaulted = Mirrors.has(member, WireDefault.class) ? member : defaulted;
      }
    }
    WireType resolved = value(type, encoding, blamed);
    checkLater(component, encoding, resolved, blamed);
    return new WireType.Member(
        Mirrors.nameOf(component), wireName, resolved, Defaults.of(defaulted, resolved, blamed));
  }

  private void checkLater(Element component, Encoding encoding, WireType type, Element blamed) {
    pendingChecks.add(
        () -> {
          try {
            encoding.checkApplied(type, blamed);
          } catch (MisuseException e) {
            throw within(component, e);
          }
        });
  }

  private static MisuseException within(Element component, MisuseException e) {
    String message = requireNonNull(e.getMessage());
    return message.startsWith("In ")
        ? e
        : new MisuseException(e.element(), "In %s: %s", Display.member(component), message);
  }

  private void requireVisible(TypeUse type, Element blamed) {
    if (type.element() != null) {
      mirrors.requireVisible(type.element().asType(), netClass, blamed);
    }
    type.arguments().forEach(argument -> requireVisible(argument, blamed));
  }
}
