package dev.ghostline.compatibility;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.Modifier;
import javassist.NotFoundException;

/** Reads classes without loading them, and says which are public API. */
final class ClassFiles {
  private static final Pattern INTERNAL =
      Pattern.compile(
          "dev[./]ghostline[./]((\\w+[./])*internal|processor[./](model|read|write))[./]");

  private ClassFiles() {}

  static ClassPool pool(List<Path> classPath) throws NotFoundException {
    ClassPool pool = new ClassPool();
    for (Path entry : classPath) {
      pool.appendClassPath(entry.toString());
    }
    pool.appendSystemPath();
    return pool;
  }

  /** The binary names of the classes in a jar or a directory, in order. */
  static List<String> namesIn(Path place) throws IOException {
    if (Files.isRegularFile(place)) {
      try (FileSystem jar = FileSystems.newFileSystem(place)) {
        return namesIn(jar.getPath("/"));
      }
    }
    try (Stream<Path> files = Files.walk(place)) {
      return files
          .map(file -> place.relativize(file).toString())
          .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
          .map(file -> file.substring(0, file.lastIndexOf('.')).replace('/', '.'))
          .sorted()
          .toList();
    }
  }

  /** Whether a class's name, or a descriptor, mentions an internal package. */
  static boolean mentionsInternal(String text) {
    return INTERNAL.matcher(text).find();
  }

  static boolean isApi(CtClass type) throws NotFoundException {
    CtClass outer = type.getDeclaringClass();
    return isVisible(type.getModifiers())
        && !mentionsInternal(type.getName())
        && (outer == null || isApi(outer));
  }

  static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  /** The class, then its superclasses from the nearest on, then their interfaces. */
  static Set<CtClass> hierarchy(CtClass type) throws NotFoundException {
    Set<CtClass> all = new LinkedHashSet<>(List.of(type));
    if (type.getSuperclass() != null) {
      all.addAll(hierarchy(type.getSuperclass()));
    }
    for (CtClass implemented : type.getInterfaces()) {
      all.addAll(hierarchy(implemented));
    }
    return all;
  }
}
