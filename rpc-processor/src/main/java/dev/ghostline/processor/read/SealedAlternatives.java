package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.WireNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** Finds the records and enums that a value of a sealed interface can be. */
final class SealedAlternatives {
  private SealedAlternatives() {}

  static boolean isSealedInterface(TypeElement type) {
    return type.getKind() == ElementKind.INTERFACE && !type.getPermittedSubclasses().isEmpty();
  }

  /** In the order of their names, so that reordering the source is harmless. */
  static List<TypeUse> of(TypeUse sealed, Element blamed) {
    Map<TypeElement, TypeUse> found = new HashMap<>();
    collect(sealed, found, blamed);
    return found.keySet().stream()
        .sorted(
            Comparator.<TypeElement, String>comparing(WireNames::of)
                .thenComparing(type -> type.getQualifiedName().toString()))
        .map(found::get)
        .toList();
  }

  private static void collect(TypeUse sealed, Map<TypeElement, TypeUse> found, Element blamed) {
    for (TypeMirror permitted : requireNonNull(sealed.element()).getPermittedSubclasses()) {
      TypeElement subtype = Mirrors.elementOf(Mirrors.resolved(permitted));
      TypeUse alternative = narrow(sealed, subtype, blamed);
      if (alternative == null) {
        continue;
      }
      if (isSealedInterface(subtype)) {
        collect(alternative, found, blamed);
      } else if (subtype.getKind() == ElementKind.RECORD || subtype.getKind() == ElementKind.ENUM) {
        found.put(subtype, alternative);
      } else {
        throw new MisuseException(
            blamed,
            "%s cannot be sent, because it permits %s: make that a record, an enum or a sealed"
                + " interface",
            sealed.name(),
            subtype);
      }
    }
  }

  /** The subtype with the arguments that make it a {@code sealed}, or null if none do. */
  private static @Nullable TypeUse narrow(TypeUse sealed, TypeElement subtype, Element blamed) {
    Map<String, TypeUse> bindings = new HashMap<>();
    for (TypeMirror implemented : subtype.getInterfaces()) {
      if (Mirrors.elementOf(Mirrors.resolved(implemented)).equals(sealed.element())
          && !unifyArguments((DeclaredType) implemented, sealed, bindings)) {
        return null;
      }
    }
    List<TypeUse> arguments = new ArrayList<>();
    for (TypeParameterElement variable : subtype.getTypeParameters()) {
      TypeUse argument = bindings.get(Mirrors.nameOf(variable));
      if (argument == null) {
        throw new MisuseException(
            blamed,
            "%s cannot be sent, because it leaves the type variable %s of %s open",
            sealed.name(),
            variable,
            subtype);
      }
      arguments.add(argument);
    }
    return TypeUse.declared(subtype, arguments);
  }

  private static boolean unifyArguments(
      DeclaredType pattern, TypeUse actual, Map<String, TypeUse> bindings) {
    List<? extends TypeMirror> patterns = pattern.getTypeArguments();
    return IntStream.range(0, Math.min(patterns.size(), actual.arguments().size()))
        .allMatch(i -> unify(patterns.get(i), actual.arguments().get(i), bindings));
  }

  private static boolean unify(TypeMirror pattern, TypeUse actual, Map<String, TypeUse> bindings) {
    if (pattern instanceof TypeVariable variable) {
      TypeUse earlier = bindings.putIfAbsent(Mirrors.nameOf(variable.asElement()), actual);
      return earlier == null || earlier.name().equals(actual.name());
    }
    if (actual.kind() == TypeKind.WILDCARD) {
      return true;
    }
    if (pattern instanceof ArrayType array) {
      return actual.kind() == TypeKind.ARRAY
          && unify(array.getComponentType(), actual.arguments().get(0), bindings);
    }
    return pattern instanceof DeclaredType declared
        ? declared.asElement().equals(actual.element())
            && unifyArguments(declared, actual, bindings)
        : TypeName.get(pattern).equals(actual.name());
  }
}
