package dev.ghostline.examples.blaster.rules;

import dev.ghostline.examples.blaster.level.Level;
import org.joml.Vector3f;

/** The path of a projectile, in fixed steps, so that a grenade bounces alike on every side. */
final class Trajectory {
  static final float STEP = 1f / Rules.STEP_RATE;
  static final float RADIUS = 0.05f;

  private static final float REBOUND = 0.45f;
  private static final float FRICTION = 0.7f;
  private static final float AUDIBLE_SPEED = 1.5f;

  final WeaponKind.Ballistics ballistics;
  final Vector3f position;
  final Vector3f velocity;
  private final Level level;
  private final Vector3f next = new Vector3f();
  private final Vector3f previous = new Vector3f();
  private int steps;

  Trajectory(Level level, Launch launch) {
    this.level = level;
    ballistics = launch.ballistics();
    position = new Vector3f(launch.origin());
    previous.set(position);
    velocity = new Vector3f(launch.direction()).mul(ballistics.speed());
  }

  float age() {
    return steps * STEP;
  }

  /** Writes where it was at an age within its last step, and returns {@code into}. */
  Vector3f at(float pastAge, Vector3f into) {
    return position.lerp(previous, (age() - pastAge) / STEP, into);
  }

  boolean isSpent() {
    return age() >= ballistics.lifetime();
  }

  /** Moves on by one step, and returns whether it bounced hard enough to be heard. */
  boolean step() {
    steps++;
    previous.set(position);
    boolean heard = false;
    velocity.y -= ballistics.gravity() * STEP / 2;
    for (int axis = 0; axis < 3; axis++) {
      float speed = velocity.get(axis);
      next.set(position).setComponent(axis, position.get(axis) + speed * STEP);
      if (ballistics.bounces()
          && level.obstacle(next.x, next.y - RADIUS, next.z, RADIUS, 2 * RADIUS) != null) {
        velocity.mul(FRICTION).setComponent(axis, -speed * REBOUND);
        heard |= Math.abs(speed) > AUDIBLE_SPEED;
      } else {
        position.set(next);
      }
    }
    velocity.y -= ballistics.gravity() * STEP / 2;
    return heard;
  }
}
