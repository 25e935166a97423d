package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Server;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A pawn that runs and shoots, and throws if the server believes what its owner cannot do. */
@NetClass
abstract class Gunner extends Actor {
  private static final Skeleton BODY = Skeleton.builder().box("body", 1, 2, 1).build();
  private static final int RATE = 60;
  private static final int MAGAZINE = 5;
  private static final double LONGEST_REWIND = 0.4;
  private static final double HEAD_START = 0.25;
  private static final List<Gait> GAITS = List.of(Gait.values());

  enum Gait {
    WALK,
    RUN,
    CRAWL
  }

  record Input(
      @Quantized(min = -1, max = 1, precision = 0.02) float strafe,
      float aim,
      Gait gait,
      int request) {}

  record State(float x, @Quantized(min = 0, max = 9, precision = 0.1) float z, Gait gait) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, State> {
    private int steps;

    Legs() {
      super(RATE, new State(0, 0, Gait.WALK));
    }

    @Override
    protected Input sampleInput() {
      int request = steps % 4 == 0 ? gunner().ammo.predict(-1) : 0;
      return new Input(steps % 3 - 1, steps, GAITS.get(steps % 3), request);
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0, 0, state.gait(), 0);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      return new State(state.x() + input.strafe() * seconds, state.z() + 0.1f, input.gait());
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x(), 0, state.z());
    }

    @Override
    protected void onInput(Input input, double viewTime) {
      steps++;
      if (hasAuthority()) {
        require(Math.abs(input.strafe()) <= 1 && Float.isFinite(input.aim()), input);
        require(steps <= (world().serverTime() + HEAD_START) * RATE, steps + " steps");
        gunner().shoot(new Vector3f(input.aim(), 0, 1), viewTime, input.request());
      }
    }

    private Gunner gunner() {
      return (Gunner) actor();
    }
  }

  final Legs legs = addComponent(Legs.class);
  final NetTransform transform = addComponent(NetTransform.class);
  final PredictedInt ammo = addComponent(PredictedInt.class);
  private Rewind rewind;

  Gunner() {
    ammo.setRange(0, MAGAZINE);
    ammo.set(MAGAZINE);
  }

  void enter(Rewind arena) {
    rewind = arena;
    rewind.track(
        this,
        BODY,
        pose -> {
          pose.set(0, 0, 1, 0);
          pose.transform(transform.position(), transform.rotation());
        });
  }

  @Server(reliable = true, withValidation = false)
  abstract void serverFire(Vector3f direction, double viewTime, int request);

  void serverFire_Implementation(Vector3f direction, double viewTime, int request) {
    shoot(direction, viewTime, request);
    multicastShot(direction);
  }

  @NetMulticast(reliable = false)
  abstract void multicastShot(Vector3f direction);

  void multicastShot_Implementation(Vector3f direction) {}

  private void shoot(Vector3f direction, double viewTime, int request) {
    double time = rewind.shotTime(this, viewTime);
    double now = world().serverTime();
    require(time <= now && time >= now - LONGEST_REWIND, "a shot at " + time);
    rewind.ray(this, time, transform.position(), direction, 100, new Hit());
    ammo.answer(request, request == 0 ? 0 : -1);
    require(ammo.get() >= 0 && ammo.get() <= MAGAZINE, ammo.get() + " rounds");
  }

  private static void require(boolean possible, Object what) {
    if (!possible) {
      throw new AssertionError("The server accepted " + what);
    }
  }
}
