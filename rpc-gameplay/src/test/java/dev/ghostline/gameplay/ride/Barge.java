package dev.ghostline.gameplay.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A square deck that sails where its owner steers, and keeps its course without one. */
@NetClass
public class Barge extends Prop {
  public static final float HALF_SIDE = 4;

  public record Course(float speed, float turn) {}

  public record State(float x, float z, float yaw) {}

  @NetClass
  public abstract static class Helm extends PredictedMovement<Course, State> {
    public Course course = new Course(0, 0);

    Helm() {
      super(Harbour.RATE, new State(0, 0, 0));
    }

    @Override
    protected Course sampleInput() {
      return course;
    }

    @Override
    protected Course idleInput(State state) {
      return course;
    }

    @Override
    protected State step(State state, Course input, float seconds) {
      float way = input.speed * seconds;
      return new State(
          state.x + way * (float) Math.cos(state.yaw),
          state.z - way * (float) Math.sin(state.yaw),
          state.yaw + input.turn * seconds);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, state.z);
      rotation.rotationY(state.yaw);
    }
  }

  public final Helm helm = addComponent(Helm.class);
}
