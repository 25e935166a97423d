package dev.ghostline.compatibility;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiConstructor;
import japicmp.model.JApiMethod;
import japicmp.model.JApiParameter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javassist.CtClass;
import javassist.NotFoundException;
import javassist.bytecode.AnnotationDefaultAttribute;

/** Compares each published jar with japicmp, for binary and for source compatibility. */
final class Api {
  private final List<String> breaks = new ArrayList<>();

  private Api() {}

  static Findings check(Upgrade upgrade) throws NotFoundException {
    Api api = new Api();
    List<String> counts = new ArrayList<>();
    for (Pom library : upgrade.release().libraries()) {
      counts.add(library.artifact() + " " + api.compare(upgrade, library.artifact()));
    }
    return new Findings("public types: " + String.join(", ", counts), api.breaks);
  }

  /** Returns how many of the released types it compared. */
  private int compare(Upgrade upgrade, String artifact) throws NotFoundException {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(classPath(upgrade.release(), artifact));
    options.setNewClassPath(classPath(upgrade.today(), artifact));
    int compared = 0;
    for (JApiClass type :
        new JarArchiveComparator(options)
            .compare(archive(upgrade.release(), artifact), archive(upgrade.today(), artifact))) {
      CtClass released = type.getOldClass().orElse(null);
      if (released != null && ClassFiles.isApi(released)) {
        compared++;
        collect(type);
      }
    }
    if (compared == 0) {
      breaks.add("japicmp compared nothing in " + artifact);
    }
    return compared;
  }

  private void collect(JApiClass type) {
    String name = type.getFullyQualifiedName();
    collect(name, type);
    collect(name, type.getSuperclass());
    type.getInterfaces()
        .forEach(other -> collect(name + " as " + other.getFullyQualifiedName(), other));
    type.getFields().forEach(field -> collect(name + "." + field.getName(), field));
    type.getConstructors().stream()
        .filter(constructor -> !wasHidden(constructor))
        .forEach(constructor -> collect(signature(constructor), constructor));
    type.getMethods().stream()
        .filter(method -> !isNewOptionalElement(method))
        .forEach(method -> collect(signature(method), method));
  }

  private void collect(String name, JApiCompatibility element) {
    element.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .forEach(change -> breaks.add(name + ": " + change.getType()));
  }

  /** japicmp compares a class's only constructor even if no game could call it. */
  private static boolean wasHidden(JApiConstructor constructor) {
    return constructor
        .getOldConstructor()
        .map(released -> !ClassFiles.isVisible(released.getModifiers()))
        .orElse(false);
  }

  /** japicmp takes an annotation's new element for an abstract method, even if it has a default. */
  private static boolean isNewOptionalElement(JApiMethod method) {
    return method.getOldMethod().isEmpty()
        && method
            .getNewMethod()
            .map(added -> added.getMethodInfo2().getAttribute(AnnotationDefaultAttribute.tag))
            .isPresent();
  }

  private static String signature(JApiBehavior member) {
    return member.getjApiClass().getFullyQualifiedName()
        + "."
        + (member instanceof JApiMethod ? member.getName() : "<init>")
        + member.getParameters().stream()
            .map(JApiParameter::getType)
            .collect(Collectors.joining(", ", "(", ")"));
  }

  private static JApiCmpArchive archive(Build build, String artifact) {
    return new JApiCmpArchive(build.jar(artifact).toFile(), build.module(artifact).version());
  }

  private static List<String> classPath(Build build, String artifact) {
    return build.jarAndDependencies(artifact).stream().map(Path::toString).toList();
  }
}
