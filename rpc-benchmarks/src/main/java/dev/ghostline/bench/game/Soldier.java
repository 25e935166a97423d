package dev.ghostline.bench.game;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A predicted player. The server judges its shots with rewind, and shows them to all who see it.
 */
@NetClass
abstract class Soldier extends Figure {
  private static final Skeleton BODY =
      Skeleton.builder().head("head", 0.2f, 0.25f, 0.2f).box("body", 0.5f, 1.5f, 0.3f).build();

  record Input(
      @Quantized(min = -1, max = 1, precision = 0.02) float forward,
      @Quantized(min = -1, max = 1, precision = 0.02) float strafe,
      @Quantized(min = -4, max = 4, precision = 0.001) float yaw,
      @Quantized(min = -2, max = 2, precision = 0.001) float pitch,
      boolean fire) {}

  record State(
      @Quantized(min = 0, max = 1000, precision = 0.001) float x,
      @Quantized(min = 0, max = 1000, precision = 0.001) float z,
      @Quantized(min = -10, max = 10, precision = 0.001) float speedX,
      @Quantized(min = -10, max = 10, precision = 0.001) float speedZ,
      @Quantized(min = -4, max = 4, precision = 0.001) float yaw) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, State> {
    /** The share of the way to the wanted velocity that one step covers. */
    private static final float GRIP = 0.15f;

    @Nullable Hands hands;

    Legs() {
      super(Match.CLIENT_HERTZ, new State(0, 0, 0, 0, 0));
    }

    @Override
    protected Input sampleInput() {
      return hands == null ? idleInput(state()) : hands.next();
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0, 0, state.yaw, 0, false);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      float sin = (float) StrictMath.sin(input.yaw);
      float cos = (float) StrictMath.cos(input.yaw);
      float scale = TOP_SPEED / Math.max(1, Vector3f.length(input.forward, input.strafe, 0));
      float wantedX = scale * (input.forward * sin + input.strafe * cos);
      float wantedZ = scale * (input.forward * cos - input.strafe * sin);
      float speedX = state.speedX + GRIP * (wantedX - state.speedX);
      float speedZ = state.speedZ + GRIP * (wantedZ - state.speedZ);
      Field field = ((Soldier) actor()).field();
      return new State(
          field.clamp(state.x + speedX * seconds),
          field.clamp(state.z + speedZ * seconds),
          speedX,
          speedZ,
          input.yaw);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, state.z);
      rotation.rotationY(state.yaw);
    }

    @Override
    protected void onInput(Input input, double viewTime) {
      if (input.fire) {
        ((Soldier) actor()).fire(input, viewTime);
      }
    }
  }

  final Legs legs = addComponent(Legs.class);
  int shots;
  int flashes;
  private final Vector3f eye = new Vector3f();
  private final Vector3f aim = new Vector3f();
  private final Hit hit = new Hit();
  private @Nullable Rewind rewind;

  /** On the server. */
  void enter(Rewind arena, float x, float z) {
    rewind = arena;
    legs.teleport(new State(x, z, 0, 0, 0));
    arena.track(
        this,
        BODY,
        pose -> {
          pose.set(0, 0, 1.63f, 0);
          pose.set(1, 0, 0.75f, 0);
          pose.transform(transform.position(), transform.rotation());
        });
  }

  private void fire(Input input, double viewTime) {
    shots++;
    if (rewind == null) {
      return;
    }
    eye.set(transform.position()).add(0, 1.4f, 0);
    aim.set(0, 0, 1).rotateX(input.pitch).rotateY(input.yaw);
    if (rewind.ray(this, rewind.shotTime(this, viewTime), eye, aim, 100, hit)) {
      Figure target = (Figure) requireNonNull(hit.target());
      target.health = target.health > 25 ? target.health - 25 : 100;
    }
    multicastFlash();
  }

  @NetMulticast(reliable = false)
  abstract void multicastFlash();

  void multicastFlash_Implementation() {
    flashes++;
  }
}
