package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.World;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.save.Things.Aim;
import dev.ghostline.archive.save.Things.Arrow;
import dev.ghostline.archive.save.Things.Boat;
import dev.ghostline.archive.save.Things.Door;
import dev.ghostline.archive.save.Things.Everything;
import dev.ghostline.archive.save.Things.Hero;
import dev.ghostline.archive.save.Things.Node;
import dev.ghostline.archive.save.Things.Spark;
import dev.ghostline.archive.save.Things.Terrain;
import dev.ghostline.archive.save.Things.Tree;
import dev.ghostline.archive.save.Things.Walk;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.testing.SimulatedGame;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavesTest {
  private final Bench bench = new Bench();

  private Node node(int number) {
    return bench.world.spawn(Node.class, null, node -> node.number = number);
  }

  @Test
  void everyKindOfValueComesBackAtFullPrecision() {
    Everything saved = bench.world.spawn(Everything.class, null, each -> each.fill(new Random(1)));
    bench.world.spawn(Spark.class);
    bench.roundTrip();
    assertThat(bench.only(Everything.class).values()).isEqualTo(saved.values());
    assertThat(bench.only(Everything.class).passing).isEqualTo(7);
    assertThat(bench.world.actors(Spark.class)).isEmpty();
  }

  @Test
  void aCircleIsLinkedBeforeAnyHookRuns() {
    Node first = node(1);
    first.next = node(2);
    ((Node) first.next).next = first;
    bench.roundTrip();
    List<Node> nodes = bench.world.actors(Node.class);
    assertThat(nodes.get(0).next).isSameAs(nodes.get(1));
    assertThat(nodes.get(0).heard)
        .containsExactly("begin, next 2, restored", "restored, next begun true");
    assertThat(nodes.get(1).heard)
        .containsExactly("begin, next 1, restored", "restored, next begun true");
  }

  @Test
  void aSaveIsOfTheMomentOfTheCall() {
    Queue<Runnable> disk = new ArrayDeque<>();
    Saves.setExecutor(bench.world, disk::add);
    Node node = node(1);
    CompletableFuture<Void> first = Saves.write(bench.world, bench.file);
    node.number = 2;
    CompletableFuture<Void> second = Saves.write(bench.world, bench.file);
    node.number = 3;
    assertThat(disk).as("the second waits for the first").hasSize(1);
    disk.remove().run();
    assertThat(first).isCompleted();
    disk.remove().run();
    assertThat(second).isCompleted();
    bench.restart();
    bench.read();
    assertThat(bench.only(Node.class).number).isEqualTo(2);
  }

  @Test
  void writesFromTwoWorldsLandInOrderAndAReadWaitsForThem(@TempDir Path directory) {
    Path file = directory.resolve("deep/world.save");
    for (int number = 1; number <= 4; number++) {
      World world = new SimulatedGame(Things.SCHEMA).server().world();
      for (int i = 0; i < (number == 1 ? 2000 : 1); i++) {
        world.spawn(Node.class).number = number;
      }
      var unused = Saves.write(world, file);
    }
    World world = new SimulatedGame(Things.SCHEMA).server().world();
    Saves.read(world, file).join();
    assertThat(world.actors(Node.class)).extracting(node -> node.number).containsExactly(4);
  }

  @Test
  void readTellsTheTimeAndLeavesTheClockAlone() {
    node(1);
    bench.game.run(Duration.ofSeconds(5));
    double savedAt = bench.world.serverTime();
    bench.roundTrip();
    assertThat(Saves.infoOf(bench.world).serverTime()).isEqualTo(savedAt).isGreaterThan(4);
    assertThat(Saves.infoOf(bench.file)).isEqualTo(Saves.infoOf(bench.only(Node.class)));
    assertThat(bench.world.serverTime()).isZero();
    assertThat(Saves.infoOf(node(2))).isNull();
  }

  @Test
  void aSecondReadIsRefusedButAFailedOneDoesNotCount() {
    node(1);
    assertThat(bench.refusalOfRead()).endsWith("world.save does not exist");
    bench.roundTrip();
    assertThat(bench.refusalOfRead()).contains("restored already");
  }

  @Test
  void aSaveOfAnotherLevelIsRefused() {
    bench.world.travel("cave");
    node(1);
    bench.write();
    bench.restart();
    assertThat(bench.refusalOfRead()).contains("\"cave\"", "travel there first");
    bench.world.travel(Saves.infoOf(bench.file).level());
    bench.read();
    assertThat(bench.only(Node.class).number).isEqualTo(1);
  }

  @Test
  void aClientCannotSave() {
    World world = bench.game.awaitJoin(bench.connect("")).world();
    assertThatThrownBy(() -> Saves.write(world, bench.file).join())
        .hasMessageContaining("Only a server");
  }

  @Test
  void nothingIsWrittenWhileTheWorldEnds() {
    node(1);
    node(2);
    List<CompletableFuture<Void>> writes = new ArrayList<>();
    bench.world.onDespawn(Node.class, node -> writes.add(Saves.write(bench.world, bench.file)));
    bench.game.server().close();
    assertThat(Bench.failureOf(writes.get(0))).contains("has closed");
    assertThat(bench.file).doesNotExist();
  }

  @Test
  void aLocalActorStaysLocalAndOneThatWasTornOffIsLeftOut() {
    node(1).tearOff();
    Node local = bench.world.spawnLocal(Node.class);
    local.number = 2;
    local.next = local;
    bench.roundTrip();
    Node restored = bench.only(Node.class);
    assertThat(restored.netId()).isZero();
    assertThat(restored.next).isSameAs(restored);
  }

  @Test
  void whoMaySeeAnActorIsRestoredAndWhatCannotBeHidesIt() {
    node(0);
    node(1).setNetPosition(1000, 0, 0);
    node(2).setGroup("guild");
    node(3).setGroup(new Object());
    node(4).setRelevancyRule(player -> true);
    node(5).setRelevancy(Relevancy.OWNER_ONLY);
    bench.write();
    bench.restart();
    PlayerController player = bench.join("");
    player.setViewPoint(0, 0, 0);
    assertThat(bench.game.takeErrors(bench::read))
        .singleElement()
        .asString()
        .contains("Only its owner sees it");
    World seen = bench.game.clients().get(0).world();
    bench.game.run(Duration.ofSeconds(1));
    assertThat(seen.actors(Node.class)).extracting(node -> node.number).containsExactly(0);
    player.joinGroup("guild");
    player.setViewPoint(1000, 0, 0);
    bench.world.actors(Node.class).get(3).setGroup(null);
    bench.game.run(Duration.ofSeconds(1));
    assertThat(seen.actors(Node.class))
        .extracting(node -> node.number)
        .containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void transformsMovementsAndCountsAreRestoredOnTheirParents() {
    bench.world.spawn(Spark.class);
    Hero walker = bench.world.spawn(Hero.class);
    Hero sitter = bench.world.spawn(Hero.class);
    Boat boat = bench.world.spawn(Boat.class);
    boat.transform.set(new Vector3f(100.00007f, 0, 0), new Quaternionf().rotationY(0.00001f));
    boat.transform.setScale(new Vector3f(2));
    walker.walk.teleport(new Walk.Spot(3, boat.netId()));
    walker.ammo.set(12);
    sitter.transform.attach(boat.transform, new Vector3f(0, 1, 0), new Quaternionf());
    bench.game.step();
    bench.roundTrip();
    NetClient client = bench.game.awaitJoin(bench.connect(""));
    bench.game.playerOf(client).setViewPoint(100, 0, 0);
    bench.game.run(Duration.ofSeconds(1));
    NetTransform hull = bench.only(Boat.class).transform;
    List<Hero> heroes = bench.world.actors(Hero.class);
    assertThat(List.of(hull.position(), hull.rotation(), hull.scale()))
        .isEqualTo(
            List.of(boat.transform.position(), boat.transform.rotation(), boat.transform.scale()));
    assertThat(heroes.get(0).walk.state()).isEqualTo(new Walk.Spot(3, hull.actor().netId()));
    assertThat(heroes.get(0).ammo.get()).isEqualTo(12);
    assertThat(heroes.get(1).transform.parent()).isSameAs(hull);
    assertThat(bench.game.copyOf(heroes.get(0), client).transform.position().distance(103, 0, 0))
        .isLessThan(0.01f);
    assertThat(bench.game.copyOf(heroes.get(1), client).transform.position().distance(100, 1, 0))
        .isLessThan(0.01f);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void placedActorsGetWhatChangedWhetherTheLevelComesFirstOrTheSave(boolean levelFirst) {
    Door opened = bench.world.place("opened", Door.class, door -> door.width = 1);
    Door broken = bench.world.place("broken", Door.class);
    Node key = bench.world.spawn(Node.class, opened);
    key.next = bench.world.place("untouched", Door.class);
    opened.open = true;
    opened.key = key;
    broken.destroy();
    bench.write();
    bench.restart();
    if (!levelFirst) {
      // Saved again before the level is there, it must lose nothing.
      bench.read();
      bench.roundTrip();
    }
    List<Door> doors =
        Stream.of("opened", "broken", "untouched")
            .map(name -> bench.world.place(name, Door.class, door -> door.width = 2))
            .toList();
    NetClient client = bench.game.awaitJoin(bench.connect(""));
    List<Door> copies =
        Stream.of("opened", "broken", "untouched")
            .map(name -> client.world().place(name, Door.class, door -> door.width = 2))
            .toList();
    if (levelFirst) {
      bench.read();
    }
    bench.game.run(Duration.ofSeconds(1));
    for (List<Door> side : List.of(doors, copies)) {
      assertThat(side).extracting(Door::isDestroyed).containsExactly(false, true, false);
      assertThat(side.get(0).open).isTrue();
      assertThat(side.get(0).width).as("the patched level's").isEqualTo(2);
      assertThat(side.get(0).key.owner()).isSameAs(side.get(0));
      assertThat(((Node) side.get(0).key).next).isSameAs(side.get(2));
    }
    assertThat(doors.get(0).restores).isEqualTo(1);
  }

  @Test
  void aRegionThatIsNotLoadedIsSavedToo() {
    Door door = bench.world.place("far", Door.class);
    door.key = node(4);
    bench.world.unload(List.of(door));
    bench.roundTrip();
    assertThat(bench.world.place("far", Door.class).key).isSameAs(bench.only(Node.class));
  }

  @Test
  void writeRefusesWhatReadWouldAndThePreviousSaveStands() {
    Terrain terrain = bench.world.spawn(Terrain.class);
    Arrow arrow = bench.world.spawn(Arrow.class);
    arrow.aim = new Aim(terrain);
    terrain.growth = nested(128);
    bench.write();

    terrain.growth = nested(129);
    assertThat(Bench.failureOf(Saves.write(bench.world, bench.file)))
        .contains("Terrain.growth", "limit of 256");
    terrain.growth = null;
    terrain.heights = new byte[16 << 20];
    assertThat(Bench.failureOf(Saves.write(bench.world, bench.file)))
        .contains("Terrain", "over the limit of 16777216");
    terrain.heights = null;
    arrow.aim = new Aim(bench.world.spawn(Spark.class));
    assertThat(Bench.failureOf(Saves.write(bench.world, bench.file)))
        .contains("Arrow.aim", "it aims at nothing");

    bench.restart();
    bench.read();
    assertThat(bench.only(Terrain.class).growth).isEqualTo(nested(128));
    assertThat(bench.only(Arrow.class).aim.at()).isSameAs(bench.only(Terrain.class));
  }

  private static Tree nested(int depth) {
    return new Tree("", depth == 1 ? List.of() : List.of(nested(depth - 1)));
  }

  @Test
  void aFullDiskLeavesThePreviousSaveAndNoLitter() throws IOException {
    try (FileSystem small =
        Jimfs.newFileSystem(Configuration.unix().toBuilder().setMaxSize(64 << 10).build())) {
      Path file = small.getPath("/saves/world.save");
      Terrain terrain = bench.world.spawn(Terrain.class);
      Saves.write(bench.world, file).join();
      terrain.heights = new byte[100_000];
      new Random(1).nextBytes(terrain.heights);
      assertThat(Bench.failureOf(Saves.write(bench.world, file)))
          .contains("the previous save stands", "out of disk space");
      try (Stream<Path> files = Files.list(file.getParent())) {
        assertThat(files).containsExactly(file);
      }
      Saves.read(bench.restart(), file).join();
      assertThat(bench.only(Terrain.class).heights).isNull();
    }
  }

  @Test
  void aLinkStaysALink() throws IOException {
    bench.write();
    Path link = Files.createSymbolicLink(bench.disk.getPath("/latest"), bench.file);
    node(1);
    Saves.write(bench.world, link).join();
    assertThat(link).isSymbolicLink();
    bench.restart();
    bench.read();
    assertThat(bench.world.actors(Node.class)).hasSize(1);
  }
}
