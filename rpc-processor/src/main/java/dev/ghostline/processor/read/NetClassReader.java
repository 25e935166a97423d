package dev.ghostline.processor.read;

import com.palantir.javapoet.ClassName;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Hierarchy;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import dev.ghostline.processor.model.NetClassModel;
import dev.ghostline.processor.model.PropertyModel;
import dev.ghostline.processor.model.RpcModel;
import dev.ghostline.processor.model.RpcOptions;
import dev.ghostline.processor.model.Stubs;
import dev.ghostline.processor.model.WireNames;
import dev.ghostline.processor.model.WireType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Checks a {@code @NetClass}, and builds its model. */
public final class NetClassReader {
  private final Mirrors mirrors;
  private final Problems problems;
  private final Set<String> beingCompiled;

  /** {@code beingCompiled} names the classes whose stubs may not have been written yet. */
  public NetClassReader(Mirrors mirrors, Problems problems, Set<String> beingCompiled) {
    this.mirrors = mirrors;
    this.problems = problems;
    this.beingCompiled = beingCompiled;
  }

  /** The model is whole only if no problem was added. */
  public NetClassModel read(TypeElement type) {
    checkPlacement(type);
    Mirrors.broughtBy(type).forEach(each -> mirrors.requireVisible(each.asType(), type, type));
    Hierarchy hierarchy = new Hierarchy(mirrors, type);
    hierarchy.ancestors().forEach(ancestor -> checkAncestor(type, ancestor));

    Encoding encoding = Encoding.of(MarshalerScope.ofClass(mirrors, type, type));
    WireTypeResolver resolver = new WireTypeResolver(mirrors, type);
    Hooks hooks = new Hooks(mirrors, hierarchy);
    RpcReader rpcReader = new RpcReader(mirrors, hooks, resolver, encoding);
    PropertyReader propertyReader = new PropertyReader(mirrors, hooks, resolver, encoding);

    Set<Element> clashing = new InheritanceChecker(mirrors, hierarchy, problems).check();
    List<RpcModel> calls = new ArrayList<>();
    List<PropertyModel> properties = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      if (clashing.contains(member)) {
        continue;
      }
      if (RpcOptions.isRpc(member)) {
        problems.attempt(() -> rpcReader.read((ExecutableElement) member)).ifPresent(calls::add);
      } else if (StrayAnnotations.isProperty(member)) {
        problems
            .attempt(() -> propertyReader.read(member, properties.size()))
            .ifPresent(properties::add);
      }
    }
    calls.sort(Comparator.comparing(call -> WireNames.of(call.method())));
    properties.sort(
        Comparator.comparing(PropertyModel::isOnlySaved)
            .thenComparing(property -> WireNames.ofProperty(property.member())));
    SavedClasses.check(mirrors, hierarchy, problems);

