package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stubs that the first release's processor wrote for {@link RichGame}, beside today's. */
class ReleasedStubsTest {
  private static Jar releasedLibrary;
  private static Jar releasedGame;
  private static Jar library;
  private static Jar game;
  private static Jar gameOnReleasedLibrary;

  @BeforeAll
  static void build(@TempDir Path directory) throws IOException {
    List<JavaFileObject> onlyGame = List.of(RichGame.GAME);
    releasedLibrary =
        Javac.against()
            .with("-proc:none")
            .compile(
                directory, withReleasedStubs(RichGame.LIBRARY, "lib.Weapon", "lib.Weapon$Mover"));
    releasedGame =
        Javac.against(releasedLibrary)
            .with("-proc:none")
            .compile(directory, withReleasedStubs(onlyGame, "game.Rifle", "game.Rifle$Legs"));
    library = Javac.against().compile(directory, RichGame.LIBRARY);
    game = Javac.against(library).compile(directory, onlyGame);
    gameOnReleasedLibrary = Javac.against(releasedLibrary).compile(directory, onlyGame);
  }

  private static List<JavaFileObject> withReleasedStubs(
      List<JavaFileObject> sources, String... classes) throws IOException {
    List<JavaFileObject> all = new ArrayList<>(sources);
    for (String name : classes) {
      Path stubs = Path.of("src/test/resources/released-stubs", name + "$$Net.txt");
      all.add(JavaFileObjects.forSourceString(name + "$$Net", Files.readString(stubs)));
    }
    return all;
  }

  @Test
  void theyHaveTheSameSchemaAndPlayEitherSide() throws Exception {
    assertPlaysAgainstTodays(Game.load(RichGame.CLASSES, releasedGame, releasedLibrary));
  }

  @Test
  void theyExtendABaseThatHasTodaysStubs() throws Exception {
    assertPlaysAgainstTodays(Game.load(RichGame.CLASSES, releasedGame, library));
  }

  @Test
  void todaysStubsExtendABaseThatHasThem() throws Exception {
    ClassLoader loader = Jar.loaderOf(gameOnReleasedLibrary, releasedLibrary);

    assertPlaysAgainstTodays(Game.loadThroughStubs(RichGame.STUBS, loader));
  }

  @Test
  void theyOutliveACollection() throws Exception {
    Game released = Game.load(RichGame.CLASSES, releasedGame, releasedLibrary);
    long hash = released.schema().hash();

    System.gc();

    assertThat(released.schema().hash()).isEqualTo(hash);
  }

  private static void assertPlaysAgainstTodays(Game other) throws Exception {
    Game today = Game.load(RichGame.CLASSES, game, library);

    assertThat(other.signatures()).containsExactlyElementsOf(today.signatures());
    assertThat(other.schema().hash()).isEqualTo(today.schema().hash());
    other.serve(today);
    today.serve(other);
  }
}
