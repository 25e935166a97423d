package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.internal.save.SavePrinter;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.save.Things.Account;
import dev.ghostline.archive.save.Things.Boat;
import dev.ghostline.archive.save.Things.Door;
import dev.ghostline.archive.save.Things.Everything;
import dev.ghostline.archive.save.Things.Hero;
import dev.ghostline.archive.save.Things.Walk;
import dev.ghostline.archive.storage.PlayerStore;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** The sample of format 1, which every later release must open. Never write it again. */
class SampleSaveTest {
  private static final Path SAMPLE = Path.of("src/test/resources/format-1.save");

  private final Bench bench = new Bench();

  @Test
  void itOpensWhole() {
    PlayerSaves.keep(bench.world, PlayerStore.inDirectory(bench.disk.getPath("/players")));
    Saves.read(bench.world, SAMPLE).join();
    Everything expected =
        new Bench().world.spawn(Everything.class, null, each -> each.fill(new Random(3)));
    assertThat(bench.only(Everything.class).values()).isEqualTo(expected.values());
    assertThat(bench.world.place("broken", Door.class).isDestroyed()).isTrue();
    assertThat(bench.world.place("gate", Door.class).key).isSameAs(bench.only(Everything.class));
    assertThat(bench.only(Boat.class).transform.position()).isEqualTo(new Vector3f(1, 2, 3));

    Account ann = (Account) bench.join("Ann");
    Hero hero = (Hero) ann.pawn();
    assertThat(List.of(ann.gold, hero.ammo.get())).containsExactly(9, 12);
    assertThat(hero.walk.state()).isEqualTo(new Walk.Spot(3, bench.only(Boat.class).netId()));
  }

  @Test
  void itPrintsAsJson() throws IOException {
    StringWriter text = new StringWriter();
    new SavePrinter(new JsonWriter(text)).print(SaveReader.read(SAMPLE));
    JsonObject json = JsonParser.parseString(text.toString()).getAsJsonObject();
    JsonObject everything = json.getAsJsonArray("actors").get(0).getAsJsonObject();
    Everything expected =
        bench.world.spawn(Everything.class, null, each -> each.fill(new Random(3)));
    assertThat(everything.getAsJsonObject("values").get("clamped").getAsLong())
        .isEqualTo(expected.clamped);
    assertThat(everything.getAsJsonObject("values").get("ledger"))
        .hasToString("[\"GOLD\",\"TIN\"]");
    assertThat(json.get("destroyed")).hasToString("[\"broken\"]");
    assertThat(text.toString())
        .contains(
            "\"key\":{\"ref\":" + everything.get("id") + "}",
            "\"identity\":\"Ann\"",
            "\"$state\":{\"x\":3.0");
  }
}
