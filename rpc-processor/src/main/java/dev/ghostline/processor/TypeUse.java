package dev.ghostline.processor;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/**
 * A type where it is used, with the variables of generic records replaced. The compiler's own
 * substitution would lose track of what is nullable.
 *
 * @param element the class, if it is one
 * @param arguments the type arguments, or the elements of an array
 */
record TypeUse(
    TypeKind kind,
    TypeName name,
    @Nullable TypeElement element,
    List<TypeUse> arguments,
    Nullness nullness) {

  /** A type in the signature of a call or a property. */
  static TypeUse of(TypeMirror type) {
    return of(type, Map.of(), null);
  }

  /** A type in which variables stand for other types, and which may lie within a record. */
  static TypeUse of(
      TypeMirror type, Map<Element, TypeUse> bindings, Nullness.@Nullable Place place) {
    TypeKind kind = Mirrors.resolved(type).getKind();
    Nullness nullness = place == null ? Nullness.of(type) : Nullness.at(place, type);
    TypeUse bound = boundTo(type, bindings);
    if (bound != null) {
      return bound.or(nullness);
    }
    if (kind == TypeKind.ARRAY) {
      TypeUse element = of(((ArrayType) type).getComponentType(), bindings, into(place, 0));
      return new TypeUse(kind, ArrayTypeName.of(element.name), null, List.of(element), nullness);
    }
    if (kind != TypeKind.DECLARED) {
      return new TypeUse(kind, TypeName.get(type), null, List.of(), nullness);
    }
    TypeElement element = Mirrors.elementOf(type);
    List<TypeUse> arguments = new ArrayList<>();
    for (TypeMirror argument : ((DeclaredType) type).getTypeArguments()) {
      // Tree<T> within Tree<T> is the same type again, not one for each path that leads to it.
      TypeUse passedOn = isOwner(element, place) ? boundTo(argument, bindings) : null;
      arguments.add(
          passedOn != null ? passedOn : of(argument, bindings, into(place, arguments.size())));
    }
    return declared(element, arguments).or(nullness);
  }

  static TypeUse declared(TypeElement element, List<TypeUse> arguments) {
    ClassName raw = ClassName.get(element);
    TypeName[] names = arguments.stream().map(TypeUse::name).toArray(TypeName[]::new);
    TypeName name = names.length == 0 ? raw : ParameterizedTypeName.get(raw, names);
    return new TypeUse(TypeKind.DECLARED, name, element, List.copyOf(arguments), Nullness.NEVER);
  }

  private static @Nullable TypeUse boundTo(TypeMirror type, Map<Element, TypeUse> bindings) {
    return type instanceof TypeVariable variable ? bindings.get(variable.asElement()) : null;
  }

  private static boolean isOwner(TypeElement element, Nullness.@Nullable Place place) {
    return place != null && place.owner().equals(ClassName.get(element));
  }

  private static Nullness.@Nullable Place into(Nullness.@Nullable Place place, int step) {
    return place == null ? null : place.into(step);
  }

  TypeUse or(Nullness more) {
    return with(nullness.or(more));
  }

  TypeUse with(Nullness other) {
    return new TypeUse(kind, name, element, arguments, other);
  }

  /** What the variables of this type's class stand for. */
  Map<Element, TypeUse> bindings() {
    Map<Element, TypeUse> bindings = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      bindings.put(requireNonNull(element).getTypeParameters().get(i), arguments.get(i));
    }
    return bindings;
  }

  /** How deeply its type arguments nest. */
  int depth() {
    return 1 + arguments.stream().mapToInt(TypeUse::depth).max().orElse(0);
  }
}
