package dev.ghostline.bench.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.Pushing;
import dev.ghostline.gameplay.prediction.SharedPhysics;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A player's pawn on the {@link Dock}. */
@NetClass
class Docker extends Crate {
  record Input(
      @Quantized(min = -1, max = 1, precision = 0.01) float x,
      @Quantized(min = -1, max = 1, precision = 0.01) float y) {
    static final Input NONE = new Input(0, 0);
  }

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, Dock.Motion>
      implements Pushing<Dock.Motion> {
    Input input = Input.NONE;
    Runnable beforeEachInput = () -> {};

    Legs() {
      super(RATE, Dock.Motion.at(0, 0));
    }

    @Override
    protected Input sampleInput() {
      beforeEachInput.run();
      return input;
    }

    @Override
    protected Input idleInput(Dock.Motion motion) {
      return Input.NONE;
    }

    @Override
    protected Dock.Motion step(Dock.Motion motion, Input keys, float seconds) {
      ((Docker) actor()).body.thing.restore(motion.wanting(keys.x, keys.y));
      return motion;
    }

    @Override
    public Dock.Motion afterPhysics(Dock.Motion motion) {
      return ((Docker) actor()).body.thing.save();
    }

    @Override
    protected void locate(Dock.Motion motion, Vector3f position, Quaternionf rotation) {
      motion.locate(position, rotation);
    }
  }

  /** Steps the dock on both ends. */
  @NetClass
  static class Physics extends SharedPhysics {
    int steps;

    Physics() {
      super(RATE);
    }

    @Override
    protected void step(float seconds) {
      steps++;
      Dock.of(world()).step(seconds);
    }
  }

  final Legs legs = addComponent(Legs.class);

  Docker() {
    body.thing = new Dock.Thing(/* walks= */ true);
  }
}
