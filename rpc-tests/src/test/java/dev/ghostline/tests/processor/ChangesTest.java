package dev.ghostline.tests.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.Networked;
import dev.ghostline.Schema;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each change in the manual's table, from the sources of two builds to its outcome. */
class ChangesTest {
  @TempDir static Path directory;

  private static final String CALL =
      "@%s(reliable = true%s) abstract void c(%s); void c_Implementation(%3$s) {}";

  private static String server(String parameters) {
    return CALL.formatted("Server", ", withValidation = false", parameters);
  }

  private static String client(String parameters) {
    return CALL.formatted("Client", "", parameters);
  }

  private static String packs(String components) {
    return "record In(%s) {} @NetClass @PacksTypeArguments abstract static class Base<T> extends Actor {} @NetClass static class C extends Base<In> {}"
        .formatted(components);
  }

  private static final String OPAQUE = Sources.marshaler("M", "Thread");

  /** A name, the members before and after, and the problem; empty if the change is bridged. */
  private record Change(String name, String was, String is, String problem) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Change> CHANGES =
      List.of(
          new Change(
              "a property added and one removed", "@Replicated int a;", "@Replicated long b;", ""),
          new Change(
              "a field made pushed",
              "@Replicated int a, b;",
              "@Replicated abstract int getA(); abstract void setA(int a);",
              ""),
          new Change(
              "a type",
              "@Replicated int a;",
              "@Replicated long a;",
              ".a has changed its type from int to long"),
          new Change(
              "a kind of collection",
              "@Replicated final NetList<UUID> a = null;",
              "@Replicated final NetSet<UUID> a = null;",
              ".a has changed its type from NetList to NetSet"),
          new Change(
              "a reference's class",
              "@Replicated Actor a;",
              "@Replicated PlayerController a;",
              ".a has changed its type from nullable ref dev.ghostline.Actor"),
          new Change(
              "quantization added",
              "@Replicated float[] a;",
              "@Replicated @Quantized(min = 0, max = 1, precision = 0.1) float[] a;",
              ""),
          new Change(
              "made nullable",
              "@Replicated int a;",
              "@Replicated Integer a;",
              ".a may now be null"),
          new Change(
              "made nullable toward the server",
              server("String a"),
              server("@Nullable String a"),
              ""),
          new Change("no longer nullable", client("@Nullable String a"), client("String a"), ""),
          new Change(
              "a constant with no fallback",
              "enum E { A } @Replicated E a;",
              "enum E { A, B } @Replicated E a;",
              ".a has gained the constant B, and has no @WireFallback"),
          new Change(
              "a fallback that is new too",
              "enum E { A } @Replicated E a;",
              "enum E { A, @WireFallback B } @Replicated E a;",
              ".a has gained the constant B"),
          new Change(
              "the older build's fallback",
              "enum E { @WireFallback A } @Replicated E a;",
              "enum E { A, B } @Replicated E a;",
              ""),
          new Change(
              "a constant that only clients send",
              "enum E { A }" + server("E a"),
              "enum E { A, B }" + server("E a"),
              ""),
          new Change(
              "a constant removed",
              "enum E { A, B } @Replicated E a;",
              "enum E { A } @Replicated E a;",
              ".a has lost the constant B"),
          new Change(
              "a component with no default",
              "record R(int x) {} @Replicated R a;",
              "record R(int x, int y) {} @Replicated R a;",
              ".a.y is new, but it has no @WireDefault"),
          new Change(
              "a record of defaults",
              "record R(int x) {} @Replicated R a;",
              "record S(@WireDefault(\"x\") char c, @WireDefault(\"\") Set<UUID> s) {} record R(int"
                  + " x, @WireDefault(\"\") S y) {} @Replicated R a;",
              ""),
          new Change(
              "a record short of defaults",
              "record R(int x) {} @Replicated R a;",
              "record S(int c) {} record R(int x, @WireDefault(\"\") S y) {} @Replicated R a;",
              ".a.y is new, but as for its c,"),
          new Change(
              "a component removed",
              "record R(int x, int y) {} @Replicated R a;",
              "record R(int x) {} @Replicated R a;",
              ".a.y has been removed, but the older build needs a value"),
          new Change(
              "a parameter with no default",
              server("int a"),
              server("int a, int b"),
              ".c.b is new"),
          new Change(
              "a parameter removed toward the server",
              server("int a, String b"),
              server("String b"),
              ""),
          new Change(
              "a parameter removed toward clients",
              client("int a, String b"),
              client("String b"),
              ".c.a has been removed"),
          new Change(
              "a parameter renamed beside a new one",
              server("int a"),
              server("@WireDefault(\"1\") int b, int renamed"),
              ""),
          new Change(
              "a variable marshaler's value removed",
              OPAQUE + server("@UseMarshalers(M.class) Thread a, int b"),
              server("int b"),
              ".c.a has been removed, and without its marshaler"),
          new Change(
              "a marshaler's format",
              OPAQUE + "@Replicated @UseMarshalers(M.class) Thread a;",
              OPAQUE.replace("\"M\"", "\"N\"") + "@Replicated @UseMarshalers(M.class) Thread a;",
              ".a has changed its type from marshaled variable \"M\""),
          new Change(
              "an alternative added",
              "sealed interface S {} record A() implements S {} @Replicated S a;",
              "sealed interface S {} record A() implements S {} record B() implements S {}"
                  + " @Replicated S a;",
              ".a.B is a new alternative"),
          new Change(
              "an alternative removed and one renamed",
              "sealed interface S {} record A() implements S {} record B() implements S {}"
                  + " @Replicated S a;",
              "sealed interface S {} @WireName(\"B\") record Z() implements S {} @Replicated S a;",
              ""),
          new Change(
              "a direction",
              server("int a"),
              client("int a"),
              ".c has changed its direction from SERVER to CLIENT"),
          new Change(
              "reliability",
              client(""),
              client("").replace("true", "false"),
              ".c has changed whether it is reliable"),
          new Change(
              "a lane",
              client(""),
              client("").replace("true", "true, lane = 1"),
              ".c has changed its lane from 0 to 1"),
          new Change(
              "a future",
              client(""),
              client("").replace("abstract void", "abstract CompletableFuture<Void>"),
              ".c has changed whether it returns a future"),
          new Change(
              "a predicted input",
              packs("float x"),
              packs("float x, @WireDefault(\"0\") float y"),
              "$C has changed its type argument 1, in y: a predicted input"),
          new Change(
              "a base that a reference names",
              "@Replicated B a; @NetClass static class B extends Actor {} @NetClass static class C"
                  + " extends Actor {}",
              "@Replicated B a; @NetClass static class B extends Actor {} @NetClass static class C"
                  + " extends B {}",
              "$C now extends game.Gun"),
          new Change(
              "a new base with the members",
              "@NetClass static class C extends Actor { @Replicated int x; }",
              "@Replicated B a; @NetClass static class B extends Actor { @Replicated int x; }"
                  + " @NetClass static class C extends B {}",
              ""),
          new Change(
              "an actor made a component",
              "@NetClass static class C extends Actor {}",
              "@NetClass static class C extends ActorComponent { @Replicated int x; }",
              "$C no longer extends dev.ghostline.Actor"));

