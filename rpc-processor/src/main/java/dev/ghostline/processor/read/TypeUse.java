package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.Nullness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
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

  /**
   * What holds throughout the type of one declaration.
   *
   * @param record the record whose component it is, if any
   * @param bindings what that record's type variables stand for, by their names
   * @param nullnessAt takes a path as in {@link NullMarks}
   */
  private record Scope(
      @Nullable ClassName record,
      Map<String, TypeUse> bindings,
      Function<List<Integer>, Nullness> nullnessAt) {
    @Nullable TypeUse boundTo(TypeMirror type) {
      return type instanceof TypeVariable variable
          ? bindings.get(Mirrors.nameOf(variable.asElement()))
          : null;
    }
  }

  /** A type argument in the declaration of a class. */
  static TypeUse of(TypeMirror type) {
    return outsideRecords(type, NullMarks.of(type));
  }

  /** The type of a property, or of a call's parameter or result. */
  static TypeUse of(Mirrors mirrors, Element declaration) {
    Element member =
        declaration.getKind() == ElementKind.PARAMETER
            ? requireNonNull(declaration.getEnclosingElement())
            : declaration;
    TypeMirror type = Mirrors.resolved(Mirrors.typeOf(declaration));
    return outsideRecords(type, NullMarks.of(mirrors, Mirrors.ownerOf(member), declaration));
  }

  private static TypeUse outsideRecords(TypeMirror type, NullMarks marks) {
    Scope scope =
        new Scope(null, Map.of(), path -> marks.hasAny(path) ? Nullness.CERTAIN : Nullness.NEVER);
    return within(scope, type, List.of());
  }

  /**
   * The type of a component of this record. An annotation with run-time retention counts on the
   * component, any other on its accessor. They differ only if the accessor is written out, but the
   * schema hash of such a record depends on this rule.
   */
  TypeUse component(Mirrors mirrors, RecordComponentElement component) {
    TypeElement record = requireNonNull(element);
    ExecutableElement accessor = Mirrors.accessorOf(record, component);
    TypeMirror type = Mirrors.resolved(accessor.getReturnType());
    NullMarks onComponent = NullMarks.of(mirrors, record, component);
    NullMarks onAccessor = NullMarks.of(mirrors, record, accessor);
    ClassName owner = ClassName.get(record);
    Function<List<Integer>, Nullness> nullnessAt =
        path -> {
          Nullness.Place place =
              new Nullness.Place(
                  owner, Mirrors.nameOf(component), path, onComponent.hasRuntimeRetained(path));
          return new Nullness(onAccessor.hasOther(path), Set.of(place));
        };
    return within(new Scope(owner, bindings(), nullnessAt), type, List.of());
  }

  private static TypeUse within(Scope scope, TypeMirror type, List<Integer> path) {
    TypeKind kind = Mirrors.resolved(type).getKind();
    Nullness nullness = scope.nullnessAt().apply(path);
    TypeUse bound = scope.boundTo(type);
    if (bound != null) {
      return bound.or(nullness);
    }
    if (kind == TypeKind.ARRAY) {
      TypeUse element =
          within(scope, ((ArrayType) type).getComponentType(), NullMarks.into(path, 0));
      return new TypeUse(kind, ArrayTypeName.of(element.name), null, List.of(element), nullness);
    }
    if (kind != TypeKind.DECLARED) {
      return new TypeUse(kind, TypeName.get(type), null, List.of(), nullness);
    }
    TypeElement element = Mirrors.elementOf(type);
    List<TypeUse> arguments = new ArrayList<>();
    for (TypeMirror argument : ((DeclaredType) type).getTypeArguments()) {
      // Tree<T> within Tree<T> is the same type again, not one for each path that leads to it.
      TypeUse passedOn =
          ClassName.get(element).equals(scope.record()) ? scope.boundTo(argument) : null;
      arguments.add(
          passedOn != null
              ? passedOn
              : within(scope, argument, NullMarks.into(path, arguments.size())));
    }
    return declared(element, arguments).or(nullness);
  }

  static TypeUse declared(TypeElement element, List<TypeUse> arguments) {
    ClassName raw = ClassName.get(element);
    TypeName[] names = arguments.stream().map(TypeUse::name).toArray(TypeName[]::new);
    TypeName name = names.length == 0 ? raw : ParameterizedTypeName.get(raw, names);
    return new TypeUse(TypeKind.DECLARED, name, element, List.copyOf(arguments), Nullness.NEVER);
  }

  TypeUse or(Nullness more) {
    return with(nullness.or(more));
  }

  TypeUse with(Nullness other) {
    return new TypeUse(kind, name, element, arguments, other);
  }

  /** By name, because to Eclipse's compiler {@code @Nullable T} is another element than T. */
  private Map<String, TypeUse> bindings() {
    Map<String, TypeUse> bindings = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      bindings.put(
          Mirrors.nameOf(requireNonNull(element).getTypeParameters().get(i)), arguments.get(i));
    }
    return bindings;
  }

  /** How deeply its type arguments nest. */
  int depth() {
    return 1 + arguments.stream().mapToInt(TypeUse::depth).max().orElse(0);
  }
}
