package dev.ghostline.examples.raft.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.World;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.Saves;
import dev.ghostline.examples.raft.hosting.Logbook;
import dev.ghostline.examples.raft.hosting.RaftServer;
import dev.ghostline.examples.raft.view.Key;
import dev.ghostline.examples.raft.view.Keyboard;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LastingSeaTest {
  @TempDir Path directory;
  private SimulatedGame game;
  private NetServer other;

  private World start() {
    game = new SimulatedGame(new SimulatedNetwork(1), Voyage.SCHEMA, RaftServer::configureLasting);
    other = game.addServer(7778, RaftServer::configureLasting);
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(75)).withLoss(0.05));
    for (NetServer sea : List.of(game.server(), other)) {
      Saves.setExecutor(sea.world(), Runnable::run);
      Logbook.open(sea.world(), directory.resolve(sea == other ? "second" : "first"));
      Voyage.start(sea, System.identityHashCode(sea));
    }
    Logbook.connect(
        game.server(),
        other,
        message -> {
          throw new AssertionError(message);
        });
    return game.server().world();
  }

  private NetClient join(String name, Controls controls) {
    NetClient client =
        game.awaitJoin(
            game.connect(
                NetClient.builder(Voyage.SCHEMA).login(name).service(Controls.class, controls),
                game.network().open()));
    game.run(Duration.ofSeconds(1));
    return client;
  }

  private Sailor sailorOf(NetClient client) {
    return (Sailor) game.playerOf(client).pawn();
  }

  @Test
  void aRestartAfterACrashFindsEverythingInPlace() {
    World world = start();
    Keyboard keys = new Keyboard();
    NetClient ann = join("Ann", keys);
    sailorOf(ann).bag.items = new Items(1, 2, 3);
    Chest.of(world).items = new Items(4, 0, 0);
    world.actors(Crate.class).get(0).body.restore(Motion.onDeck(3, 1.5f));
    world.actors(Island.class).get(0).dig(78);
    sailorOf(ann).sit(Deck.HELM);
    keys.press(Key.UP);
    keys.press(Key.RIGHT);
    game.run(Duration.ofSeconds(3));
    keys.releaseAll();
    game.runUntil(() -> Autosave.newestIn(directory.resolve("first")) != null);
    Items all = Census.of(Sailor.ownedIn(ann.world()));
    List<Vector3f> places = placesIn(world);
    assertThat(places.get(0).length()).isGreaterThan(3);

    World restarted = start();
    assertThat(restarted.actors(Sailor.class)).isEmpty();
    NetClient back = join("Ann", new Keyboard());
    for (World side : List.of(restarted, back.world())) {
      assertThat(placesIn(side))
          .zipSatisfy(places, (is, was) -> assertThat(is.distance(was)).isLessThan(0.01f));
    }
    assertThat(Census.of(Sailor.ownedIn(back.world()))).isEqualTo(all);
    assertThat(sailorOf(back).carried()).isEqualTo(new Items(1, 2, 3));
    assertThat(sailorOf(back).seat()).isEqualTo(Sailor.STANDING);
    assertThat(Raft.of(restarted).owner()).isNull();
    assertThat(Island.confirmed(back.world(), 78)).isEqualTo(Tile.SAND);
  }

  private static List<Vector3f> placesIn(World world) {
    Stream<NetTransform> crates =
        world.actors(Crate.class).stream()
            .sorted(Comparator.comparingLong(Crate::netId))
            .map(crate -> crate.transform);
    return Stream.concat(Stream.of(Raft.of(world).transform, Chest.of(world).transform), crates)
        .map(each -> new Vector3f(each.position()))
        .toList();
  }

  @Test
  void aSwimmerPassesToTheOtherSeaWithTheirBagAndWalksOnThere() {
    World first = start();
    Keyboard keys = new Keyboard();
    NetClient ann = join("Ann", keys);
    sailorOf(ann).bag.items = new Items(1, 2, 3);
    sailorOf(ann).legs.teleport(Motion.onDeck(-2, 3));
    keys.press(Key.DOWN);
    game.runUntil(() -> !other.players().isEmpty());
    keys.releaseAll();
    game.run(Duration.ofSeconds(2));
    Sailor own = Sailor.ownedIn(ann.world());
    assertThat(first.actors(Sailor.class)).isEmpty();
    assertThat(own.orders.holdings().bag()).isEqualTo(new Items(1, 2, 3));
    assertThat(own.motion().isAboard()).isTrue();

    int corrections = own.corrections();
    keys.press(Key.RIGHT);
    game.run(Duration.ofSeconds(1));
    assertThat(sailorOf(ann).motion().x()).isGreaterThan(0);
    assertThat(own.corrections()).isEqualTo(corrections);
  }

  @Test
  void aNameThatIsAboardIsNotTakenOver() {
    start();
    NetClient ann = join("Ann", new Keyboard());
    assertThatThrownBy(() -> join("Ann", new Keyboard())).hasMessageContaining("--name");
    assertThat(ann.isConnected()).isTrue();
  }
}
