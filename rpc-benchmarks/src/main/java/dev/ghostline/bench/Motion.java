package dev.ghostline.bench;

import java.util.Random;

/**
 * How one object moves, a twentieth of a second at a time. The first three are the public Unity
 * netcode benchmark's.
 */
interface Motion {
  int HERTZ = 20;
  double STEP = 1.0 / HERTZ;

  /** A pose is x, y and z, and then a quaternion's x, y, z and w. */
  int POSE = 7;

  /** Writes the next pose at {@code at}, where the rotation starts out as none. */
  void advance(float[] poses, int at);

  static Motion sineY(Random random) {
    double[] origin = {
      random.nextDouble(-100, 100), random.nextDouble(-100, 100), random.nextDouble(-100, 100)
    };
    return sine(origin, new double[] {0, random.nextDouble(0.5, 1), 0}, random.nextDouble(0.5, 1));
  }

  static Motion sineXyz(Random random) {
    double[] amplitude = {
      random.nextDouble(-50, 50), random.nextDouble(-50, 50), random.nextDouble(-50, 50)
    };
    return sine(new double[3], amplitude, random.nextDouble(0.5, 1));
  }

  static Motion wander(Random random) {
    return new Wander(
        random,
        random.nextDouble(-100, 100),
        random.nextDouble(-100, 100),
        random.nextDouble(-100, 100));
  }

  /** A new place anywhere in the range on every tick, which nothing can predict. */
  static Motion jumps(Random random) {
    return (poses, at) -> {
      for (int axis = 0; axis < 3; axis++) {
        poses[at + axis] = (float) random.nextDouble(-Body.RANGE, Body.RANGE);
      }
    };
  }

  private static Motion sine(double[] origin, double[] amplitude, double frequency) {
    return new Motion() {
      private int tick;

      @Override
      public void advance(float[] poses, int at) {
        double phase = Math.sin(frequency * STEP * tick++);
        for (int axis = 0; axis < 3; axis++) {
          poses[at + axis] = (float) (origin[axis] + amplitude[axis] * phase);
        }
      }
    };
  }
}
