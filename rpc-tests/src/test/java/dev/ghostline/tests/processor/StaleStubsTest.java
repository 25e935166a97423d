package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static dev.ghostline.tests.processor.Sources.gun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A class is edited and compiled with processing off, so the stubs of before lie beside it. */
class StaleStubsTest {
  private static final String MEMBERS =
      """
      int heat;
      @Replicated int ammo;
      @Server(reliable = true) abstract void fire(); void fire_Implementation() {}
      /* more */
      """;

  @TempDir static Path directory;
  private static Jar before;

  @BeforeAll
  static void buildWithTheProcessor() throws Exception {
    before =
        Jar.of(
            Build.alone()
                .accepts(
                    gun(MEMBERS),
                    file("game.Rifle", "@NetClass abstract class Rifle extends Gun {}")),
            directory);
  }

  private static Game rebuilt(String members, String className) throws Exception {
    Jar after = Jar.of(Build.withoutTheProcessor().accepts(gun(members)), directory);
    return Game.load(List.of(className), after, before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int heat | @Replicated int heat | heat",
        "/* more */ | @Replicated private String name; | name",
        "/* more */ | @Replicated abstract int getLoad(); abstract void setLoad(int n); | getLoad",
        "/* more */ | @Server(reliable = true) abstract void aim(); | aim",
        "/* more */ | @Client(reliable = true) abstract void jam(); | jam",
        "/* more */ | @NetMulticast(reliable = false) abstract void bang(); | bang",
        "/* more */ | boolean fire_Validate() { return false; } | fire_Validate",
        "/* more */ | @Override protected void tick(float seconds) {} | tick",
        "@Replicated | @Replicated(condition = Condition.OWNER_ONLY) | ammo",
        "@Replicated | void changed() {} @Replicated(onRep = \"changed\") | ammo",
        "reliable = true | reliable = false | fire",
        "reliable = true | reliable = true, maxPerSecond = 2 | fire",
        "@Server | @Client | fire"
      })
  void whatTheStubsLackIsAnErrorAtEveryStart(String was, String is, String member)
      throws Exception {
    Game game = rebuilt(MEMBERS.replace(was, is), "game.Gun");

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(game::schema)
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll(
              "game.Gun are out of date", "Gun." + member + " ", "annotation processing");
    }
  }

  @Test
  void aStaleBaseIsAnErrorForItsSubclass() throws Exception {
    Game game = rebuilt(MEMBERS.replace("int heat", "@Replicated int heat"), "game.Rifle");

    assertThatThrownBy(game::schema).hasMessageContaining("game.Gun are out of date");
  }

  @Test
  void anEditThatTheStubsDoNotDependOnIsHarmless() throws Exception {
    Game game = rebuilt(MEMBERS + "int shots; void tick(int turn) {}", "game.Gun");

    assertThat(game.signatures()).isEqualTo(Game.load(List.of("game.Gun"), before).signatures());
  }

  @Test
  void aServerMayLackTheClassesOfAClientsFields() throws Exception {
    Jar graphics =
        Jar.of(Build.alone().accepts(file("gfx.Mesh", "public class Mesh {}")), directory);
    Jar game = Jar.of(Build.against(graphics).accepts(gun(MEMBERS + "gfx.Mesh mesh;")), directory);

    assertThat(game.load("game.Gun").properties()).hasSize(1);
  }

  @Test
  void theBridgeOfAGenericCallIsNoSecondCall() throws Exception {
    String members =
        """
        interface Takes<T> { void take(T value); }
        @NetClass abstract static class Sub extends Gun implements Takes<String> {
          @Client(reliable = true) public abstract void take(String value);
          void take_Implementation(String value) {}
        }
        """;
    Jar game = Jar.of(Build.alone().accepts(gun(members)), directory);

    assertThat(game.load("game.Gun$Sub").methods()).hasSize(1);
  }
}
