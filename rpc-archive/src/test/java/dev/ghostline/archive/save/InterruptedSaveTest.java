package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.save.Things.Arrow;
import dev.ghostline.archive.save.Things.Door;
import dev.ghostline.archive.save.Things.Node;
import dev.ghostline.archive.save.Things.Pocket;
import dev.ghostline.archive.save.Things.Spark;
import dev.ghostline.archive.save.Things.Terrain;
import dev.ghostline.archive.storage.PlayerStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game's hooks save, close, travel or destroy while a world is between two states. */
class InterruptedSaveTest {
  private final Bench bench = new Bench();
  private final Path saves = bench.disk.getPath("/saves");
  private Autosave autosave;

  InterruptedSaveTest() {
    restart();
  }

  private void restart() {
    restart(() -> {});
  }

  private void restart(Runnable beforeRead) {
    PlayerSaves.keep(bench.restart(), PlayerStore.inDirectory(bench.disk.getPath("/players")));
    beforeRead.run();
    autosave = Autosave.open(bench.world, saves, Duration.ofHours(1), 3);
  }

  private PlayerController annWithTwoNodes() {
    PlayerController ann = bench.join("Ann");
    bench.world.spawn(Node.class, ann).number = 1;
    bench.world.spawn(Node.class, ann).number = 2;
    autosave.saveNow().join();
    return ann;
  }

  private void assertAnnHasHerNodesAfterACrash() {
    restart();
    PlayerController ann = bench.join("Ann");
    assertThat(bench.world.actors(Node.class))
        .allMatch(node -> node.owner() == ann)
        .extracting(node -> node.number)
        .containsExactly(1, 2);
  }

  @Test
  void aSaveWhileAPlayersThingsEndDoublesNone() {
    PlayerController ann = annWithTwoNodes();
    bench.world.onDespawn(
        Node.class,
        node -> {
          if (node.number == 2) {
            autosave.saveNow().join();
          }
        });
    bench.leave(ann);
    assertAnnHasHerNodesAfterACrash();
  }

  @ParameterizedTest
  @ValueSource(strings = {"save", "save early", "close", "travel"})
  void aHookThatRunsBeforeThingsHaveTheirValuesLosesNone(String deed) {
    bench.leave(annWithTwoNodes());
    Class<? extends Actor> heard = deed.equals("save early") ? PlayerController.class : Node.class;
    bench.world.onConstruct(
        actor -> {
          if (!heard.isInstance(actor)) {
            return;
          }
          switch (deed) {
            case "close" -> bench.game.server().close();
            case "travel" -> bench.world.travel("");
            default -> autosave.saveNow().join();
          }
        });
    bench.connect("Ann");
    List<Throwable> errors = bench.game.takeErrors(() -> bench.game.run(Duration.ofSeconds(1)));
    if (deed.equals("travel")) {
      autosave.saveNow().join();
    }
    assertAnnHasHerNodesAfterACrash();
    assertThat(errors).allMatch(error -> error.getMessage().contains("being restored"));
  }

