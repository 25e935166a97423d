package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.World;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A simulated game of the {@link Cast} at 50 ticks a second, and a file to record it to. */
abstract class Studio {
  static final Duration TICK = Duration.ofMillis(20);

  @TempDir Path folder;
  Path file;
  SimulatedGame game;
  World world;

  private final List<Replay> replays = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();

  @BeforeEach
  void startGame() {
    file = folder.resolve("match.replay");
    game = newGame(server -> {});
    world = game.server().world();
  }

  static SimulatedGame newGame(Consumer<NetServer.Builder> settings) {
    SimulatedGame game =
        new SimulatedGame(
            new SimulatedNetwork(1),
            Cast.SCHEMA,
            server -> settings.accept(server.controller(Cast.Pilot.class)));
    game.setTickRate(50);
    return game;
  }

  void restartWith(Consumer<NetServer.Builder> settings) {
    game.close();
    game = newGame(settings);
    world = game.server().world();
  }

  @AfterEach
  void endGame() {
    game.close();
    replays.forEach(Replay::close);
    assertThat(errors).isEmpty();
  }

  /** Records a tick, then a script, and then a tick. */
  void record(Runnable script) {
    Recorder recorder = Recorder.start(game.server(), file);
    game.step();
    script.run();
    game.step();
    recorder.close();
  }

  Cast.Hero spawn(String name, Actor owner) {
    return world.spawn(Cast.Hero.class, owner, hero -> hero.name = name);
  }

  void steps(int count) {
    game.run(TICK.multipliedBy(count));
  }

  Replay open() {
    return watch(Replay.open(Cast.SCHEMA, file));
  }

  /** Fails the test if one of its hooks throws. */
  Replay watch(Replay replay) {
    replay.onError(errors::add);
    replays.add(replay);
    return replay;
  }

  /** The clips and live views that a client gets. */
  List<Replay> inboxOf(NetClient client) {
    List<Replay> inbox = new ArrayList<>();
    ReplayChannel.onReplay(client, Replay.builder(Cast.SCHEMA), replay -> inbox.add(watch(replay)));
    return inbox;
  }

  static List<String> playToTheEnd(Replay replay) {
    replay.advance(replay.length());
    return Cast.Diary.take(replay.world());
  }

  static Cast.Hero heroOf(Replay replay, String name) {
    return replay.world().actors(Cast.Hero.class).stream()
        .filter(hero -> hero.name.equals(name))
        .findFirst()
        .orElse(null);
  }
}
