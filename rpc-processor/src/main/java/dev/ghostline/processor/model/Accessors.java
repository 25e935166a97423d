package dev.ghostline.processor.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/** The getter and setter of a pushed property, which are abstract, or of a saved value. */
public record Accessors(ExecutableElement getter, ExecutableElement setter) {
  /** The name of the property that a field or a getter declares. */
  public static String propertyName(Element member) {
    String name = Mirrors.nameOf(member);
    String stem = stemOf(name);
    if (member.getKind() != ElementKind.METHOD || stem.equals(name)) {
      return name;
    }
    boolean acronym = stem.length() > 1 && Character.isUpperCase(stem.charAt(1));
    return acronym ? stem : Character.toLowerCase(stem.charAt(0)) + stem.substring(1);
  }

  public static String setterName(ExecutableElement getter) {
    String stem = stemOf(Mirrors.nameOf(getter));
    return "set" + Character.toUpperCase(stem.charAt(0)) + stem.substring(1);
  }

  /**
   * Pairs a getter with the {@code setX(T)} or {@code x(T)} of its class that is as abstract as it
   * is.
   */
  public static Optional<Accessors> of(Mirrors mirrors, ExecutableElement getter) {
    Mirrors.requireResolved(getter);
    List<String> names = List.of(setterName(getter), propertyName(getter));
    return Mirrors.methodsOf(Mirrors.ownerOf(getter)).stream()
        .filter(method -> names.contains(Mirrors.nameOf(method)))
        .filter(method -> isSetter(mirrors, method, getter))
        .min(Comparator.comparing(method -> names.indexOf(Mirrors.nameOf(method))))
        .map(setter -> new Accessors(getter, setter));
  }

  private static boolean isSetter(
      Mirrors mirrors, ExecutableElement method, ExecutableElement getter) {
    Mirrors.requireResolved(method);
    return Mirrors.is(method, Modifier.ABSTRACT) == Mirrors.is(getter, Modifier.ABSTRACT)
        && !RpcOptions.isRpc(method)
        && method.getTypeParameters().isEmpty()
        && method.getReturnType().getKind() == TypeKind.VOID
        && method.getParameters().size() == 1
        && mirrors
            .types()
            .isSameType(method.getParameters().get(0).asType(), getter.getReturnType());
  }

  private static String stemOf(String getter) {
    return getter.replaceFirst("^(get|is)(?=\\p{Lu})", "");
  }
}
