package dev.ghostline.builds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.annotation.AllowNonFinite;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.PacksTypeArguments;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import dev.ghostline.internal.description.Checksums;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text of {@code Schema.describe()}, which is a stored format. */
class DescriptionTest {
  private static final Schema SCHEMA =
      Schema.of(Sample.class, Base.class)
          .withMod("packs", Spring.Pack.class)
          .withVersion("2.1-rc1");

  enum Tone {
    @WireFallback
    PLAIN,
    @WireFallback("PLAIN")
    LOUD,
    @WireName("SOFT")
    QUIET
  }

  sealed interface Shape {}

  record Dot() implements Shape {}

  record Tree(
      @WireDefault("é \"\\\n") String check,
      @Nullable Tree end,
      @WireDefault("") List<Tree> branches)
      implements Shape {}

  static final class NoteMarshaler implements Marshaler<StringBuilder> {
    @Override
    public Signature signature() {
      return Signature.variable("note, 2nd \"form\"");
    }

    @Override
    public void write(StringBuilder note, ValueWriter out) {
      out.writeString(note.toString());
    }

    @Override
    public StringBuilder read(ValueReader in) {
      return new StringBuilder(in.readString());
    }
  }

  static final class DialMarshaler implements Marshaler<Duration> {
    private static final Quantizer DIAL = Quantizer.of(-0.0, 1e30, 3e20);

    @Override
    public Signature signature() {
      return Signature.of(DIAL, Primitive.BOOLEAN);
    }

    @Override
    public void write(Duration dial, ValueWriter out) {
      out.writeQuantized(0, DIAL);
      out.writeBoolean(true);
    }

    @Override
    public Duration read(ValueReader in) {
      return Duration.ofSeconds((long) in.readQuantized(DIAL), in.readBoolean() ? 1 : 0);
    }
  }

  @NetClass
  @PacksTypeArguments
  @WireName("game.Base")
  abstract static class Base<T> extends Actor {
    @Replicated(condition = Condition.INITIAL_OR_OWNER)
    UUID id;

    abstract T sample();
  }

  /** It has every kind of member and of type. */
  @NetClass
  @WireName("game.Sample")
  @UseMarshalers({Spring.PointMarshaler.class, NoteMarshaler.class, DialMarshaler.class})
  abstract static class Sample extends Base<Spring.Point> {
    @Replicated
    @Quantized(min = -0.3, max = 1e7, precision = 0.1)
    double height;

    @Replicated
    @Quantized(min = -500, max = 500, precision = 0.01)
    Spring.Point at;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isFriend")
    Shape shape;

    @Replicated
    @MaxLength(9)
    final NetMap<Character, Tone> tones = new NetMap<>();

    @Replicated final NetSet<Sample> friends = new NetSet<>();
    @Replicated final NetList<@Nullable Short> shorts = new NetList<>();
    @Replicated final NetBytes map = new NetBytes(1);
    @Replicated StringBuilder note;
    @Replicated Duration dial;

    boolean isFriend(PlayerController player) {
      return true;
    }

    @Override
    Spring.Point sample() {
      return at;
    }

    @Server(reliable = true, lane = 2, withValidation = false, requiresOwnership = false)
    abstract CompletableFuture<Void> ask(
        @AllowNonFinite float any,
        @MaxLength(3) @Quantized(min = 0, max = 9) int[] digits,
        Map<Long, Set<String[]>> index,
        @WireDefault("QUIET") Tone tone,
        @Nullable Actor whom);

    @Server(reliable = false, withValidation = false, propagate = true)
    abstract void hum(byte[] tune);

    @NetMulticast(reliable = false)
    abstract void ping();

    void ask_Implementation(
        RpcContext context,
        float any,
        int[] digits,
        Map<Long, Set<String[]>> index,
        Tone tone,
        @Nullable Actor whom) {}

    boolean hum_Implementation(byte[] tune) {
      return true;
    }

    void ping_Implementation() {}
  }

  /**
   * Never write it anew. A later format gets a file of its own, and this one must stay readable.
   */
  private static String formatOne() throws IOException {
    return Files.readString(Path.of("src/test/resources/descriptions/format-1.txt"))
        .replace("\r\n", "\n");
  }

  private static String reread(String text) {
    return DescriptionWriter.write(DescriptionReader.read(text));
  }

  @Test
  void aSchemaIsDescribedAsInTheSampleFile() throws IOException {
    assertThat(SCHEMA.describe()).isEqualTo(formatOne());
  }

