package dev.ghostline.gameplay;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;

/** The networks that these tests play on. */
final class Lines {
  static final LinkFaults STEADY = roundTrip(150);

  /** 150 ms there and back, 20 ms of jitter either way on each leg, and 5% loss on each. */
  static final LinkFaults BAD = STEADY.withJitter(Duration.ofMillis(20)).withLoss(0.05);

  private Lines() {}

  static LinkFaults roundTrip(int millis) {
    return LinkFaults.NONE.withDelay(Duration.ofMillis(millis / 2));
  }

  /** Without encryption, whose key agreement would be most of these tests' time. */
  static SimulatedGame game(long seed, LinkFaults faults, Schema schema) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(faults);
    return new SimulatedGame(network, schema, NetServer.Builder::plaintext);
  }

  static NetClient join(SimulatedGame game, Schema schema) {
    return game.awaitJoin(
        game.connect(NetClient.builder(schema).plaintext(), game.network().open()));
  }

  static <T extends Actor> T awaitCopy(SimulatedGame game, T actor, NetClient client) {
    game.runUntil(() -> game.copyOf(actor, client) != null);
    return game.copyOf(actor, client);
  }

  static void run(SimulatedGame game, double seconds) {
    game.run(Duration.ofNanos((long) (seconds * 1e9)));
  }

  static void run(SimulatedGame game, double seconds, Runnable afterEachStep) {
    for (int i = 0; i < seconds * 60; i++) {
      game.step();
      afterEachStep.run();
    }
  }
}
