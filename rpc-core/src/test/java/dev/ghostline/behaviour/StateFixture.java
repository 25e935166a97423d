package dev.ghostline.behaviour;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A game in plaintext, so that its wire can be read, with the steps that tests of state share. */
abstract class StateFixture {
  static final LinkFaults SLOW = LinkFaults.NONE.withDelay(Duration.ofMillis(40));
  static final LinkFaults BAD =
      SLOW.withLoss(0.2)
          .withJitter(Duration.ofMillis(20))
          .withReordering(0.1)
          .withDuplication(0.05);

  final Schema schema;
  SimulatedGame game;
  World world;

  StateFixture(Class<?>... classes) {
    schema = Schema.of(classes);
  }

  @BeforeEach
  final void start() {
    restart(0, builder -> {});
  }

  @AfterEach
  final void stop() {
    game.close();
  }

  final void restart(long seed, Consumer<NetServer.Builder> settings) {
    if (game != null) {
      game.close();
    }
    game =
        new SimulatedGame(
            new SimulatedNetwork(seed), schema, builder -> settings.accept(builder.plaintext()));
    world = game.server().world();
  }

  final NetClient connect() {
    return game.connect(NetClient.builder(schema).plaintext(), game.network().open());
  }

  final NetClient join() {
    return game.awaitJoin(connect());
  }

  /** Long enough for a line without loss to deliver and acknowledge everything. */
  final void settle() {
    game.run(Duration.ofMillis(600));
  }

  final void heal() {
    game.network().clearFaults();
    game.run(Duration.ofSeconds(3));
  }

  final void steps(int count) {
    for (int i = 0; i < count; i++) {
      game.step();
    }
  }

  /** Steps until a client has an actor, and returns its copy. */
  final <T extends Actor> T await(T actor, NetClient client) {
    game.runUntil(() -> game.copyOf(actor, client) != null);
    return game.copyOf(actor, client);
  }

  /** Loses all that one endpoint sends to another during some steps. */
  final void lose(NetEndpoint from, NetEndpoint to, int steps) {
    game.network()
        .setFaults(game.transportOf(from), game.transportOf(to), LinkFaults.NONE.withLoss(1));
    steps(steps);
    game.network().clearFaults();
  }

  /** The UDP payload that the server sends during some steps. */
  final long bytesSentIn(int steps) {
    long before = game.transportOf(game.server()).bytesSent();
    steps(steps);
    return game.transportOf(game.server()).bytesSent() - before;
  }
}
