package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static dev.ghostline.tests.processor.Sources.gun;
import static dev.ghostline.tests.processor.Sources.marshaler;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.spi.Held;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the generated types of unusual but valid classes say of themselves. */
@SuppressWarnings("deprecation") // It looks into the generated types.
class GeneratedTypeTest {
  @TempDir Path directory;

  @Test
  void classesOfSimilarNamesGetDistinctOutputs() throws Exception {
    Jar jar =
        build(
            file("game.A", "class A { @NetClass static class State extends Actor {} }"),
            file("game.B", "class B { @NetClass static class State extends Actor {} }"),
            file("game.A_State", "@NetClass class A_State extends Actor {}"));

    for (String name : List.of("game.A$State", "game.B$State", "game.A_State")) {
      assertThat(jar.load(name).construct().getClass().getName()).isEqualTo(name);
    }
  }

  @Test
  void aGenericBaseServesASubclassThatFixesItsType() throws Exception {
    Jar jar =
        build(
            file(
                "game.Holder",
                """
                @NetClass abstract class Holder<T> extends Actor {
                  @Client(reliable = true) abstract void clear(List<String> reasons);
                  void clear_Implementation(List<String> reasons) {}
                  void changed(T previous) {}
                  abstract T value();
                }
                """),
            file(
                "game.IntHolder",
                """
                @NetClass abstract class IntHolder extends Holder<Integer> {
                  @Replicated(onRep = "changed") Integer value;
                  @Override Integer value() { return value; }
                  @Override void clear_Implementation(List<String> reasons) {}
                }
                """));

    assertThat(jar.load("game.Holder").isSpawnable()).isFalse();
    NetType<?> type = jar.load("game.IntHolder");
    assertThat(type.construct()).isInstanceOf(type.javaClass());
    assertThat(type.signature()).contains("CLIENT clear", "nullable int");
  }

  @Test
  void onlyAClassWithNothingLeftToImplementAndAPlainConstructorSpawns() throws Exception {
    Jar jar =
        build(
            file(
                "game.G",
                """
                class G {
                  interface Fires { void fire(); }
                  @NetClass abstract static class NeedsAHook extends Actor {
                    @Client(reliable = true) public abstract void fire();
                    abstract void fire_Implementation();
                  }
                  @NetClass abstract static class HasTheHook extends NeedsAHook implements Fires {
                    @Override void fire_Implementation() {}
                  }
                  @NetClass abstract static class NeedsAMethod extends Actor implements Fires {}
                  @NetClass static class NeedsArguments extends Actor { NeedsArguments(int a) {} }
                  @NetClass static class Gives extends NeedsArguments { Gives() { super(1); } }
                  @NetClass abstract static sealed class Sealed extends Actor {}
                  @NetClass static final class Permitted extends Sealed {}
                }
                """));

    for (String base : List.of("NeedsAHook", "NeedsAMethod", "NeedsArguments", "Sealed")) {
      assertThat(jar.load("game.G$" + base).isSpawnable()).as(base).isFalse();
    }
    for (String leaf : List.of("HasTheHook", "Gives", "Permitted")) {
      assertThat(jar.load("game.G$" + leaf).isSpawnable()).as(leaf).isTrue();
    }
  }

  @Test
  void aTickIsFoundInAnyClassOfTheGame() throws Exception {
    Jar jar =
        build(
            file(
                "game.G",
                """
                class G {
                  static class Plain extends Actor { @Override protected void tick(float dt) {} }
                  @NetClass static class Ticks extends Plain {}
                  @NetClass static class Rests extends Actor { void tick(int turn) {} }
                }
                """));

    assertThat(jar.load("game.G$Ticks").overridesTick()).isTrue();
    assertThat(jar.load("game.G$Rests").overridesTick()).isFalse();
  }

