package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;

/** An object with a position and a rotation, each to a thousandth. */
@NetClass
class Body extends Actor {
  static final double RANGE = 2000;
  static final double PRECISION = 0.001;

  @Replicated(condition = Condition.INITIAL_ONLY)
  int index;

  @Replicated
  @Quantized(min = -RANGE, max = RANGE, precision = PRECISION)
  float x;

  @Replicated
  @Quantized(min = -RANGE, max = RANGE, precision = PRECISION)
  float y;

  @Replicated
  @Quantized(min = -RANGE, max = RANGE, precision = PRECISION)
  float z;

  @Replicated
  @Quantized(min = -1, max = 1, precision = PRECISION)
  float qx;

  @Replicated
  @Quantized(min = -1, max = 1, precision = PRECISION)
  float qy;

  @Replicated
  @Quantized(min = -1, max = 1, precision = PRECISION)
  float qz;

  @Replicated
  @Quantized(min = -1, max = 1, precision = PRECISION)
  float qw = 1;

  void take(float[] poses) {
    int at = index * Motion.POSE;
    x = poses[at];
    y = poses[at + 1];
    z = poses[at + 2];
    qx = poses[at + 3];
    qy = poses[at + 4];
    qz = poses[at + 5];
    qw = poses[at + 6];
  }

  boolean isWithinOneStepOf(float[] poses) {
    int at = index * Motion.POSE;
    return near(x, poses[at])
        && near(y, poses[at + 1])
        && near(z, poses[at + 2])
        && near(qx, poses[at + 3])
        && near(qy, poses[at + 4])
        && near(qz, poses[at + 5])
        && near(qw, poses[at + 6]);
  }

  private static boolean near(float received, float truth) {
    return Math.abs(received - truth) <= PRECISION;
  }
}
