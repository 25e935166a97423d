package dev.ghostline.archive.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Starts servers that share a disk in memory. */
final class Bench {
  final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  final Path file = disk.getPath("/saves/world.save");
  SimulatedGame game;
  World world;

  Bench() {
    restart();
  }

  /** Leaves the present server as a crash would, and starts an empty one. */
  World restart() {
    return restart(Things.SCHEMA, builder -> builder.controller(Things.Account.class));
  }

  World restart(Schema schema, Consumer<NetServer.Builder> settings) {
    start(schema, settings);
    Saves.setExecutor(world, Runnable::run);
    return world;
  }

  /** A server that saves on its own threads. */
  SimulatedGame start(Schema schema, Consumer<NetServer.Builder> settings) {
    game =
        new SimulatedGame(
            new SimulatedNetwork(1),
            schema,
            builder ->
                settings.accept(
                    builder
                        .plaintext()
                        .preLogin(
                            login ->
                                CompletableFuture.completedFuture(
                                    login.text().isEmpty()
                                        ? Admission.admit()
                                        : Admission.admit().withIdentity(login.text())))));
    world = game.server().world();
    return game;
  }

  void write() {
    Saves.write(world, file).join();
  }

  void read() {
    Saves.read(world, file).join();
  }

  void roundTrip() {
    write();
    restart();
    read();
  }

  /** Why a read fails, which must leave the world as it was. */
  String refusalOfRead() {
    List<Actor> before = world.actors(Actor.class);
    String message = failureOf(Saves.read(world, file));
    assertThat(world.actors(Actor.class)).isEqualTo(before);
    return message;
  }

  static String failureOf(CompletableFuture<?> future) {
    Throwable thrown = catchThrowable(future::join);
    assertThat(thrown).hasCauseInstanceOf(ArchiveException.class);
    return thrown.getCause().getMessage();
  }

  <T> T only(Class<T> type) {
    assertThat(world.actors(type)).hasSize(1);
    return world.actors(type).get(0);
  }

  NetClient connect(String identity) {
    return game.connect(
        NetClient.builder(Things.SCHEMA).plaintext().login(identity), game.network().open());
  }

  PlayerController join(String identity) {
    return game.playerOf(game.awaitJoin(connect(identity)));
  }

  void leave(PlayerController player) {
    player.kick();
    game.runUntil(player::isDestroyed);
  }
}
