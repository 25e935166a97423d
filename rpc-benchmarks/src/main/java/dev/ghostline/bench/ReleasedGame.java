package dev.ghostline.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Compiles the package {@code game} with the released processor, against the released jars. */
final class ReleasedGame {
  private static final Path SOURCES =
      Path.of("rpc-benchmarks/src/main/java/dev/ghostline/bench/game");
  private static final Path CACHE = Path.of(".cache");

  private ReleasedGame() {}

  /** Returns the class path that runs it. */
  static String compile() throws IOException {
    Path release = findRelease();
    // It holds the released library and all that this needs.
    String library = release.resolve("rpc-benchmarks/target/benchmarks.jar").toString();
    String processor =
        String.join(
            File.pathSeparator,
            release.resolve("rpc-processor/target/classes").toString(),
            library,
            Files.readString(release.resolve("rpc-processor/target/compatibility.classpath"))
                .strip());
    Path classes = Files.createTempDirectory(Path.of("rpc-benchmarks/target"), "released-game");
    List<String> arguments =
        new ArrayList<>(
            List.of("-d", classes.toString(), "-cp", library, "-processorpath", processor));
    try (Stream<Path> sources = Files.list(SOURCES)) {
      sources
          .filter(source -> !source.endsWith("PatchedGame.java"))
          .map(Path::toString)
          .forEach(arguments::add);
    }
    // In this process, the processor would find today's classes before the released ones.
    arguments.add(0, Path.of(System.getProperty("java.home"), "bin", "javac").toString());
    try {
      Measures.check(
          new ProcessBuilder(arguments).inheritIO().start().waitFor() == 0,
          "the game does not compile against the release");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("The compiler was interrupted", e);
    }
    return classes + File.pathSeparator + library;
  }

  private static Path findRelease() throws IOException {
    try (Stream<Path> builds = Files.isDirectory(CACHE) ? Files.list(CACHE) : Stream.empty()) {
      return builds
          .filter(build -> build.getFileName().toString().startsWith("release-"))
          .filter(build -> Files.exists(build.resolve("built")))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      "The release is not built. Run this from the project's root, after"
                          + " rpc-tests/compatibility list"));
    }
  }
}
