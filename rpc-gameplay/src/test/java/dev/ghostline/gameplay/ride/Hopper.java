package dev.ghostline.gameplay.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.Steps;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Jumps straight up from a lift, flies in the world, and lands on it again. */
@NetClass
public class Hopper extends Prop {
  public record State(long lift, boolean stands, float y, float speed) {}

  @NetClass
  public abstract static class Spring extends PredictedMovement<Boolean, State>
      implements Grounded<State> {
    private final Steps steps = Steps.of(this);
    boolean jumps;

    Spring() {
      super(Harbour.RATE, new State(0, false, 0, 0));
    }

    @Override
    protected Boolean sampleInput() {
      boolean sampled = jumps;
      jumps = false;
      return sampled;
    }

    @Override
    protected Boolean idleInput(State state) {
      return false;
    }

    @Override
    protected State step(State state, Boolean jump, float seconds) {
      if (!(world().findActor(state.lift) instanceof Prop lift) || (state.stands && !jump)) {
        return state;
      }
      float floor = steps.toWorld(lift.transform, new Vector3f()).y;
      if (state.stands) {
        float speed = 4 + steps.velocityOf(lift.transform, new Vector3f()).y;
        return new State(state.lift, false, floor, speed);
      }
      float y = state.y + state.speed * seconds;
      return y <= floor
          ? new State(state.lift, true, 0, 0)
          : new State(state.lift, false, y, state.speed - 10 * seconds);
    }

    @Override
    public NetTransform groundOf(State state) {
      return state.stands && world().findActor(state.lift) instanceof Prop lift
          ? lift.transform
          : null;
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(0, state.y, 0);
    }
  }

  public final Spring spring = addComponent(Spring.class);
}