    Stubs stubs = Stubs.of(mirrors, hierarchy);
    if (problems.isEmpty()) {
      checkStubs(type, stubs);
    }
    NetClassModel.Parent parent =
        hierarchy.parent().map(above -> parent(hierarchy, above)).orElse(null);
    boolean spawnable = isSpawnable(hierarchy, stubs);
    List<WireType> typeArguments =
        spawnable ? new TypeArgumentReader(mirrors, resolver, encoding).read(hierarchy) : List.of();
    return new NetClassModel(
        type,
        spawnable,
        calls,
        properties,
        typeArguments,
        stubs,
        hierarchy.basesBelowParent(),
        parent);
  }

  private NetClassModel.Parent parent(Hierarchy hierarchy, TypeElement parent) {
    int distance = hierarchy.belowParent().size();
    // The stubs of the first release have no load().
    boolean hasLoad =
        beingCompiled.contains(parent.getQualifiedName().toString())
            || Mirrors.methodsOf(mirrors.require(Api.netTypeOf(parent).canonicalName())).stream()
                .anyMatch(method -> Mirrors.nameOf(method).equals(Api.LOAD));
    // A class in between may come from a module that does not export the parent's package.
    boolean reachable =
        distance == 1
            || Objects.equals(
                mirrors.elements().getModuleOf(parent),
                mirrors.elements().getModuleOf(hierarchy.type()));
    String fingerprint = Stubs.of(mirrors, new Hierarchy(mirrors, parent)).fingerprint();
    return new NetClassModel.Parent(parent, fingerprint, distance, hasLoad && reachable);
  }

  private void checkPlacement(TypeElement type) {
    if (!Mirrors.isActorOrComponent(type)) {
      throw new MisuseException(
          type, "%s is a @NetClass, so it must extend Actor or ActorComponent", type);
    }
    if (Mirrors.isInner(type)) {
      throw new MisuseException(type, "%s is an inner class: make it static", type);
    }
    mirrors.requireVisible(type.asType(), type, type);
    type.getTypeParameters().forEach(variable -> variable.getBounds().forEach(Mirrors::resolved));
  }

  private void checkAncestor(TypeElement type, TypeElement ancestor) {
    if (!Mirrors.has(ancestor, NetClass.class)) {
      if (ancestor.getEnclosedElements().stream().anyMatch(StrayAnnotations::isNetworked)) {
        throw new MisuseException(
            type,
            "The base class %s has calls or properties: annotate it with @NetClass",
            ancestor);
      }
    } else if (!beingCompiled.contains(ancestor.getQualifiedName().toString())
        && mirrors.elements().getTypeElement(Api.netTypeOf(ancestor).canonicalName()) == null) {
      throw new MisuseException(
          type,
          "The base class %s has no generated stubs: compile it with"
              + " dev.ghostline:rpc-processor on the annotation processor path",
          ancestor);
    }
  }

  private void checkStubs(TypeElement type, Stubs stubs) {
    for (ExecutableElement method : stubs.methods()) {
      if (!Mirrors.is(type, Modifier.ABSTRACT)) {
        throw new MisuseException(
            type,
            "%s must be abstract%s, because a generated subclass implements %s",
            type,
            Mirrors.is(type, Modifier.FINAL) ? " and not final" : "",
            Display.member(method));
      }
      if (!mirrors.isVisible(method, type) && !Mirrors.is(method, Modifier.PROTECTED)) {
        problems.add(
            type,
            "%s is package-private, so it cannot be implemented for %s in another package: make it"
                + " protected or public",
            Display.member(method),
            type);
      }
      mirrors.requireVisible(method.getReturnType(), type, type);
      method.getParameters().forEach(each -> mirrors.requireVisible(each.asType(), type, type));
    }
  }

  private boolean isSpawnable(Hierarchy hierarchy, Stubs stubs) {
    TypeElement type = hierarchy.type();
    ExecutableElement constructor =
        Mirrors.constructorWithoutArguments(type)
            .filter(each -> !Mirrors.is(each, Modifier.PRIVATE))
            .orElse(null);
    if (constructor == null) {
      if (!canBeExtended(type)) {
        throw new MisuseException(
            type,
            "%s can be neither spawned nor extended: add a constructor %s() that is not private",
            type,
            type);
      }
      return false;
    }
    boolean sealedBase = Mirrors.is(type, Modifier.ABSTRACT) && Mirrors.is(type, Modifier.SEALED);
    if (sealedBase || !new HashSet<>(stubs.methods()).containsAll(hierarchy.abstractMethods())) {
      return false;
    }
    Optional<TypeMirror> checked = mirrors.checkedExceptionOf(constructor);
    if (checked.isPresent()) {
      throw new MisuseException(
          constructor,
          "The constructor of %s cannot throw the checked %s: catch it, or wrap it in an unchecked"
              + " exception",
          type,
          checked.get());
    }
    return true;
  }

  private static boolean canBeExtended(TypeElement type) {
    boolean byAnyone =
        ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .anyMatch(constructor -> !Mirrors.is(constructor, Modifier.PRIVATE));
    boolean fromWithin =
        ElementFilter.typesIn(type.getEnclosedElements()).stream()
            .anyMatch(nested -> Mirrors.is(nested.getSuperclass(), ClassName.get(type)));
    return !Mirrors.is(type, Modifier.FINAL) && (byAnyone || fromWithin);
  }
}
