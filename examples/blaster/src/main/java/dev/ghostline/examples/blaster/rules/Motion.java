package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.Quantized;
import org.joml.Vector3fc;

/**
 * All that a step of movement reads and changes. That includes the buffs, so they are predicted.
 */
record Motion(
    @Quantized(min = -64, max = 64, precision = 0.002) float x,
    @Quantized(min = -64, max = 64, precision = 0.002) float y,
    @Quantized(min = -64, max = 64, precision = 0.002) float z,
    @Quantized(min = -40, max = 40, precision = 0.02) float speedX,
    @Quantized(min = -40, max = 40, precision = 0.02) float speedY,
    @Quantized(min = -40, max = 40, precision = 0.02) float speedZ,
    @Quantized(min = -3.1416, max = 3.1416, precision = 0.002) float yaw,
    boolean grounded,
    boolean frozen,
    int speedBuffSteps,
    int jumpBuffSteps) {

  static Motion standing(Vector3fc at, float yaw) {
    return new Motion(at.x(), at.y(), at.z(), 0, 0, 0, yaw, true, false, 0, 0);
  }

  /** The same, but deaf to the controls. */
  Motion freeze() {
    return new Motion(
        x, y, z, speedX, speedY, speedZ, yaw, grounded, true, speedBuffSteps, jumpBuffSteps);
  }

  Motion withBuffs(int speedSteps, int jumpSteps) {
    return new Motion(
        x, y, z, speedX, speedY, speedZ, yaw, grounded, frozen, speedSteps, jumpSteps);
  }

  float groundSpeed() {
    return (float) Math.sqrt(speedX * speedX + speedZ * speedZ);
  }
}
