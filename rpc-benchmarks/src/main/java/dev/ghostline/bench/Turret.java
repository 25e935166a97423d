package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Server;

/**
 * The actor of the call benchmarks. Its hooks only keep their arguments from being optimized away.
 */
@NetClass
abstract class Turret extends Actor {
  long runs;
  double sum;

  @Server(reliable = true)
  abstract void fire(
      int target,
      float yaw,
      @Quantized(min = -90, max = 90, precision = 0.01) float pitch,
      boolean burst);

  @Server(reliable = false)
  abstract void aim(
      int target,
      float yaw,
      @Quantized(min = -90, max = 90, precision = 0.01) float pitch,
      boolean burst);

  @NetMulticast(reliable = true)
  abstract void flash(
      int target,
      float yaw,
      @Quantized(min = -90, max = 90, precision = 0.01) float pitch,
      boolean burst);

  boolean fire_Validate(int target, float yaw, float pitch, boolean burst) {
    return target >= 0;
  }

  void fire_Implementation(int target, float yaw, float pitch, boolean burst) {
    runs++;
    sum += burst ? target : yaw + pitch;
  }

  boolean aim_Validate(int target, float yaw, float pitch, boolean burst) {
    return target >= 0;
  }

  void aim_Implementation(int target, float yaw, float pitch, boolean burst) {
    fire_Implementation(target, yaw, pitch, burst);
  }

  void flash_Implementation(int target, float yaw, float pitch, boolean burst) {
    fire_Implementation(target, yaw, pitch, burst);
  }
}
