package dev.ghostline.archive.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.archive.Mark;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.internal.command.Print;
import dev.ghostline.archive.replay.Cast.Diary;
import dev.ghostline.archive.replay.Sample.Ghost;
import dev.ghostline.archive.replay.Sample.Knight;
import dev.ghostline.archive.replay.Sample.Paladin;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every release must play the files in {@code replays}, which are never rewritten. A new format
 * adds one: this class's {@code main} writes it.
 */
class SampleTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/replays/format-1.replay");

  private static final String EVERYTHING =
      "[true, -3, 300, \u00e9, -9223372036854775808, 0.1, 00000000-0000-0001-0000-00000000003c,"
          + " Branch[children=[Leaf[weight=2.25], Branch[children=[]]]], [1, -1], [one], [AXE],"
          + " 2.0]";

  @TempDir Path folder;

  public static void main(String[] args) {
    Sample.record(Path.of(args[0]));
  }

  @Test
  void theFileOfFormat1Plays() {
    assertPlays(FORMAT_1);
  }

  @Test
  void whatTodaysRecorderWritesPlaysTheSame() {
    Sample.record(folder.resolve("today"));
    assertPlays(folder.resolve("today"));
  }

  private static void assertPlays(Path file) {
    try (Replay replay = Replay.open(Sample.FIRST, file)) {
      World world = replay.world();
      List<Throwable> errors = new ArrayList<>();
      replay.onError(errors::add);
      Ghost gone = world.place("old ghost", Ghost.class);
      Ghost placed = world.place("ghost", Ghost.class);
      assertThat(replay.length()).hasSeconds(12);
      assertThat(replay.marks()).containsExactly(new Mark("first blow", Duration.ofSeconds(3)));
      replay.follow(replay.players().get(0));

      replay.advance(Duration.ofSeconds(8));

      assertThat(List.of(gone.isDestroyed(), placed.seen)).containsOnly(true);
      assertThat(Diary.take(world))
          .containsExactly(
              "Blow[weapon=FLAIL, force=40] ha at 3.9",
              "Blow[weapon=AXE, force=1] null at 3.9",
              EVERYTHING,
              "good news");
      replay.seek(Duration.ofMillis(11_500));
      assertThat(world.level()).isEqualTo("castle");
      assertThat(world.actors(Actor.class).stream().skip(1))
          .singleElement()
          .hasToString(
              "[60, 13225, Sir Sample, Blow[weapon=FLAIL, force=40], false, "
                  + EVERYTHING
                  + ", [FLAIL, AXE, SWORD], [grail], {inn=5, smith=40}, 9, 57.5, [5], 115.0]");
      replay.seek(Duration.ofMillis(5500));
      assertThat(world.actors(Knight.class).get(0).toString())
          .startsWith("[60, 3025, Sir Sample, Blow[weapon=FLAIL, force=40], true, ")
          .endsWith(
              "[SWORD, FLAIL, SWORD], [dragon, grail], {inn=3, smith=40}, 0, 27.5, [1], 55.0]");
      assertThat(errors).isEmpty();
    }
  }

  @Test
  void itPlaysAfterTheGameHasChanged() {
    try (Replay replay = Replay.open(Sample.PATCHED, FORMAT_1)) {
      List<Throwable> errors = new ArrayList<>();
      replay.onError(errors::add);

      replay.advance(Duration.ofSeconds(7));

      assertThat(replay.world().actors(Actor.class)).hasSize(1);
      Paladin paladin = replay.world().actors(Paladin.class).get(0);
      assertThat(
              List.of(
                  paladin.health,
                  paladin.faith,
                  paladin.title,
                  paladin.last,
                  paladin.rack,
                  paladin.stamina,
                  paladin.shield.dents))
          .hasToString(
              "[60, 7, Sir Sample, Hit[force=40, manner=fair, weapon=AXE], [AXE, AXE, SWORD], 35.0,"
                  + " 1]");
      assertThat(paladin.rival).isNull();
      assertThat(Diary.take(replay.world()))
          .containsExactly("2 Hit[force=40, manner=fair, weapon=AXE] ha");
      assertThat(errors)
          .singleElement()
          .extracting(Throwable::getMessage)
          .asString()
          .contains("sample.Knight.strike", "a value is null");
      replay.seek(replay.length());
      assertThat(replay.world().actors(Paladin.class).get(0).stamina).isEqualTo(40);
    }
  }

  @Test
  void aChangeThatCannotBeBridgedIsNamedAndSoIsAnotherGame() {
    assertThatThrownBy(() -> Replay.open(Schema.of(Sample.RetypedShield.class), FORMAT_1))
        .isInstanceOf(ArchiveException.class)
        .hasMessageEndingWith(
            "cannot be played with this schema: sample.Shield.dents has changed its type from int"
                + " to float");
    assertThatThrownBy(() -> Replay.open(Schema.of(Sample.Halo.class), FORMAT_1))
        .hasMessageContaining("is of another game");
  }

  @Test
  void theCommandPrintsItWithNoClassOfTheGame() throws IOException {
    PrintStream before = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed));
    try {
      Print.main(new String[] {FORMAT_1.toString()});
    } finally {
      System.setOut(before);
    }

    JsonObject json = JsonParser.parseString(printed.toString(UTF_8)).getAsJsonObject();
    assertThat(json.get("seconds").getAsDouble()).isEqualTo(12);
    assertThat(json.get("marks")).hasToString("[{\"time\":3.0,\"name\":\"first blow\"}]");
    assertThat(json.getAsJsonObject("uncompressedBytesByClass").keySet())
        .contains("sample.Knight", "sample.Shield", NetTransform.class.getName());
    assertThat(json.get("events").toString().replace('"', '\''))
        .containsSubsequence(
            "{'time':1.0,'event':'spawn','id':'5','class':'sample.Ghost','owner':null}",
            "'call':'strike','arguments':{'blow':{'weapon':'FLAIL','force':40},'cry':'ha'}}",
            "'what':{'flag':true,'small':-3,'medium':300,'letter':233,'count':-9223372036854775808,'ratio':0.1,'id':'00000000-0000-0001-0000-00000000003c',"
                + "'tree':{'Branch':{'children':[{'Leaf':{'weight':2.25}},{'Branch':{'children':[]}}]}},'numbers':[1,-1],'words':['one'],'places':[['AXE',[1.0,2.0,3.0]]]}",
            "'event':'end','id':'5','class':'sample.Ghost','reason':'TRAVEL'}",
            "{'time':9.0,'event':'travel','level':'castle'}");
  }
}
