package dev.ghostline.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.UnresolvedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The marshalers that are in force at some place, by the type that each sends. */
record MarshalerScope(Map<TypeName, TypeElement> byType) {
  static final MarshalerScope EMPTY = new MarshalerScope(Map.of());

  /** Those of a class, then of the classes around it, then of its supertypes. */
  static MarshalerScope ofClass(Mirrors mirrors, TypeElement type, Element blamed) {
    MarshalerScope scope = EMPTY;
    for (TypeElement supertype : Mirrors.supertypesOf(type)) {
      for (Element at = supertype; at instanceof TypeElement; at = at.getEnclosingElement()) {
        scope = scope.orElse(namedOn(mirrors, at, blamed));
      }
    }
    return scope;
  }

  /** Those that one element's own {@code @UseMarshalers} names. */
  static MarshalerScope namedOn(Mirrors mirrors, Element annotated, Element blamed) {
    Map<TypeName, TypeElement> byType = new HashMap<>();
    for (TypeMirror named : classesNamedOn(annotated)) {
      TypeName sent = typeSentBy(mirrors, named, blamed);
      TypeElement rival = byType.put(sent, Mirrors.elementOf(named));
      if (rival != null) {
        throw new MisuseException(
            blamed,
            "@UseMarshalers names both %s and %s for %s: keep one",
            rival.asType(),
            named,
            sent);
      }
    }
    return new MarshalerScope(byType);
  }

  /** This scope, and a farther one for the types that it leaves open. */
  MarshalerScope orElse(MarshalerScope farther) {
    Map<TypeName, TypeElement> all = new HashMap<>(farther.byType);
    all.putAll(byType);
    return new MarshalerScope(all);
  }

  private static List<TypeMirror> classesNamedOn(Element annotated) {
    List<TypeMirror> classes = new ArrayList<>();
    for (AnnotationMirror annotation : annotated.getAnnotationMirrors()) {
      if (Mirrors.is(annotation.getAnnotationType(), ClassName.get(UseMarshalers.class))) {
        annotation.getElementValues().values().forEach(value -> collect(value, classes));
      }
    }
    return classes;
  }

  private static void collect(AnnotationValue value, List<TypeMirror> classes) {
    if (value.getValue() instanceof List<?> values) {
      values.forEach(each -> collect((AnnotationValue) each, classes));
    } else if (value.getValue() instanceof TypeMirror type) {
      classes.add(Mirrors.resolved(type));
    } else {
      throw new UnresolvedException("a class in @UseMarshalers");
    }
  }

  private static TypeName typeSentBy(Mirrors mirrors, TypeMirror named, Element blamed) {
    if (named.getKind() == TypeKind.DECLARED
        && !Mirrors.elementOf(named).getTypeParameters().isEmpty()) {
      throw new MisuseException(
          blamed, "The marshaler %s is generic: name a subclass that fixes its type", named);
    }
    DeclaredType marshaler = mirrors.asSupertype(named, Api.MARSHALER).orElse(null);
    if (marshaler == null || marshaler.getTypeArguments().isEmpty()) {
      throw new MisuseException(
          blamed, "%s is named in @UseMarshalers, so it must implement Marshaler<T>", named);
    }
    TypeElement element = Mirrors.elementOf(named);
    if (Mirrors.is(element, Modifier.ABSTRACT)
        || Mirrors.isInner(element)
        || Mirrors.constructorWithoutArguments(element)
            .filter(constructor -> mirrors.checkedExceptionOf(constructor).isEmpty())
            .isEmpty()) {
      throw new MisuseException(
          blamed,
          "The marshaler %s must be a concrete, top-level or static class with a constructor that"
              + " takes no arguments and throws no checked exception",
          named);
    }
    return TypeUse.of(marshaler.getTypeArguments().get(0)).name();
  }
}
