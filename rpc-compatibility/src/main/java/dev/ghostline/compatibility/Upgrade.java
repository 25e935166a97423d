package dev.ghostline.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The step from the release to today's jars, which every check examines.
 *
 * @param work where this run keeps its logs and other files
 */
record Upgrade(Build release, Build today, Path work) {
  /**
   * A released module's class path after its user has upgraded Ghostline and recompiled nothing.
   * Each library is today's, with today's dependencies. Of the release there is only the module's
   * own code, if it is not a library.
   */
  List<Path> classPath(Pom module) {
    Path own = release.jar(module.artifact());
    return module.published()
        ? upgraded(release.jarAndDependencies(module.artifact()))
        : Stream.concat(Stream.of(own), dependencies(module).stream()).toList();
  }

  /** The same without the module's own code. */
  List<Path> dependencies(Pom module) {
    return upgraded(release.dependencies(module.artifact()));
  }

  /** A new, empty directory. */
  Path scratch(String name) throws IOException {
    return Files.createTempDirectory(Files.createDirectories(work), name + "-");
  }

  private List<Path> upgraded(List<Path> released) {
    List<Path> libraries = new ArrayList<>();
    List<Path> others = new ArrayList<>();
    for (Path entry : released) {
      release
          .libraryOf(entry)
          .ifPresentOrElse(
              library -> libraries.addAll(today.jarAndDependencies(library)),
              () -> others.add(entry));
    }
    return Stream.concat(libraries.stream(), others.stream()).distinct().toList();
  }
}
