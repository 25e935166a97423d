package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.Replicated;
import dev.ghostline.processor.model.Accessors;
import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Hierarchy;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.RpcOptions;
import dev.ghostline.processor.model.WireNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds members that clash with others, and hooks that would never run. */
final class InheritanceChecker {
  private final Mirrors mirrors;
  private final Hierarchy hierarchy;
  private final Problems problems;
  private final Map<String, ExecutableElement> calls = new HashMap<>();
  private final Map<String, Element> properties = new HashMap<>();
  private final Set<Element> clashing = new HashSet<>();
  private final Map<String, Element> onTheWire = new HashMap<>();

  InheritanceChecker(Mirrors mirrors, Hierarchy hierarchy, Problems problems) {
    this.mirrors = mirrors;
    this.hierarchy = hierarchy;
    this.problems = problems;
  }

  /** Returns the members at fault, about which any further error would be noise. */
  Set<Element> check() {
    List<Element> inherited = hierarchy.inheritedMembers();
    List<Element> own =
        hierarchy.belowParent().stream()
            .<Element>flatMap(type -> type.getEnclosedElements().stream())
            .toList();
    inherited.forEach(this::claimName);
    for (Element member : inherited) {
      if (RpcOptions.isRpc(member)) {
        checkNotOverridden((ExecutableElement) member);
      } else if (Mirrors.has(member, Replicated.class)) {
        checkInheritedProperty(member, own);
      }
    }
    own.stream().filter(member -> !clashing.contains(member)).forEach(this::checkName);
    Stream.concat(inherited.stream(), own.stream())
        .filter(member -> StrayAnnotations.isNetworked(member) && !clashing.contains(member))
        .forEach(this::checkWireName);
    ElementFilter.methodsIn(own).forEach(this::checkHook);
    return clashing;
  }

  /** Returns the member that had the name already, if any. */
  private @Nullable Element claimName(Element member) {
    if (RpcOptions.isRpc(member)) {
      return calls.putIfAbsent(Mirrors.nameOf(member), (ExecutableElement) member);
    }
    return Mirrors.has(member, Replicated.class)
        ? properties.putIfAbsent(Accessors.propertyName(member), member)
        : null;
  }

  private void checkName(Element member) {
    Element first = claimName(member);
    if (first == null) {
      return;
    }
    if (RpcOptions.isRpc(member)) {
      report(
          member, "A call cannot be overloaded, and %s exists: rename one", Display.member(first));
    } else {
      report(
          member,
          "%s is already a property named %s: rename one",
          Display.member(first),
          Accessors.propertyName(member));
    }
  }

  private void checkWireName(Element member) {
    String name =
        RpcOptions.isRpc(member)
            ? "call " + WireNames.of(member)
            : "property " + WireNames.ofProperty(member);
    Element first = onTheWire.putIfAbsent(name, member);
    if (first != null) {
      report(
          member,
          "%s is already the %s on the wire: change a @WireName",
          Display.member(first),
          name);
    }
  }

  private void checkNotOverridden(ExecutableElement generated) {
    for (ExecutableElement method : ownLookalikesOf(generated)) {
      report(
          method,
          "%s is generated, so a subclass cannot %s it: %s",
          Display.member(generated),
          Mirrors.is(method, Modifier.ABSTRACT) ? "declare" : "implement",
          RpcOptions.isRpc(generated)
              ? "override " + generated.getSimpleName() + Hooks.IMPLEMENTATION + " instead"
              : "remove this method");
    }
  }

  private void checkInheritedProperty(Element property, List<Element> own) {
    if (property instanceof ExecutableElement getter) {
      checkNotOverridden(getter);
      Accessors.of(mirrors, getter).ifPresent(pair -> checkNotOverridden(pair.setter()));
    } else if (mirrors.isVisible(property, hierarchy.type())
        || Mirrors.is(property, Modifier.PROTECTED)) {
      for (VariableElement field : ElementFilter.fieldsIn(own)) {
        if (field.getSimpleName().equals(property.getSimpleName())) {
          report(field, "%s hides the property %s: rename it", field, Display.member(property));
        }
      }
    }
    Replicated replicated = requireNonNull(property.getAnnotation(Replicated.class));
    for (String name : List.of(replicated.onRep(), replicated.visibleTo())) {
      for (ExecutableElement hook : hierarchy.methodsNamed(name)) {
        if (!isOwn(hook)) {
          ownLookalikesOf(hook).forEach(method -> checkOverrides(method, hook));
        }
      }
    }
  }

  private void checkHook(ExecutableElement method) {
    String name = Mirrors.nameOf(method);
    String callName = Hooks.callOf(name);
    if (callName == null) {
      return;
    }
    ExecutableElement call = calls.get(callName);
    if (call == null) {
      // A plain base class may hold hooks for the calls of other subclasses.
      if (Mirrors.ownerOf(method).equals(hierarchy.type())) {
        report(
            method,
            "%s is the hook of no call: declare an abstract method %s with @Server, @Client or"
                + " @NetMulticast, or rename it",
            method,
            callName);
      }
    } else if (!isOwn(call)) {
      checkOverridingHook(method, call);
    }
  }

  private void checkOverridingHook(ExecutableElement method, ExecutableElement call) {
    List<ExecutableElement> hooks =
        new Hierarchy(mirrors, Mirrors.ownerOf(call)).methodsNamed(Mirrors.nameOf(method));
    Mirrors.requireResolved(method);
    if (hooks.isEmpty()) {
      report(
          method,
          "%s would never run: declare it beside %s first, and override it here",
          method,
          Display.member(call));
    } else if (hierarchy.looksLike(method, hooks.get(0))) {
      checkOverrides(method, hooks.get(0));
    } else {
      report(
          method,
          "%s would never run, because it does not override the hook of %s: declare it as %s",
          method,
          Display.member(call),
          Display.method(hooks.get(0)));
    }
  }

  private void checkOverrides(ExecutableElement method, ExecutableElement hook) {
    // A class in the hook's package may have widened it, and so passed it on to other packages.
    boolean replaced = !hierarchy.methodsNamed(Mirrors.nameOf(hook)).contains(hook);
    boolean overrides =
        hierarchy.ancestors().stream()
            .flatMap(ancestor -> Mirrors.methodsOf(ancestor).stream())
            .anyMatch(inherited -> hierarchy.overrides(method, inherited));
    boolean isDefault = Mirrors.ownerOf(hook).getKind().isInterface();
    if (!isDefault && !(replaced && overrides) && !clashing.contains(method)) {
      report(
          method,
          "%s would never run: it does not override %s, which is package-private in another"
              + " package. Make that one protected",
          method,
          Display.member(hook));
    }
  }

  private List<ExecutableElement> ownLookalikesOf(ExecutableElement inherited) {
    return hierarchy.belowParent().stream()
        .flatMap(type -> Mirrors.methodsOf(type).stream())
        .filter(method -> hierarchy.looksLike(method, inherited))
        .toList();
  }

  private boolean isOwn(Element member) {
    return hierarchy.belowParent().contains(Mirrors.ownerOf(member));
  }

  private void report(Element member, String message, Object... arguments) {
    clashing.add(member);
    TypeElement owner = Mirrors.ownerOf(member);
    if (owner.equals(hierarchy.type())) {
      problems.add(member, message, arguments);
    } else {
      problems.add(hierarchy.type(), "In %s: %s", owner, Display.fill(message, arguments));
    }
  }
}
