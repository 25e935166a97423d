package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.testing.compile.Compilation;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.RpcMethod;
import java.io.IOException;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A class gets the same stubs however the build is cut, and says so when they are out of date. */
@SuppressWarnings("deprecation") // It looks into the generated types.
class SeparateCompilationTest {
  private static final String FIRE =
      """
      @Server(reliable = true, withValidation = false) public abstract void fire(Shot shot);
      protected void fire_Implementation(Shot shot) {}
      """;
  private static final String EMPTY =
      """
      @Client(reliable = true) protected abstract void empty();
      void empty_Implementation() {}
      """;
  private static final String AMMO =
      """
      @Replicated public abstract int getAmmo();
      public abstract void setAmmo(int ammo);
      """;
  private static final String HEAT = "@Replicated private float heat;\n";

  private static final JavaFileObject SHOT =
      file(
          "lib.Shot",
          """
          public record Shot(
              @Quantized(min = 0, max = 9) int power,
              @MaxLength(4) List<@Nullable String> tags,
              @Nullable Shot next,
              Shot.@Nullable Kind[] kinds,
              @UseMarshalers(Shot.Dates.class) Date when) {
            @Override public int power() { return power; }
            public sealed interface Kind {}
            public record Slug() implements Kind {}
            public record Pellets<T>(@Nullable T count) {}
            public record Buck(Pellets<Integer> pellets) implements Kind {}
          """
              + Sources.marshaler("Dates", "Date")
              + "}");

  private static final JavaFileObject RIFLE =
      file(
          "game.Rifle",
          """
          @NetClass public abstract class Rifle extends lib.Weapon {
            @Replicated lib.Shot last;
            Rifle() { setAmmo(30); }
            @Client(reliable = true) abstract void aim();
            void aim_Implementation() {}
            @Override protected void fire_Implementation(lib.Shot shot) {
              super.fire_Implementation(shot);
            }
          }
          """);

  private static final JavaFileObject WEAPON = weapon(FIRE + EMPTY + AMMO + HEAT);

  @TempDir Path directory;

  @Test
  void aClassCompiledAloneGeneratesOnlyItsOwnUnchangedOutput() throws Exception {
    Compilation together = Build.alone().accepts(SHOT, WEAPON, RIFLE);

    Compilation alone = Build.against(jar(together)).accepts(RIFLE);

    assertThat(alone.generatedSourceFiles()).hasSize(1);
    assertThat(stubsOfRifle(alone)).isEqualTo(stubsOfRifle(together));
  }

  @Test
  void aBaseAndARecordFromAJarGiveTheSameIdsAndSignature() throws Exception {
    NetType<?> fromSource = jar(Build.alone().accepts(SHOT, WEAPON, RIFLE)).load("game.Rifle");
    Jar library = jar(Build.alone().accepts(SHOT, WEAPON));

    NetType<?> fromJar = jar(Build.against(library).accepts(RIFLE)).load("game.Rifle", library);

    assertThat(fromJar.methods())
        .extracting(RpcMethod::name)
        .containsExactly("empty", "fire", "aim");
    assertThat(fromJar.methods()).extracting(RpcMethod::id).containsExactly(0, 1, 2);
    assertThat(fromJar.signature())
        .isEqualTo(fromSource.signature())
        .contains(
            "power Integer quantized", "list of nullable string -1 max 4", "count nullable int");
  }

  @Test
  void theOrderOfMembersChangesNeitherSignatureNorSubclasses() throws Exception {
    Jar before = jar(Build.alone().accepts(SHOT, WEAPON));
    Jar after = jar(Build.alone().accepts(SHOT, weapon(HEAT + AMMO + EMPTY + FIRE)));
    Jar game = jar(Build.against(before).accepts(RIFLE));

    assertThat(game.load("game.Rifle", after).signature())
        .isEqualTo(game.load("game.Rifle", before).signature());
  }

  @Test
  void aSettersValueFromAConstructorSurvivesInASubclassFromAnotherJar() throws Exception {
    Jar library = jar(Build.alone().accepts(SHOT, WEAPON));
    NetType<?> type = jar(Build.against(library).accepts(RIFLE)).load("game.Rifle", library);

    Object rifle = type.construct();

    assertThat(type.javaClass().getMethod("getAmmo").invoke(rifle)).isEqualTo(30);
  }

  @Test
  void aBaseThatGainedACallIsAClearErrorAtStart() throws Exception {
    assertOutOfDate(weapon(FIRE + AMMO), weapon(FIRE + AMMO + EMPTY));
  }

  @Test
  void aBaseThatBeganToTickIsAClearErrorAtStart() throws Exception {
    assertOutOfDate(weapon(FIRE + AMMO), weapon(FIRE + AMMO + "protected void tick(float dt) {}"));
  }

  @Test
  void aBaseThatGainedOnlyAFieldNeedsNoRecompiling() throws Exception {
    Jar game =
        jar(Build.against(jar(Build.alone().accepts(SHOT, weapon(FIRE + AMMO)))).accepts(RIFLE));
    Jar newer = jar(Build.alone().accepts(SHOT, weapon(FIRE + AMMO + HEAT)));

    assertThat(game.load("game.Rifle", newer).properties())
        .map(Object::toString)
        .containsExactly("Weapon.ammo", "Weapon.heat", "Rifle.last");
  }

  @Test
  void aClassCompiledWithoutTheProcessorGivesTheBuildLines() throws Exception {
    Jar library = jar(Build.withoutTheProcessor().accepts(SHOT, WEAPON));

    assertThatThrownBy(() -> library.load("lib.Weapon"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "lib.Weapon has no generated stubs",
            "<annotationProcessorPaths>",
            "annotationProcessor(");
  }

  @Test
  void aBaseCompiledWithoutTheProcessorIsAnErrorOnTheSubclass() throws Exception {
    Build.against(jar(Build.withoutTheProcessor().accepts(SHOT, WEAPON)))
        .rejects(
            "The base class Weapon has no generated stubs",
            file("game.Rifle", "@NetClass abstract class Rifle extends lib.Weapon {} // here"));
  }

  @Test
  void aBaseInAJarThatLacksNetClassIsAnErrorOnTheSubclass() throws Exception {
    JavaFileObject plain = file("lib.Plain", "public class Plain extends Actor {" + HEAT + "}");

    Build.against(jar(Build.withoutTheProcessor().accepts(plain)))
        .rejects(
            "The base class Plain has calls or properties: annotate it with @NetClass",
            file("game.Rifle", "@NetClass class Rifle extends lib.Plain {} // here"));
  }

  private void assertOutOfDate(JavaFileObject compiledAgainst, JavaFileObject runWith)
      throws IOException {
    Jar game = jar(Build.against(jar(Build.alone().accepts(SHOT, compiledAgainst))).accepts(RIFLE));
    Jar newer = jar(Build.alone().accepts(SHOT, runWith));

    assertThatThrownBy(() -> game.load("game.Rifle", newer))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("another version of its base class lib.Weapon", "Recompile Rifle");
  }

  private static JavaFileObject weapon(String members) {
    return file(
        "lib.Weapon", "@NetClass public abstract class Weapon extends Actor {" + members + "}");
  }

  private static String stubsOfRifle(Compilation compilation) {
    return Build.textOf(compilation.generatedSourceFile("game.Rifle$$Net").orElseThrow());
  }

  private Jar jar(Compilation compilation) throws IOException {
    return Jar.of(compilation, directory);
  }
}
