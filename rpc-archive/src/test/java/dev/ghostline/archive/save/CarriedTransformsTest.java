package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Saved;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transforms that are carried over a restore, an unloading, or a move to another server. */
class CarriedTransformsTest {
  @NetClass
  @Saved
  static class Load extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
  }

  private record Effects(ViewClock clock) {}

  private static final Schema SCHEMA = Schema.of(Load.class, NetTransform.class);
  private static final Vector3f ON_TOP = new Vector3f(0, 1, 0);

  @TempDir Path folder;
  private final SimulatedGame game =
      new SimulatedGame(new SimulatedNetwork(1), SCHEMA, CarriedTransformsTest::admitByName);
  private final World world = game.server().world();
  private int port = 7778;

  private static void admitByName(NetServer.Builder builder) {
    builder.preLogin(
        login -> CompletableFuture.completedFuture(Admission.admit("").withIdentity(login.text())));
  }

  @AfterEach
  void close() {
    game.close();
  }

  private static Load place(World in, String name) {
    return in.place(name, Load.class, load -> load.transform.setPosition(new Vector3f(20, 0, 0)));
  }

  private World restoredFrom(World saved) {
    World next = game.addServer(port++, builder -> {}).world();
    Saves.setExecutor(saved, Runnable::run);
    Saves.setExecutor(next, Runnable::run);
    Saves.write(saved, folder.resolve("world.save")).join();
    Saves.read(next, folder.resolve("world.save")).join();
    return next;
  }

  @Test
  void aParentThatIsPlacedAfterTheRestoreGetsItsChildBack() {
    world
        .spawn(Load.class)
        .transform
        .attach(place(world, "train").transform, ON_TOP, new Quaternionf());
    World between = restoredFrom(world);
    game.step();
    // The second save is made while the train is not loaded.
    World last = restoredFrom(between);
    Load cargo = last.actors(Load.class).get(0);
    game.step();
    assertThat(cargo.transform.position()).isEqualTo(new Vector3f(20, 1, 0));

    Load train = place(last, "train");

    assertThat(cargo.transform.parent()).isSameAs(train.transform);
    train.transform.setPosition(new Vector3f(30, 0, 0));
    assertThat(cargo.transform.position()).isEqualTo(new Vector3f(30, 1, 0));
  }

  @Test
  void aChildThatHasBeenMovedMeanwhileStaysWhereItIs() {
    world
        .spawn(Load.class)
        .transform
        .attach(place(world, "train").transform, ON_TOP, new Quaternionf());
    World next = restoredFrom(world);
    Load cargo = next.actors(Load.class).get(0);
    cargo.transform.setPosition(new Vector3f(5, 0, 0));
    place(next, "train");
    assertThat(cargo.transform.parent()).isNull();
  }

  @Test
  void aRegionMayPlaceTheChildFirst() {
    Load train = place(world, "train");
    Load cargo = place(world, "cargo");
    cargo.transform.attach(train.transform, ON_TOP, new Quaternionf());
    game.step();
    world.unload(List.of(train, cargo));

    cargo = place(world, "cargo");
    train = place(world, "train");

    assertThat(cargo.transform.parent()).isSameAs(train.transform);
  }

  private Transfers open(NetServer server, String name, Claims claims) {
    Saves.setExecutor(server.world(), Runnable::run);
    PlayerSaves.keep(server.world(), PlayerStore.inDirectory(folder.resolve(name + "-players")));
    Autosave.open(server.world(), folder.resolve(name), Duration.ofMinutes(1), 1);
    return Transfers.open(server, claims, new byte[32]);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTransferHidesWhatItEndsAndGoesOnShowingWhatSurvives(boolean aSubsystemAsksFirst) {
    NetServer target = game.addServer(port, CarriedTransformsTest::admitByName);
    Claims claims = Claims.inMemory();
    Transfers transfers = open(game.server(), "source", claims);
    open(target, "target", claims);
    NetClient client =
        game.awaitJoin(
            game.connect(
                NetClient.builder(SCHEMA).pin(game.server().serverIdentity()).login("Ann"),
                game.network().open()));
    if (aSubsystemAsksFirst) {
      client.world().subsystem(Effects.class, in -> new Effects(ViewClock.of(in)));
    }
    Load pawn = world.spawn(Load.class, game.playerOf(client));
    for (int x = 0; x < 30; x++) {
      pawn.transform.setPosition(new Vector3f(x / 10f, 0, 0));
      game.step();
    }
    game.run(Duration.ofMillis(300));
    ViewClock clock = ViewClock.of(client.world());
    Load camera = client.world().spawnLocal(Load.class, null, own -> own.setSurvivesTravel(true));
    List<String> ran = new ArrayList<>();
    NetTransform left = game.copyOf(pawn, client).transform;
    left.onHidden(() -> ran.add("pawn"));
    List<Float> lastDrawnX = new ArrayList<>();
    left.onHidden(() -> lastDrawnX.add(left.position().x()));
    camera.transform.onHidden(() -> ran.add("camera"));
    ViewClock.of(client.world()).at(world.serverTime() + 1, () -> ran.add("effect"));

    CompletableFuture<Void> moved =
        transfers.send(
            game.playerOf(client),
            (InetSocketAddress) target.localAddress(),
            target.serverIdentity());
    game.runUntil(moved::isDone);
    game.run(Duration.ofSeconds(2));

    NetTransform arrived = game.copyOf(target.world().actors(Load.class).get(0), client).transform;
    assertThat(ran).containsExactly("pawn");
    assertThat(clock.shown()).containsExactlyInAnyOrder(camera.transform, arrived);
    assertThat(clock.time()).isCloseTo(target.world().serverTime(), within(0.1));
    assertThat(lastDrawnX)
        .singleElement()
        .satisfies(x -> assertThat(x).isCloseTo(2.9f, within(0.01f)));
    camera.destroy();
    game.step();
    assertThat(ran).containsExactly("pawn", "camera");
    assertThat(ViewClock.of(client.world()).shown()).containsExactly(arrived);
  }
}
