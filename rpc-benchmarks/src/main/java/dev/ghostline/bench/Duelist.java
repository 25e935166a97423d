package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.rewind.Pose;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A player of the rewind scenario, who strafes along x and shoots through the input stream. */
@NetClass
class Duelist extends Actor {
  static final float SPEED = 5;

  enum Shot {
    NONE,
    AIMED,
    CLEAR
  }

  /** A shot goes to the point (x, y, 0). */
  record Input(int strafe, Shot shot, float x, float y) {
    static final Input IDLE = new Input(0, Shot.NONE, 0, 0);
  }

  record State(
      @Quantized(min = -1000, max = 1000, precision = 0.001) float x,
      @Quantized(min = -1000, max = 1000, precision = 0.001) float speed) {}

  /** The scenario's setting, as a service of both sides. */
  record Agility(float acceleration) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, State> {
    Supplier<Input> hands = () -> Input.IDLE;
    ObjDoubleConsumer<Input> trigger = (input, viewTime) -> {};

    Legs() {
      super(60, new State(0, 0));
    }

    @Override
    protected Input sampleInput() {
      return hands.get();
    }

    @Override
    protected Input idleInput(State state) {
      return Input.IDLE;
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      float most = world().service(Agility.class).acceleration * seconds;
      float speed =
          state.speed + Math.max(-most, Math.min(most, input.strafe * SPEED - state.speed));
      return new State(state.x + speed * seconds, speed);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, 0);
      rotation.rotationY(state.speed * 0.05f);
    }

    @Override
    protected void onInput(Input input, double viewTime) {
      if (input.shot != Shot.NONE) {
        trigger.accept(input, viewTime);
      }
    }
  }

  final Legs legs = addComponent(Legs.class);
  final NetTransform transform = addComponent(NetTransform.class);
  private final Humanoid body = new Humanoid();

  void pose(Pose pose) {
    body.pose(transform.position(), transform.rotation(), pose);
  }
}
