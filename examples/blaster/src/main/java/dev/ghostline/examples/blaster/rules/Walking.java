package dev.ghostline.examples.blaster.rules;

import dev.ghostline.examples.blaster.level.Block;
import dev.ghostline.examples.blaster.level.Level;

/** One step of running, jumping and bumping into blocks. It gives the same on every machine. */
final class Walking {
  static final float SPEED = 6;

  private static final float AIMING_SHARE = 0.55f;
  private static final float BUFFED_SHARE = 1.6f;
  private static final float GROUND_ACCELERATION = 45;
  private static final float AIR_ACCELERATION = 14;
  private static final float GRAVITY = 20;
  private static final float JUMP = 7.4f;
  private static final float BUFFED_JUMP = 11;
  private static final float RADIUS = 0.4f;
  private static final float HEIGHT = 1.8f;

  /** More than quantization can sink the feet into what they stand on. */
  private static final float SKIN = 0.003f;

  private Walking() {}

  static Motion step(Level level, Motion from, Input input, float seconds) {
    float sin = (float) StrictMath.sin(input.yaw());
    float cos = (float) StrictMath.cos(input.yaw());
    float pace = topSpeed(from, input) / Math.max(1, length(input.forward(), input.strafe()));
    float lackX = (input.strafe() * cos - input.forward() * sin) * pace - from.speedX();
    float lackZ = (-input.strafe() * sin - input.forward() * cos) * pace - from.speedZ();
    float push = (from.grounded() ? GROUND_ACCELERATION : AIR_ACCELERATION) * seconds;
    float share = push / Math.max(push, length(lackX, lackZ));
    float speedX = from.speedX() + lackX * share;
    float speedZ = from.speedZ() + lackZ * share;
    float speedY = from.speedY() - GRAVITY * seconds;
    if (input.jump() && from.grounded() && !from.frozen()) {
      speedY = from.jumpBuffSteps() > 0 ? BUFFED_JUMP : JUMP;
    }

    // One axis at a time, so that a fighter slides along what is in the way.
    if (isBlocked(level, from.x() + speedX * seconds, from.y(), from.z(), from)) {
      speedX = 0;
    }
    float x = from.x() + speedX * seconds;
    if (isBlocked(level, x, from.y(), from.z() + speedZ * seconds, from)) {
      speedZ = 0;
    }
    float z = from.z() + speedZ * seconds;
    float y = from.y() + speedY * seconds;
    Block ground = speedY < 0 ? level.obstacle(x, y, z, RADIUS - 2 * SKIN, HEIGHT) : null;
    return new Motion(
        x,
        ground == null ? y : ground.maxY(),
        z,
        speedX,
        ground == null ? speedY : 0,
        speedZ,
        from.frozen() ? from.yaw() : input.yaw(),
        ground != null,
        from.frozen(),
        Math.max(0, from.speedBuffSteps() - 1),
        Math.max(0, from.jumpBuffSteps() - 1));
  }

  private static float topSpeed(Motion from, Input input) {
    float speed = SPEED * (input.aim() ? AIMING_SHARE : 1);
    return from.frozen() ? 0 : speed * (from.speedBuffSteps() > 0 ? BUFFED_SHARE : 1);
  }

  /** One who grazes a block already is a little thinner, or they would stick to it. */
  private static boolean isBlocked(Level level, float x, float y, float z, Motion from) {
    if (Math.max(Math.abs(x), Math.abs(z)) > level.halfWidth() - RADIUS + SKIN) {
      return true;
    }
    Block block = level.obstacle(x, y + SKIN, z, RADIUS, HEIGHT);
    return block != null && gap(block, x, z) < gap(block, from.x(), from.z());
  }

  private static float gap(Block block, float x, float z) {
    return Math.max(
        Math.max(block.minX() - x, x - block.maxX()), Math.max(block.minZ() - z, z - block.maxZ()));
  }

  private static float length(float a, float b) {
    return (float) Math.sqrt(a * a + b * b);
  }
}
