package dev.ghostline.browser.tests;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.Trig;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Walks in curves. Its state is not quantized, so one wrong bit is a correction. */
@NetClass
abstract class Legs extends PredictedMovement<Legs.Input, Legs.State> {
  record Input(@Quantized(min = -1, max = 1, precision = 0.02) float turn, boolean walks) {}

  record State(float x, float y, float heading, int steps) {}

  private int sampled;

  Legs() {
    super(60, new State(0, 0, 0, 0));
  }

  @Override
  protected Input sampleInput() {
    return new Input((float) Trig.sin(sampled++ / 23.0), true);
  }

  @Override
  protected Input idleInput(State state) {
    return new Input(0, false);
  }

  @Override
  protected State step(State state, Input input, float seconds) {
    if (!input.walks()) {
      return state;
    }
    float heading = state.heading() + (1 + 2 * input.turn()) * seconds;
    return new State(
        state.x() + (float) Trig.cos(heading) * 4 * seconds,
        state.y() + (float) Trig.sin(heading) * 4 * seconds,
        heading,
        state.steps() + 1);
  }

  @Override
  protected void locate(State state, Vector3f position, Quaternionf rotation) {
    position.set(state.x(), state.y(), 0);
  }
}
