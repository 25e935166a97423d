package dev.ghostline.gameplay.view;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;

/** One client that watches things over 150 ms of round trip, at 60 Hz. */
abstract class ViewFixture {
  static final Schema SCHEMA = Schema.of(Thing.class, Car.class, Wheels.class, NetTransform.class);
  static final LinkFaults STEADY = LinkFaults.NONE.withDelay(Duration.ofMillis(75));
  static final float FRAME = 1 / 60f;

  @NetClass
  abstract static class Thing extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    final Vector3f next = new Vector3f();
    final List<Float> bangs = new ArrayList<>();
    float speed;

    @NetMulticast(reliable = true)
    abstract void bang();

    void bang_Implementation(RpcContext context) {
      transform.at(context.serverTime(), () -> bangs.add(x()));
    }

    float x() {
      return transform.position().x();
    }

    void moveTo(float x) {
      transform.setPosition(next.set(x, 0, 0));
    }

    @Override
    protected void tick(float seconds) {
      if (speed != 0) {
        moveTo(x() + speed * seconds);
      }
    }
  }

  /** Rolls at 20 m/s, whoever drives. */
  @NetClass
  abstract static class Wheels extends PredictedMovement<Boolean, Float> {
    Wheels() {
      super(60, 0f);
    }

    @Override
    protected Boolean sampleInput() {
      return true;
    }

    @Override
    protected Boolean idleInput(Float x) {
      return true;
    }

    @Override
    protected Float step(Float x, Boolean gas, float seconds) {
      return x + 20 * seconds;
    }

    @Override
    protected void locate(Float x, Vector3f position, Quaternionf rotation) {
      position.set(x, 0, 0);
    }
  }

  @NetClass
  abstract static class Car extends Thing {
    final Wheels wheels = addComponent(Wheels.class);
  }

  SimulatedGame game;
  World world;
  NetClient client;
  PlayerController player;
  ViewClock clock;

  ViewFixture() {
    start(1, STEADY);
  }

  final void start(long seed, LinkFaults line) {
    if (game != null) {
      game.close();
    }
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(line);
    game =
        new SimulatedGame(
            network, SCHEMA, server -> server.plaintext().cullDistance(500).checkDormancy());
    world = game.server().world();
    client = game.awaitJoin(game.connect(NetClient.builder(SCHEMA).plaintext(), network.open()));
    player = game.playerOf(client);
    player.setViewPoint(0, 0, 0);
    clock = ViewClock.of(client.world());
  }

  @AfterEach
  void close() {
    game.close();
  }

  <T extends Actor> T await(T actor) {
    game.runUntil(() -> game.copyOf(actor, client) != null);
    return game.copyOf(actor, client);
  }

  void run(double seconds) {
    run(seconds, () -> {});
  }

  void run(double seconds, Runnable afterEachFrame) {
    for (int i = 0; i < Math.round(seconds * 60); i++) {
      game.step();
      afterEachFrame.run();
    }
  }

  /** The speed at which a copy is drawn in each frame. */
  List<Float> speedsOf(Thing copy, double seconds) {
    List<Float> speeds = new ArrayList<>();
    float[] last = {copy.x()};
    run(
        seconds,
        () -> {
          speeds.add((copy.x() - last[0]) / FRAME);
          last[0] = copy.x();
        });
    return speeds;
  }
}
