package phone;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Its owner walks to the goal, and stops there. */
@NetClass
abstract class Legs extends PredictedMovement<Legs.Input, Legs.State> {
  static final float GOAL = 5;

  record Input(@Quantized(min = -1, max = 1, precision = 0.02) float push) {}

  record State(float x) {}

  Legs() {
    super(60, new State(0));
  }

  @Override
  protected Input sampleInput() {
    return new Input(state().x() < GOAL ? 1 : 0);
  }

  @Override
  protected Input idleInput(State state) {
    return new Input(0);
  }

  @Override
  protected State step(State state, Input input, float seconds) {
    return new State(Math.min(GOAL, state.x() + input.push() * 10 * seconds));
  }

  @Override
  protected void locate(State state, Vector3f position, Quaternionf rotation) {
    position.set(state.x(), 0, 0);
  }
}
