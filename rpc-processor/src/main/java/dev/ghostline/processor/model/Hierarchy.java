package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import dev.ghostline.annotation.NetClass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;

/** A class together with what it inherits, whether that comes from source or from a jar. */
public final class Hierarchy {
  private final Mirrors mirrors;
  private final TypeElement type;
  private final List<TypeElement> classes;
  private final Map<String, List<ExecutableElement>> methodsByName = new LinkedHashMap<>();

  public Hierarchy(Mirrors mirrors, TypeElement type) {
    this.mirrors = mirrors;
    this.type = type;
    Set<TypeElement> supertypes = Mirrors.supertypesOf(type);
    classes = supertypes.stream().filter(each -> each.getKind().isClass()).toList();
    for (TypeElement supertype : supertypes) {
      for (ExecutableElement method : Mirrors.methodsOf(supertype)) {
        methodsByName
            .computeIfAbsent(Mirrors.nameOf(method), name -> new ArrayList<>())
            .add(method);
      }
    }
  }

  public TypeElement type() {
    return type;
  }

  /** The classes above this one, nearest first. */
  public List<TypeElement> ancestors() {
    return classes.subList(1, classes.size());
  }

  /** The nearest {@code @NetClass} above. */
  public Optional<TypeElement> parent() {
    return ancestors().stream().filter(each -> Mirrors.has(each, NetClass.class)).findFirst();
  }

  /** This class, and those between it and its parent, which nothing else checks. */
  public List<TypeElement> belowParent() {
    return parent().map(parent -> classes.subList(0, classes.indexOf(parent))).orElse(classes);
  }

  /**
   * The wire names of the classes above this one that come before its parent and a game can name.
   */
  public List<String> basesBelowParent() {
    return belowParent().stream()
        .skip(1)
        .takeWhile(base -> !ClassName.get(base).equals(Api.NETWORKED))
        .map(WireNames::ofClass)
        .toList();
  }

  /** The members of the parent and of all classes above it. */
  public List<Element> inheritedMembers() {
    return classes.stream()
        .skip(belowParent().size())
        .<Element>flatMap(each -> each.getEnclosedElements().stream())
        .toList();
  }

  /** The methods of a name that nothing overrides, including those that this class cannot see. */
  public List<ExecutableElement> methodsNamed(String name) {
    List<ExecutableElement> all = methodsByName.getOrDefault(name, List.of());
    return all.stream()
        .filter(candidate -> all.stream().noneMatch(method -> replaces(method, candidate)))
        .toList();
  }

  /** The methods that a concrete subclass has to implement. */
  public List<ExecutableElement> abstractMethods() {
    return methodsByName.keySet().stream()
        .flatMap(name -> methodsNamed(name).stream())
        .filter(method -> Mirrors.is(method, Modifier.ABSTRACT))
        .toList();
  }

  boolean overridesTick() {
    return methodsByName.getOrDefault("tick", List.of()).stream()
        .filter(method -> method.getParameters().size() == 1)
        .filter(method -> method.getParameters().get(0).asType().getKind() == TypeKind.FLOAT)
        .map(method -> ClassName.get(Mirrors.ownerOf(method)))
        .anyMatch(owner -> !owner.equals(Api.NETWORKED));
  }

  public boolean overrides(ExecutableElement method, ExecutableElement inherited) {
    // This class may not inherit a package-private method that a class above it has overridden.
    return mirrors.elements().overrides(method, inherited, type)
        || mirrors.elements().overrides(method, inherited, Mirrors.ownerOf(method));
  }

  /** Whether one method has the name and parameters that it takes to override another. */
  public boolean looksLike(ExecutableElement method, ExecutableElement inherited) {
    return method.getSimpleName().equals(inherited.getSimpleName())
        && mirrors.types().isSubsignature(typeOf(method), typeOf(inherited));
  }

  /** A method's type, with the type arguments that this class gives to its declarer. */
  public ExecutableType typeOf(ExecutableElement method) {
    return (ExecutableType) mirrors.types().asMemberOf((DeclaredType) type.asType(), method);
  }

  private boolean replaces(ExecutableElement method, ExecutableElement other) {
    // An abstract method of a class also stands for that of an interface which a subclass adds.
    boolean classBeatsInterface =
        Mirrors.ownerOf(method).getKind().isClass()
            && Mirrors.ownerOf(other).getKind().isInterface()
            && (Mirrors.is(method, Modifier.PUBLIC) || Mirrors.is(method, Modifier.ABSTRACT));
    return classBeatsInterface ? looksLike(method, other) : overrides(method, other);
  }
}
