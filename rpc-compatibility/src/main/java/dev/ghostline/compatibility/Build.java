package dev.ghostline.compatibility;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A source tree that the script has built: the release's, or today's.
 *
 * @param standIns jars to use in place of the built ones, by artifact
 */
record Build(Path root, List<Pom> modules, Map<String, Path> standIns) {
  static Build at(Path root) {
    Pom parent = Pom.read(root);
    Stream<Pom> children = parent.modules().stream().map(name -> Pom.read(root.resolve(name)));
    return new Build(root, Stream.concat(Stream.of(parent), children).toList(), Map.of());
  }

  Build with(String artifact, Path standIn) {
    Map<String, Path> all = new HashMap<>(standIns);
    all.put(artifact, standIn);
    return new Build(root, modules, all);
  }

  Pom module(String artifact) {
    return modules.stream()
        .filter(module -> module.artifact().equals(artifact))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(root + " has no module " + artifact));
  }

  /** The published modules that have a jar. */
  List<Pom> libraries() {
    return modules.stream().filter(module -> module.published() && module.hasJar()).toList();
  }

  List<Pom> examples() {
    return modules.stream()
        .filter(module -> module.directory().startsWith(root.resolve("examples")))
        .toList();
  }

  Path jar(String artifact) {
    Pom module = module(artifact);
    return existing(standIns.getOrDefault(artifact, module.built(module.jarName())));
  }

  /** The library whose jar an entry of a class path is. */
  Optional<String> libraryOf(Path entry) {
    return libraries().stream()
        .filter(library -> entry.endsWith(library.jarName()))
        .map(Pom::artifact)
        .findFirst();
  }

  /** What a module depends on: for its tests in the release, and at run time today. */
  List<Path> dependencies(String artifact) {
    try {
      String entries =
          Files.readString(existing(module(artifact).built("compatibility.classpath")));
      return Stream.of(entries.split(File.pathSeparator, -1))
          .filter(entry -> entry.endsWith(".jar"))
          .map(Path::of)
          .map(entry -> libraryOf(entry).map(this::jar).orElse(entry))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Path> jarAndDependencies(String artifact) {
    return Stream.concat(Stream.of(jar(artifact)), dependencies(artifact).stream()).toList();
  }

  /** Every library, and all that they depend on. */
  List<Path> classPath() {
    return libraries().stream()
        .flatMap(library -> jarAndDependencies(library.artifact()).stream())
        .distinct()
        .toList();
  }

  static Path existing(Path built) {
    if (!Files.exists(built)) {
      throw new IllegalStateException(built + " was not built");
    }
    return built;
  }
}
