package dev.ghostline.bench.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Sails at 4 m/s, and turns as its owner steers. */
@NetClass
class Raft extends Piece {
  record State(float x, float z, float yaw) {}

  @NetClass
  abstract static class Helm extends PredictedMovement<Float, State> {
    float radiansPerSecond;

    Helm() {
      super(RATE, new State(0, 0, 0));
    }

    @Override
    protected Float sampleInput() {
      return radiansPerSecond;
    }

    @Override
    protected Float idleInput(State state) {
      return 0f;
    }

    @Override
    protected State step(State state, Float turn, float seconds) {
      return new State(
          state.x + 4 * seconds * (float) StrictMath.cos(state.yaw),
          state.z - 4 * seconds * (float) StrictMath.sin(state.yaw),
          state.yaw + turn * seconds);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, state.z);
      rotation.rotationY(state.yaw);
    }
  }

  final Helm helm = addComponent(Helm.class);
}