  @Test
  void theSampleFileStillStandsForThatSchema() throws IOException {
    assertThat(reread(formatOne())).isEqualTo(SCHEMA.describe());
    String text = formatOne();
    try (SimulatedGame game =
        new SimulatedGame(
            new SimulatedNetwork(1), Schema.of(), server -> server.alsoAccept(text))) {
      assertThat(game.server().buildOf(game.playerOf(MixedMatch.join(game, SCHEMA))))
          .hasToString("2.1-rc1 (older)");
    }
  }

  @Test
  void itReadsTheSameAfterAnEditor() {
    String text = SCHEMA.describe();

    assertThat(
            Stream.of(
                    text.replace("\n", "\r\n"),
                    text.replace("\n", "\r"),
                    text.replace("\n", "\r\r\n"),
                    "\uFEFF" + text,
                    text.strip(),
                    text.replace("\n", " \t\n\n"),
                    text.replace("  ", "\t"),
                    "# Released in May.\n" + text)
                .map(DescriptionTest::reread))
        .containsOnly(text);
  }

  @Test
  void damageToAnyLineNamesThatLine() {
    List<String> lines = SCHEMA.describe().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.isEmpty() || line.contains("check:")) {
        continue;
      }
      for (String damaged :
          List.of(line + "7", line.substring(0, line.length() - 1) + "?", "<<<<<<< HEAD")) {
        List<String> copy = new ArrayList<>(lines);
        copy.set(i, damaged);
        assertThatThrownBy(() -> NetServer.builder(SCHEMA).alsoAccept(String.join("\r\n", copy)))
            .isInstanceOf(IllegalArgumentException.class)
            .hasMessageMatching(".* line " + (i + 1) + "\\D.*");
      }
    }
  }

  @Test
  void noLineCanBeLostOrDoubledAndNoEndCutOff() {
    List<String> lines = SCHEMA.describe().lines().filter(line -> !line.isEmpty()).toList();
    for (int i = 0; i < lines.size(); i++) {
      List<String> lost = new ArrayList<>(lines);
      lost.remove(i);
      List<String> doubled = new ArrayList<>(lines);
      doubled.add(i, lines.get(i));
      for (List<String> damaged : List.of(lost, doubled, lines.subList(0, i))) {
        assertThatThrownBy(() -> SCHEMA.problemsWith(String.join("\n", damaged)))
            .hasMessageStartingWith("The schema description is damaged at line ");
      }
    }
    assertThatThrownBy(
            () ->
                SCHEMA.problemsWith(
                    SCHEMA.describe().replaceFirst("(?s)class game.Pack.*?\n\n", "")))
        .hasMessageContaining("a whole class may be missing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "property x list of recursion 1 | a recursion passes no record",
        "property x recursion 1 | expected a whole number from 1 to 0",
        "property x list of void | expected a type",
        "property x int from 5 to 1 by 1 | A quantizer needs min < max",
        "property x record { | expected \"}\"",
        "property x NetBytes of int | a NetBytes holds bytes",
        "call SERVER x reliable lane 8 | expected a whole number from 0 to 7",
        "colour red | expected a class, one of its members, or a mod"
      })
  void soundChecksumsDoNotExcuseNonsense(String member, String problem) {
    String text = Checksums.seal(List.of("class A extends B\n" + member + "\n"));

    assertThatThrownBy(() -> SCHEMA.problemsWith(text))
        .hasMessageContaining("at line 4: " + problem);
  }

  @Test
  void whatIsPastALimitIsRefused() {
    String deep =
        Checksums.seal(
            List.of("class A extends B\nproperty x " + "list of ".repeat(100_000) + "int\n"));
    NetServer.Builder builder = NetServer.builder(SCHEMA);
    String small = Schema.of().describe();
    IntStream.range(0, 64).forEach(i -> builder.alsoAccept(small));

    assertThatThrownBy(() -> SCHEMA.problemsWith(deep))
        .hasMessageContaining("nest deeper than 128");
    assertThatThrownBy(() -> SCHEMA.problemsWith(" ".repeat(17 << 20)))
        .hasMessageContaining("at most 16777216 characters");
    assertThatThrownBy(() -> SCHEMA.problemsWith(small.replace("schema 1", "schema 2")))
        .hasMessageContainingAll("format 2", "reads up to 1");
    assertThatThrownBy(() -> SCHEMA.problemsWith("schemas/1.9.txt"))
        .hasMessageContainingAll("line 1", "Schema.describe()");
    assertThatThrownBy(() -> builder.alsoAccept(small)).hasMessageContaining("at most 64");
  }
}
