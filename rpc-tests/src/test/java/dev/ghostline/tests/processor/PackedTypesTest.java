package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Packer;
import java.nio.file.Path;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code @PacksTypeArguments}, {@code @Borrowed}, and JOML's types without their marshalers. */
@SuppressWarnings("deprecation") // It looks into the generated types.
class PackedTypesTest {
  private static final String MOVE = "@Quantized(min = 0, max = 5) int x, boolean jump, float yaw";
  private static final JavaFileObject BASE =
      Sources.file(
          "game.Base",
          "@NetClass @PacksTypeArguments public class Base<T> extends ActorComponent {}");

  @TempDir Path directory;

  private static JavaFileObject legs(String components) {
    return Sources.file(
        "game.Legs",
        "@NetClass public class Legs extends Base<Legs.Move> { // here\n record Move("
            + components
            + ") {} }");
  }

  private NetType<?> build(String components) throws Exception {
    return Jar.of(Build.alone().accepts(BASE, legs(components)), directory).load("game.Legs");
  }

  @Test
  void theTypeArgumentEntersTheSignatureWhereverTheBaseComesFrom() throws Exception {
    Jar base = Jar.of(Build.alone().accepts(BASE), directory);
    String signature = build(MOVE).signature();

    assertThat(build(MOVE.replace("max = 5", "max = 6")).signature()).isNotEqualTo(signature);
    assertThat(
            Jar.of(Build.against(base).accepts(legs(MOVE)), directory)
                .load("game.Legs", base)
                .signature())
        .isEqualTo(signature);
  }

  @Test
  void aPackerTakesBackWhatItPackedAndNothingThatNoValuePacksTo() throws Exception {
    Packer<Object> packer = Packer.of(build(MOVE).construct(), 0, true);
    long[] packed = {0, 5, 1, Float.floatToIntBits(2.5f)};
    Object move = packer.unpack(packed, 1, null);
    long[] again = new long[1 + packer.size()];

    packer.pack(move, again, 1);

    assertThat(move).hasToString("Move[x=5, jump=true, yaw=2.5]");
    assertThat(again).isEqualTo(packed);
    assertThatThrownBy(() -> packer.unpack(new long[] {6, 0, 0}, 0, null))
        .hasMessageContaining("out of range");
    assertThatThrownBy(() -> packer.unpack(new long[] {0, -1, 0}, 0, null))
        .hasMessageContaining("too wide");
    assertThatThrownBy(
            () -> packer.unpack(new long[] {0, 0, Float.floatToIntBits(Float.NaN)}, 0, null))
        .hasMessageContaining("NaN");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"String s", "int[] keys", "List<Integer> keys", "Actor target", "Move next"})
  void aTypeArgumentMustHaveAFixedSize(String component) {
    Build.alone().rejects("cannot be part of a type argument of Base", BASE, legs(component));
  }

  @Test
  void aRawBaseIsRefused() {
    Build.alone()
        .rejects(
            "The raw type Base needs its type arguments",
            BASE,
            Sources.file("game.Legs", "@NetClass public class Legs extends Base {} // here"));
  }

  @Test
  void onlyWhatCanBeOverwrittenCanBeBorrowed() {
    Build.alone()
        .rejects(
            "@Borrowed needs a type that has an InPlaceMarshaler",
            Sources.gun(
                """
                @Client(reliable = true) abstract void say(@Borrowed String text); // here
                void say_Implementation(String text) {}
                """));
  }

  @Test
  void aJomlTypeNamesTheModuleThatSendsIt() {
    Build.alone()
        .rejects(
            "Vector3f cannot be sent: add the dependency dev.ghostline:rpc-gameplay",
            Sources.file("org.joml.Vector3f", "public class Vector3f {}"),
            Sources.gun("@Replicated org.joml.Vector3f muzzle; // here"));
  }
}