  @Test
  void aHookThatItsOwnPackageWidenedCanBeOverriddenElsewhere() throws Exception {
    Jar jar =
        build(
            gun(
                "@Client(reliable = true) public abstract void fire(); void fire_Implementation()"
                    + " {}"),
            file(
                "game.Open",
                "public abstract class Open extends Gun { protected void fire_Implementation() {}"
                    + " }"),
            file(
                "mod.Rifle",
                """
                @NetClass abstract class Rifle extends game.Open {
                  @Override protected void fire_Implementation() {}
                }
                """));

    assertThat(jar.load("mod.Rifle").methods()).map(Object::toString).containsExactly("Gun.fire");
  }

  @Test
  void theNearestMarshalerWins() throws Exception {
    String marshalers =
        List.of("OfBase", "OfOuter", "OfMethod", "OfMember", "OfRecord").stream()
            .map(name -> marshaler(name, "String"))
            .collect(Collectors.joining());
    Jar jar =
        build(
            file("game.M", "class M {" + marshalers + "}"),
            file("game.Base", "@UseMarshalers(M.OfBase.class) class Base extends Actor {}"),
            file("game.Sub", "@NetClass class Sub extends Base { @Replicated String a; }"),
            file(
                "game.Outer",
                """
                @UseMarshalers(M.OfOuter.class) class Outer {
                  @UseMarshalers(M.OfRecord.class)
                  record Own(String c, @UseMarshalers(M.OfMember.class) String d) {}
                  record Plain(String e) {}
                  @NetClass abstract static class Gun extends Base {
                    @Replicated String b;
                    @Client(reliable = true) @UseMarshalers(M.OfMethod.class)
                    abstract void say(Own own, Plain p, @UseMarshalers(M.OfMember.class) String s);
                    void say_Implementation(Own own, Plain p, String s) {}
                  }
                }
                """));

    assertThat(jar.load("game.Sub").signature()).contains("OfBase");
    assertThat(jar.load("game.Outer$Gun").signature().replace("marshaled variable ", ""))
        .contains("(record(c OfRecord,d OfMember,),record(e OfMethod,),OfMember,)")
        .endsWith("nullable OfOuter");
  }

  @Test
  void quantizationReachesElementsMapValuesAndARecordsPlainFloats() throws Exception {
    NetType<?> type =
        build(
                gun(
                    """
                    record Aim(float x, int y, @Quantized(min = 0, max = 1, precision = 1) float z) {}
                    @Replicated @Quantized(min = 0, max = 7, precision = 1) Aim aim;
                    @Replicated @Quantized(min = -100, max = 100) int lean;
                    @Replicated @Quantized(min = 0, max = 7) Map<Integer, List<Integer>> map;
                    """))
            .load("game.Gun");

    assertThat(type.properties().get(0).slotWidths()).containsExactly(1, 3, 0, 1);
    assertThat(type.properties().get(1).slotWidths()).containsExactly(8);
    assertThat(type.signature()).contains("map of int to list of Integer quantized");
  }

  @Test
  void anyAnnotationNamedNullableCounts() throws Exception {
    NetType<?> type =
        build(
                gun(
                    """
                    @interface Nullable {}
                    record Tag(@Nullable String text) {}
                    @Client(reliable = true) abstract void say(@Nullable UUID a, Integer b, Tag c);
                    void say_Implementation(UUID a, Integer b, Tag c) {}
                    """))
            .load("game.Gun");

    assertThat(type.signature()).containsIgnoringCase("(nullable uuid,int,record(text nullable ");
  }

  @Test
  void eachOfAThousandPropertiesIsReached() throws Exception {
    String fields =
        IntStream.range(0, 1000)
            .mapToObj(i -> "@Replicated private int p" + i + " = " + i + ";\n")
            .collect(Collectors.joining());
    NetType<?> type = build(gun(fields)).load("game.Gun");
    NetObject gun = type.construct();
    Held held = new Held();

    assertThat(type.properties()).hasSize(1000);
    for (Property property : type.properties()) {
      property.save(gun, held);
      assertThat("p" + held.integer).isEqualTo(property.name());
      assertThat(property.declarationOrder()).isEqualTo(held.integer);
    }
  }

  private Jar build(JavaFileObject... sources) throws IOException {
    return Jar.of(Build.alone().accepts(sources), directory);
  }
}
