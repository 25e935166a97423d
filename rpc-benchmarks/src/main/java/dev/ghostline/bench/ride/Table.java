package dev.ghostline.bench.ride;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A server and three clients in virtual time, each with an island. */
final class Table implements AutoCloseable {
  static final int STEPS = 600;

  private static final Schema SCHEMA =
      Schema.of(
          Raft.class,
          Raft.Helm.class,
          Island.class,
          Stone.class,
          Castaway.class,
          Castaway.Legs.class,
          Castaway.Hands.class,
          Crate.class,
          Crate.Shared.class,
          Docker.class,
          Docker.Legs.class,
          Docker.Physics.class,
          PredictedSpawns.class,
          NetTransform.class);

  private static final LinkFaults LINE =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(75))
          .withJitter(Duration.ofMillis(15))
          .withLoss(0.05);

  final SimulatedGame game;
  final World world;
  final Island island;
  final List<NetClient> clients = new ArrayList<>();
  final SplittableRandom random;

  Table(long seed) {
    this(seed, LINE);
  }

  Table(long seed, LinkFaults line) {
    random = new SplittableRandom(seed);
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(line);
    game = new SimulatedGame(network, SCHEMA, server -> server.plaintext().cullDistance(1000));
    world = game.server().world();
    island = world.spawn(Island.class);
    for (int i = 0; i < 3; i++) {
      clients.add(
          game.awaitJoin(game.connect(NetClient.builder(SCHEMA).plaintext(), network.open())));
      player(i).setViewPoint(0, 0, 0);
      copy(island, i);
    }
  }

  PlayerController player(int client) {
    return game.playerOf(clients.get(client));
  }

  <T extends Actor> T copy(T actor, int client) {
    game.runUntil(() -> game.copyOf(actor, clients.get(client)) != null);
    return requireNonNull(game.copyOf(actor, clients.get(client)));
  }

  /** Gives a client a pawn, and returns their copy of it. */
  <T extends Actor> T give(T pawn, int client) {
    player(client).possess(pawn);
    T copy = copy(pawn, client);
    game.runUntil(copy::isLocallyOwned);
    return copy;
  }

  void waitSeconds(int seconds) {
    game.run(Duration.ofSeconds(seconds));
  }

  static void check(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException("The run is invalid: " + problem);
    }
  }

  @Override
  public void close() {
    game.close();
  }
}