  @Test
  void aCloseWhileALevelIsLeftSavesNoHalfOfIt() {
    bench.world.spawn(Node.class);
    bench.world.spawn(Node.class);
    autosave.saveNow().join();
    bench.world.onDespawn(Node.class, node -> bench.game.server().close());
    bench.world.spawn(Spark.class).after(0.1, () -> bench.world.travel("cave"));
    bench.game.takeErrors(() -> bench.game.runUntil(bench.game.server()::isClosed));
    restart();
    assertThat(bench.world.actors(Node.class)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlayerWhoLeavesWithWhatCannotBeSavedLosesOnlyThat(boolean isTooLarge) {
    PlayerController ann = annWithTwoNodes();
    bench.world.actors(Node.class).get(0).setOwner(null);
    if (isTooLarge) {
      bench.world.spawn(Terrain.class, ann).heights = new byte[17 << 20];
    } else {
      bench.world.spawn(Arrow.class, ann).aim = new Things.Aim(bench.world.spawn(Spark.class));
    }
    bench.world.spawn(Node.class, ann).number = 3;
    assertThat(bench.game.takeErrors(() -> bench.leave(ann)))
        .singleElement()
        .asString()
        .contains("Ann", isTooLarge ? "heights" : "aim");
    bench.join("Ann");
    assertThat(bench.world.actors(Node.class))
        .extracting(node -> node.number)
        .containsExactly(1, 2, 3);
  }

  @Test
  void aPlayersThingStaysTheirsWhenItsUnsavedOwnerIsTheLevelsAgain() {
    Spark stall = bench.world.place("stall", Spark.class);
    stall.setOwner(bench.join("Ann"));
    bench.world.spawn(Node.class, stall);
    autosave.saveNow().join();
    restart();
    bench.world.place("stall", Spark.class);
    PlayerController ann = bench.join("Ann");
    assertThat(bench.only(Node.class).owner()).isSameAs(ann);
  }

  @Test
  void whatWasDestroyedBeforeTheSaveIsNotDestroyedAgain() {
    bench.world.place("crate", Node.class).destroy();
    autosave.saveNow().join();
    Node[] crates = new Node[2];
    restart(
        () -> {
          crates[0] = bench.world.place("crate", Node.class);
          NetClient early = bench.game.awaitJoin(bench.connect(""));
          crates[1] = early.world().place("crate", Node.class);
          bench.game.run(Duration.ofSeconds(1));
        });
    assertThat(crates[0].heard).as("it would drop its loot").endsWith("end NO_LONGER_RELEVANT");
    bench.game.runUntil(crates[1]::isDestroyed);
    autosave.saveNow().join();
    restart();
    assertThat(bench.world.place("crate", Node.class).isDestroyed()).isTrue();
  }

  @Test
  void aSaveWhileARegionUnloadsHasEachActorOnce() {
    Door first = bench.world.place("first", Door.class);
    Node second = bench.world.place("second", Node.class);
    second.addComponent(Pocket.class).coins = 4;
    bench.world.onDespawn(Door.class, door -> autosave.saveNow().join());
    bench.world.unload(List.of(first, second));
    restart(() -> bench.world.place("second", Node.class));
    assertThat(bench.only(Node.class).components(Pocket.class)).hasSize(2);
  }

  @Test
  void whatAnUnloadingActorDestroysCanBePlacedWithTheRest() {
    Door first = bench.world.place("first", Door.class);
    Node second = bench.world.place("second", Node.class);
    second.number = 1;
    bench.world.onDespawn(Door.class, door -> second.destroy());
    bench.world.unload(List.of(first, second));
    assertThat(bench.world.place("second", Node.class).isDestroyed()).isTrue();
  }

  @Test
  void aRegionThatSleepsThroughARunKeepsTheTimeOfItsOwnSave() {
    bench.game.setTickRate(2);
    bench.game.run(Duration.ofSeconds(100));
    bench.world.place("kiln", Door.class).open = true;
    autosave.saveNow().join();
    for (int run = 0; run < 2; run++) {
      restart();
      bench.game.run(Duration.ofSeconds(1));
      autosave.saveNow().join();
    }
    restart();
    assertThat(Saves.infoOf(bench.world.place("kiln", Door.class)).serverTime())
        .isCloseTo(100, within(1.0));
  }

  @Test
  void thoseWhoAskForASaveSoonShareOneAndACloseMakesIt() {
    List<CompletableFuture<Void>> asked = List.of(autosave.saveSoon(), autosave.saveSoon());
    bench.game.runUntil(() -> asked.stream().allMatch(CompletableFuture::isDone));
    assertThat(Autosave.newestIn(saves)).hasFileName("world-000001.save");
    CompletableFuture<Void> late = autosave.saveSoon();
    bench.game.server().close();
    assertThat(late).isCompleted();
  }
}
