package dev.ghostline.gameplay.ride;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;

/** Ann and Bob on lines of 150 ms, at 60 Hz. */
abstract class RideFixture {
  static final LinkFaults STEADY = LinkFaults.NONE.withDelay(Duration.ofMillis(75));
  static final LinkFaults LOSSY = STEADY.withJitter(Duration.ofMillis(15)).withLoss(0.05);
  static final Quaternionfc UNTURNED = new Quaternionf();

  final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(1),
          Harbour.SCHEMA,
          server -> server.plaintext().cullDistance(200).rejoinGrace(Duration.ofSeconds(30)));
  final World world = game.server().world();
  final NetClient ann;
  final NetClient bob;

  RideFixture() {
    game.network().setFaults(STEADY);
    ann = join();
    bob = join();
  }

  @AfterEach
  void close() {
    game.close();
  }

  final NetClient join() {
    NetClient client =
        game.awaitJoin(
            game.connect(NetClient.builder(Harbour.SCHEMA).plaintext(), game.network().open()));
    game.playerOf(client).setViewPoint(0, 0, 0);
    return client;
  }

  /** The client freezes, and a second later its player is back with another. */
  final NetClient rejoin(NetClient client) {
    game.setStalled(client, true);
    run(1);
    return game.awaitJoin(
        game.connect(
            NetClient.builder(Harbour.SCHEMA).plaintext().rejoin(client.rejoinToken()),
            game.network().open()));
  }

  final Sailor sailorOf(NetClient client, Barge ground, float x, float z) {
    Sailor sailor =
        world.spawn(
            Sailor.class,
            null,
            spawned ->
                spawned.legs.teleport(new Sailor.State(ground == null ? 0 : ground.netId(), x, z)));
    game.playerOf(client).possess(sailor);
    return sailor;
  }

  /** One that sails in circles, as Bob steers it. */
  final Barge steeredBarge() {
    Barge barge = world.spawn(Barge.class, game.playerOf(bob));
    on(bob, barge).helm.course = new Barge.Course(3, 0.5f);
    run(1);
    return barge;
  }

  final <T extends Actor> T on(NetClient client, T actor) {
    game.runUntil(() -> game.copyOf(actor, client) != null);
    return game.copyOf(actor, client);
  }

  final void run(double seconds) {
    run(seconds, () -> {});
  }

  final void run(double seconds, Runnable afterEachFrame) {
    for (int i = 0; i < Math.round(seconds * Harbour.RATE); i++) {
      game.step();
      afterEachFrame.run();
    }
  }

  /** The furthest that something is drawn from where it was a frame before. */
  final float longestMove(Supplier<Vector3f> drawn, double seconds) {
    Vector3f last = drawn.get();
    float[] longest = {0};
    run(
        seconds,
        () -> {
          longest[0] = Math.max(longest[0], drawn.get().distance(last));
          last.set(drawn.get());
        });
    return longest[0];
  }
}
