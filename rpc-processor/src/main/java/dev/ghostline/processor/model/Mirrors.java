package dev.ghostline.processor.model;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import dev.ghostline.annotation.NetClass;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.MirroredTypesException;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The questions about elements and types that the compiler's own utilities leave open. */
public record Mirrors(Elements elements, Types types, ClassFiles classFiles) {
  public static boolean has(Element element, Class<? extends Annotation> annotation) {
    return element.getAnnotation(annotation) != null;
  }

  public static boolean is(Element element, Modifier modifier) {
    return element.getModifiers().contains(modifier);
  }

  /** Whether a type is this class, with any type arguments. */
  public static boolean is(TypeMirror type, ClassName name) {
    return type.getKind() == TypeKind.DECLARED && ClassName.get(elementOf(type)).equals(name);
  }

  public static String nameOf(Element element) {
    return element.getSimpleName().toString();
  }

  public static TypeElement elementOf(TypeMirror declaredType) {
    return (TypeElement) ((DeclaredType) declaredType).asElement();
  }

  public static TypeElement ownerOf(Element member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }

  /** The type of a variable, or what a method returns. */
  public static TypeMirror typeOf(Element declaration) {
    return declaration instanceof ExecutableElement method
        ? method.getReturnType()
        : declaration.asType();
  }

  public static List<ExecutableElement> methodsOf(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements());
  }

  /** Eclipse's compiler 3.42 to 3.44 has no {@code getAccessor()} for an implicit one. */
  public static ExecutableElement accessorOf(TypeElement record, RecordComponentElement component) {
    return methodsOf(record).stream()
        .filter(method -> nameOf(method).equals(nameOf(component)))
        .filter(method -> method.getParameters().isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** Returns the type, or makes the class that uses it wait until all its parts exist. */
  public static TypeMirror resolved(TypeMirror type) {
    switch (type.getKind()) {
      case ERROR -> throw new UnresolvedException(type.toString());
      case ARRAY -> resolved(((ArrayType) type).getComponentType());
      case DECLARED -> ((DeclaredType) type).getTypeArguments().forEach(Mirrors::resolved);
      case WILDCARD ->
          Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
              .filter(Objects::nonNull)
              .forEach(Mirrors::resolved);
      default -> {}
    }
    return type;
  }

  public static void requireResolved(ExecutableElement method) {
    resolved(method.getReturnType());
    method.getParameters().forEach(parameter -> resolved(parameter.asType()));
    method.getThrownTypes().forEach(Mirrors::resolved);
  }

  /** A type and all that it extends or implements: classes first, and of those the nearest. */
  public static Set<TypeElement> supertypesOf(TypeElement type) {
    Set<TypeElement> found = new LinkedHashSet<>(List.of(type));
    if (resolved(type.getSuperclass()).getKind() == TypeKind.DECLARED) {
      found.addAll(supertypesOf(elementOf(type.getSuperclass())));
    }
    type.getInterfaces().forEach(each -> found.addAll(supertypesOf(elementOf(resolved(each)))));
    return found;
  }

  public static boolean inherits(TypeElement type, ClassName supertype) {
    return supertypesOf(type).stream().map(ClassName::get).anyMatch(supertype::equals);
  }

  public static boolean isActorOrComponent(TypeElement type) {
    return inherits(type, Api.ACTOR) || inherits(type, Api.ACTOR_COMPONENT);
  }

  public TypeElement require(String canonicalName) {
    TypeElement type = elements.getTypeElement(canonicalName);
    if (type == null) {
      throw new UnresolvedException(canonicalName);
    }
    return type;
  }

  /** A class as a supertype of {@code type}, with the type arguments that it has there. */
  public Optional<DeclaredType> asSupertype(TypeMirror type, ClassName supertype) {
    if (is(resolved(type), supertype)) {
      return Optional.of((DeclaredType) type);
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return Optional.empty();
    }
    return types.directSupertypes(type).stream()
        .flatMap(above -> asSupertype(above, supertype).stream())
        .findFirst();
  }

  boolean inSamePackage(Element one, Element other) {
    return elements.getPackageOf(one).equals(elements.getPackageOf(other));
  }

  /**
   * Whether code that is generated beside {@code user}, and does not extend it, sees an element.
   */
  public boolean isVisible(Element element, TypeElement user) {
    return is(element, Modifier.PUBLIC)
        || (!is(element, Modifier.PRIVATE) && inSamePackage(element, user));
  }

  /** A class within a type that code which is generated beside {@code user} cannot name. */
  Optional<TypeElement> hiddenPartOf(TypeMirror type, TypeElement user) {
    if (type.getKind() == TypeKind.ARRAY) {
      return hiddenPartOf(((ArrayType) type).getComponentType(), user);
    }
    if (type.getKind() != TypeKind.DECLARED) {
      return Optional.empty();
    }
    for (Element at = elementOf(type); at instanceof TypeElement part; ) {
      if (!isVisible(part, user)) {
        return Optional.of(part);
      }
      at = part.getEnclosingElement();
    }
    return ((DeclaredType) type)
        .getTypeArguments().stream().flatMap(each -> hiddenPartOf(each, user).stream()).findFirst();
  }

  /**
   * Fails, on {@code blamed}, unless code that is generated beside {@code user} can name a type.
   */
  public void requireVisible(TypeMirror type, TypeElement user, Element blamed) {
    Optional<TypeElement> hidden = hiddenPartOf(type, user);
    if (hidden.isPresent()) {
      throw new MisuseException(
          blamed,
          "%s is not accessible to the code generated for %s: make it %s",
          hidden.get(),
          user,
          inSamePackage(hidden.get(), user) ? "package-private" : "public");
    }
  }

  public Optional<TypeMirror> checkedExceptionOf(ExecutableElement method) {
    TypeMirror unchecked = require("java.lang.RuntimeException").asType();
    TypeMirror error = require("java.lang.Error").asType();
    return method.getThrownTypes().stream()
        .map(Mirrors::resolved)
        .filter(thrown -> !types.isSubtype(thrown, unchecked) && !types.isSubtype(thrown, error))
        .findFirst();
  }

  public static Optional<ExecutableElement> constructorWithoutArguments(TypeElement type) {
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> constructor.getParameters().isEmpty())
        .findFirst();
  }

  /** The classes that a {@code @NetClass} lists under {@code brings}. */
  public static List<TypeElement> broughtBy(TypeElement type) {
    List<? extends TypeMirror> listed = List.of();
    try {
      // A compiler has no Class objects, and hands over the types in this exception instead.
      Class<?>[] unused = requireNonNull(type.getAnnotation(NetClass.class)).brings();
    } catch (MirroredTypesException e) {
      listed = e.getTypeMirrors();
    }
    List<TypeElement> classes = new ArrayList<>();
    for (TypeMirror each : listed) {
      if (resolved(each).getKind() != TypeKind.DECLARED || !has(elementOf(each), NetClass.class)) {
        throw new MisuseException(type, "%s brings %s, which is no @NetClass", type, each);
      }
      classes.add(elementOf(each));
    }
    return classes;
  }

  public static boolean isInner(TypeElement type) {
    return type.getNestingKind() != NestingKind.TOP_LEVEL && !is(type, Modifier.STATIC);
  }
}
