package dev.ghostline.compatibility;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.AccessFlag;
import javassist.bytecode.Descriptor;

/**
 * Finds new methods, declared or inherited, on the classes that a game can extend. japicmp calls
 * them compatible. But a game's subclass may have a method of that signature already, which would
 * stop compiling, or silently override the new one.
 */
final class Subclasses {
  private Subclasses() {}

  static Findings check(Upgrade upgrade) throws IOException, NotFoundException {
    ClassPool release = ClassFiles.pool(upgrade.release().classPath());
    ClassPool today = ClassFiles.pool(upgrade.today().classPath());
    List<String> breaks = new ArrayList<>();
    int examined = 0;
    for (Pom library : upgrade.release().libraries()) {
      for (String name : ClassFiles.namesIn(upgrade.release().jar(library.artifact()))) {
        if (isExtendable(release.get(name))) {
          examined++;
          Set<String> added = methods(today.get(name));
          added.removeAll(methods(release.get(name)));
          added.forEach(
              method ->
                  breaks.add(name + "." + method + " is new, and can clash with a game's own"));
        }
      }
    }
    return new Findings(examined + " classes that a game can extend", breaks);
  }

  private static boolean isExtendable(CtClass type) throws NotFoundException {
    return ClassFiles.isApi(type)
        && !Modifier.isFinal(type.getModifiers())
        && Stream.of(type.getDeclaredConstructors())
            .anyMatch(constructor -> ClassFiles.isVisible(constructor.getModifiers()));
  }

  /** A method with an internal parameter is left out, since no game has one like it. */
  private static Set<String> methods(CtClass type) throws NotFoundException {
    Set<String> methods = new TreeSet<>();
    for (CtClass ancestor : ClassFiles.hierarchy(type)) {
      for (CtMethod method : ancestor.getDeclaredMethods()) {
        if (ClassFiles.isVisible(method.getModifiers())
            && (method.getModifiers() & AccessFlag.SYNTHETIC) == 0
            && !ClassFiles.mentionsInternal(Descriptor.getParamDescriptor(method.getSignature()))) {
          methods.add(method.getName() + Descriptor.toString(method.getSignature()));
        }
      }
    }
    return methods;
  }
}
