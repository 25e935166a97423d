package dev.ghostline.processor.read;

import dev.ghostline.processor.model.Display;
import dev.ghostline.processor.model.Hierarchy;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the methods of a class that its generated code calls. */
final class Hooks {
  static final String IMPLEMENTATION = "_Implementation";
  static final String VALIDATE = "_Validate";

  private final Mirrors mirrors;
  private final Hierarchy hierarchy;

  Hooks(Mirrors mirrors, Hierarchy hierarchy) {
    this.mirrors = mirrors;
    this.hierarchy = hierarchy;
  }

  /** The name of the call whose hook has this name, or null if it is not that of a hook. */
  static @Nullable String callOf(String hook) {
    for (String suffix : List.of(IMPLEMENTATION, VALIDATE)) {
      if (hook.endsWith(suffix)) {
        return hook.substring(0, hook.length() - suffix.length());
      }
    }
    return null;
  }

  List<ExecutableElement> named(String name) {
    List<ExecutableElement> methods = hierarchy.methodsNamed(name);
    methods.forEach(Mirrors::requireResolved);
    return methods;
  }

  List<? extends TypeMirror> parameterTypes(ExecutableElement hook) {
    return hierarchy.typeOf(hook).getParameterTypes();
  }

  TypeMirror returnType(ExecutableElement hook) {
    return hierarchy.typeOf(hook).getReturnType();
  }

  /** Where an error about a hook goes: on it, unless it is inherited and so may lie in a jar. */
  Element blame(ExecutableElement hook, Element user) {
    return Mirrors.ownerOf(hook).equals(hierarchy.type()) ? hook : user;
  }

  /** Fails unless generated code can call a hook for {@code user}, its call or property. */
  void requireCallable(ExecutableElement hook, Element user) {
    Element blamed = blame(hook, user);
    if (Mirrors.is(hook, Modifier.STATIC)) {
      throw new MisuseException(blamed, "%s must not be static", hook);
    }
    if (Mirrors.is(hook, Modifier.PRIVATE)) {
      throw new MisuseException(
          blamed, "%s must not be private: make it package-private or protected", hook);
    }
    if (!mirrors.isVisible(hook, hierarchy.type())) {
      throw new MisuseException(
          blamed,
          "%s is in another package: make it public, or override it in %s",
          Display.member(hook),
          hierarchy.type());
    }
    Optional<TypeMirror> checked = mirrors.checkedExceptionOf(hook);
    if (checked.isPresent()) {
      throw new MisuseException(
          blamed,
          "%s cannot throw the checked %s: catch it, or wrap it in an unchecked exception",
          hook,
          checked.get());
    }
  }
}
