package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.save.Things.Account;
import dev.ghostline.archive.save.Things.Boat;
import dev.ghostline.archive.save.Things.Door;
import dev.ghostline.archive.save.Things.Node;
import dev.ghostline.archive.save.Things.Pocket;
import dev.ghostline.archive.save.Things.Spark;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.net.DisconnectReason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlayerSavesTest {
  private final Bench bench = new Bench();
  private final Path saves = bench.disk.getPath("/saves");
  private final PlayerStore files = PlayerStore.inDirectory(bench.disk.getPath("/players"));
  private boolean storeFails;
  private Autosave autosave;

  PlayerSavesTest() {
    restart();
  }

  private void restart() {
    PlayerSaves.keep(
        bench.restart(),
        new PlayerStore() {
          @Override
          public byte[] load(String identity) throws IOException {
            return files.load(identity);
          }

          @Override
          public void store(String identity, byte[] things) throws IOException {
            if (storeFails) {
              throw new IOException("the database is down");
            }
            files.store(identity, things);
          }
        });
    autosave = Autosave.open(bench.world, saves, Duration.ofSeconds(10), 3);
  }

  @Test
  void theirThingsAreBackBeforeOnJoin() {
    Account ann = (Account) bench.join("../Ann\n");
    Node pawn = bench.world.spawn(Node.class);
    ann.possess(pawn);
    ann.gold = 9;
    ann.addComponent(Pocket.class).coins = 3;
    pawn.next = bench.world.spawn(Door.class);
    bench.world.spawn(Node.class, bench.world.spawn(Spark.class, pawn)).next = ann;
    bench.leave(ann);
    assertThat(bench.world.actors(Node.class)).isEmpty();
    assertThat(pawn.heard).endsWith("end NO_LONGER_RELEVANT");

    for (int run = 0; run < 3; run++) {
      List<Actor> pawns = new ArrayList<>();
      bench.game.server().onJoin(player -> pawns.add(player.pawn()));
      Account back = (Account) bench.join("../Ann\n");
      List<Node> nodes = bench.world.actors(Node.class);
      assertThat(pawns).containsExactly(nodes.get(0));
      assertThat(List.of(back.gold, back.component(Pocket.class).coins)).containsExactly(9, 3);
      assertThat(nodes.get(0).next)
          .as("a reference into the world")
          .isSameAs(bench.only(Door.class));
      assertThat(Arrays.asList(nodes.get(1).next, nodes.get(1).owner())).containsOnly(back);
      bench.game.runUntil(
          () ->
              bench.game.clients().get(bench.game.clients().size() - 1).controller().pawn()
                  != null);
      bench.game.server().close();
      restart();
      assertThat(bench.world.actors(Node.class)).isEmpty();
    }
  }

  @Test
  void whatTheyOnlyDriveStaysTheWorlds() {
    PlayerController ann = bench.join("Ann");
    Boat boat = bench.world.spawn(Boat.class);
    bench.world.spawn(Node.class, boat);
    ann.possess(boat);
    autosave.saveNow().join();
    bench.leave(ann);
    assertThat(boat.isDestroyed()).isFalse();
    assertThat(boat.owner()).isNull();
    restart();
    assertThat(bench.only(Node.class).owner()).isSameAs(bench.only(Boat.class));
    assertThat(bench.join("Ann").pawn()).isNull();
    assertThat(bench.world.actors(Boat.class)).hasSize(1);
  }

  @Test
  void theThingsOfSomeoneWithNoIdentityAreTheWorlds() {
    bench.world.spawn(Node.class, bench.join(""));
    autosave.saveNow().join();
    restart();
    assertThat(bench.only(Node.class).owner()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "true,nothing",
    "true,world",
    "true,both",
    "false,nothing",
    "false,world",
    "false,both"
  })
  void anItemThatPassesOutlastsACrashOnce(boolean toPlayer, String written) {
    PlayerController ann = bench.join("Ann");
    Node item = bench.world.spawn(Node.class, toPlayer ? null : ann);
    autosave.saveNow().join();
    item.setOwner(toPlayer ? ann : null);
    bench.leave(ann);
    storeFails = written.equals("world");
    if (!written.equals("nothing")) {
      assertThat(autosave.saveNow().isCompletedExceptionally()).isEqualTo(storeFails);
    }
    for (int crash = 0; crash < 3; crash++) {
      restart();
      // Saved without the player, the world must carry them on until their store has them.
      bench.game.step();
      var unused = autosave.saveNow();
      storeFails = false;
    }
    PlayerController back = bench.join("Ann");
    assertThat(bench.only(Node.class).owner())
        .isSameAs(toPlayer != written.equals("nothing") ? back : null);
  }

  @Test
  void aFailedSaveGivesTheGameAnArchiveExceptionItself() {
    bench.join("Ann");
    storeFails = true;
    CompletableFuture<Void> checkpoint = autosave.saveSoon();
    List<Throwable> reported = bench.game.takeErrors(() -> bench.game.runUntil(checkpoint::isDone));
    CompletableFuture<Void> ontoADirectory = Saves.write(bench.world, saves);

    assertThat(reported).hasSize(1);
    assertThat(List.of(checkpoint, autosave.saveNow(), ontoADirectory))
        .extracting(save -> save.handle((none, failure) -> failure).join())
        .hasOnlyElementsOfType(ArchiveException.class)
        .doesNotContainNull();
  }

  @Test
  void aStoreThatHangsCostsNoThreadForEachLogin() throws InterruptedException {
    NetServer server = bench.start(Things.SCHEMA, builder -> {}).server();
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CompletableFuture<byte[]> answer = new CompletableFuture<>();
    Semaphore asked = new Semaphore(0);
    PlayerSaves.keep(
        server.world(),
        new PlayerStore() {
          @Override
          public byte[] load(String identity) {
            threads.add(Thread.currentThread());
            asked.release();
            return answer.join();
          }

          @Override
          public void store(String identity, byte[] things) {}
        });
    for (int i = 0; i < 30; i++) {
      bench.connect("guest " + i);
    }
    bench.game.run(Duration.ofSeconds(1));
    answer.complete(null);
    assertThat(asked.tryAcquire(30, 1, TimeUnit.MINUTES)).isTrue();
    assertThat(threads).hasSizeLessThanOrEqualTo(16);
  }

  @Test
  void oneWithAValueThatCannotBeSavedStopsNobodysSave() {
    PlayerController ann = bench.join("Ann");
    bench.world.spawn(Things.Arrow.class, ann).aim = new Things.Aim(bench.world.spawn(Spark.class));
    bench.world.spawn(Node.class, ann).number = 3;
    bench.world.spawn(Door.class);
    autosave.saveNow().join();
    assertThat(bench.game.takeErrors(bench.game::step))
        .singleElement()
        .asString()
        .contains("Ann is saved without 1", "Arrow.aim");
    restart();
    bench.join("Ann");
    assertThat(bench.world.actors(Door.class)).hasSize(1);
    assertThat(bench.only(Node.class).number).isEqualTo(3);
  }

  @Test
  void aCopyBesideTheAutosaveStoresNobody() throws IOException {
    bench.join("Ann");
    Saves.write(bench.world, bench.disk.getPath("/copy")).join();
    assertThat(files.load("Ann")).isNull();
  }

  @Test
  void aSecondLoginTakesTheThingsOfTheFirst() {
    Node item = bench.world.spawn(Node.class, bench.join("Ann"));
    item.number = 5;
    PlayerController again = bench.join("Ann");
    assertThat(bench.only(Node.class).owner()).isSameAs(again);
    assertThat(bench.only(Node.class).number).isEqualTo(5);
  }

  @Test
  void aDamagedSaveRefusesItsPlayerAndIsLeftAlone() throws IOException {
    files.store("Ann", new byte[] {1, 2, 3});
    NetClient client = bench.connect("Ann");
    assertThat(bench.game.takeErrors(() -> bench.game.runUntil(client::isClosed)))
        .singleElement()
        .asString()
        .contains("The save of Ann is not a Ghostline save");
    assertThat(client.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.REFUSED);
    autosave.saveNow().join();
    assertThat(files.load("Ann")).containsExactly(1, 2, 3);
  }

  @Test
  void aPlayerWhoLeftLongAgoComesFromTheStore() {
    Account ann = (Account) bench.join("Ann");
    ann.gold = 4;
    bench.leave(ann);
    bench.game.setTickRate(2);
    bench.game.run(Duration.ofSeconds(150));
    bench.game.setTickRate(60);
    assertThat(((Account) bench.join("Ann")).gold).isEqualTo(4);
  }

  @Test
  void autosaveKeepsTheLastFewAndTakesNoOlderOneForADamagedOne() throws IOException {
    bench.game.setTickRate(2);
    bench.game.run(Duration.ofSeconds(55));
    try (Stream<Path> kept = Files.list(saves)) {
      assertThat(kept.map(file -> file.getFileName().toString()))
          .containsExactly("world-000003.save", "world-000004.save", "world-000005.save");
    }
    Files.write(Autosave.newestIn(saves), new byte[0]);
    assertThatThrownBy(this::restart)
        .isInstanceOf(ArchiveException.class)
        .hasMessageEndingWith("world-000005.save is empty");
  }
}
