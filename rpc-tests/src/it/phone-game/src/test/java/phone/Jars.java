package phone;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What the game would ship. */
final class Jars {
  private static final Path GAME = Path.of("target/phone-game-1.jar");

  private Jars() {}

  /** The game and every library that it needs at run time. */
  static List<Path> all() throws IOException {
    try (Stream<Path> libraries = Files.list(Path.of("target/dependency"))) {
      return Stream.concat(Stream.of(GAME), libraries.sorted()).toList();
    }
  }

  /** The game, with its generated stubs, and Ghostline. */
  static List<Path> own() throws IOException {
    return all().stream()
        .filter(jar -> jar.equals(GAME) || jar.getFileName().toString().startsWith("rpc-"))
        .toList();
  }
}