  private static ClassLoader older;
  private static ClassLoader present;

  static List<Change> changes() {
    return CHANGES;
  }

  @BeforeAll
  static void compileBothBuilds() throws IOException {
    older = compile(Change::was);
    present = compile(Change::is);
  }

  private static ClassLoader compile(Function<Change, String> members) throws IOException {
    JavaFileObject[] files = new JavaFileObject[CHANGES.size()];
    Arrays.setAll(
        files,
        i ->
            Sources.file(
                "game.Gun" + i,
                "@NetClass public abstract class Gun%d extends Actor { %s }"
                    .formatted(i, members.apply(CHANGES.get(i)))));
    return Jar.loaderOf(Jar.of(Build.alone().accepts(files), directory));
  }

  private static Schema schemaOf(Change change, ClassLoader build) throws ClassNotFoundException {
    Class<?> gun = build.loadClass("game.Gun" + CHANGES.indexOf(change));
    return Schema.of(
        Stream.concat(
                Stream.of(gun),
                Stream.of(gun.getDeclaredClasses()).filter(Networked.class::isAssignableFrom))
            .toArray(Class<?>[]::new));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void isBridgedOrFailsAsTheServerIsBuilt(Change change) throws ClassNotFoundException {
    Schema was = schemaOf(change, older);
    Schema is = schemaOf(change, present);
    Supplier<SimulatedGame> server =
        () ->
            new SimulatedGame(
                new SimulatedNetwork(1), is, builder -> builder.alsoAccept(was.describe()));

    if (!change.problem.isEmpty()) {
      String problem = "game.Gun" + CHANGES.indexOf(change) + change.problem;
      assertThat(is.problemsWith(was.describe())).anyMatch(each -> each.startsWith(problem));
      assertThatThrownBy(server::get)
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(problem);
      return;
    }
    assertThat(is.problemsWith(was.describe())).isEmpty();
    try (SimulatedGame game = server.get()) {
      NetClient client =
          game.awaitJoin(game.connect(NetClient.builder(was), game.network().open()));
      assertThat(game.server().buildOf(game.playerOf(client)).isOlder()).isTrue();
    }
  }

  @Test
  void renamesUnderWireNamesLeaveTheDescriptionAsItWas() throws Exception {
    String was =
        """
        @NetClass public abstract class Gun extends Actor {
          enum Mode { AUTO, BURST }
          record Clip(int size, Mode mode) {}
          @Replicated Clip clip;
          @Replicated Gun twin;
          @Client(reliable = true) abstract void jam(int ticks); void jam_Implementation(int ticks) {}
          @Client(reliable = true) abstract void load(); void load_Implementation() {}
        }\
        """;
    String is =
        """
        @NetClass @WireName("game.Gun") public abstract class Rifle extends Actor {
          enum Fire { @WireName("AUTO") RAPID, BURST }
          record Magazine(@WireName("size") int rounds, Fire mode) {}
          @Replicated @WireName("clip") abstract Magazine getWell(); abstract void setWell(Magazine well);
          @Replicated Rifle twin;
          @Client(reliable = true) @WireName("jam") abstract void stick(@WireName("ticks") int time); void stick_Implementation(int time) {}
          @Client(reliable = true) abstract void load(); void load_Implementation() {}
        }\
        """;

    assertThat(describe("game.Rifle", is)).isEqualTo(describe("game.Gun", was));
  }

  @Test
  void theAnnotationsOfARecordAndAnEnumCountFromAJarToo() throws Exception {
    Jar library =
        Jar.of(
            Build.alone()
                .accepts(
                    Sources.file(
                        "lib.Clip",
                        "public record Clip(@WireName(\"size\") @WireDefault(\"6\") int rounds,"
                            + " Mode mode) {}"),
                    Sources.file(
                        "lib.Mode",
                        "public enum Mode { @WireName(\"AUTO\") @WireFallback RAPID }")),
            directory);
    Jar game =
        Jar.of(
            Build.against(library).accepts(Sources.gun("@Replicated lib.Clip clip;")), directory);

    assertThat(Schema.of(Jar.loaderOf(game, library).loadClass("game.Gun")).describe())
        .contains("size int default \"6\"", "AUTO fallback");
  }

  private static String describe(String name, String source) throws Exception {
    Jar jar = Jar.of(Build.alone().accepts(Sources.file(name, source)), directory);
    return Schema.of(Jar.loaderOf(jar).loadClass(name)).describe();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@Replicated int a; @Replicated @WireName(\"a\") int b; | Gun.a is already the property a"
            + " on the wire",
        "@Replicated @WireName(\"a b\") int a; | @WireName takes a name as in Java source",
        "@WireName(\"a\") int b; | @WireName has no effect here",
        "@Replicated @WireDefault(\"1\") int a; | A property keeps its constructor's value",
        "@WireFallback int a; | it belongs on an enum constant",
        "record R(@WireDefault(\"300\") byte x) {} @Replicated R a; | is no value of byte",
        "enum E { A } record R(@WireDefault(\"B\") E x) {} @Replicated R a; | name one of its"
            + " constants",
        "record R(@WireDefault(\"\") Gun x) {} @Replicated R a; | make it @Nullable instead",
        "record R(int x, @WireName(\"x\") int y) {} @Replicated R a; | Two members of R are named"
            + " x",
        "enum E { @WireFallback A, @WireFallback B } @Replicated E a; | Only one constant of E",
        "enum E { @WireFallback(\"C\") A } @Replicated E a; | must name another constant"
      })
  void aMisusedAnnotationIsACompileError(String members, String message) {
    Build.alone().rejects(message, Sources.gun(members + " // here"));
  }
}
