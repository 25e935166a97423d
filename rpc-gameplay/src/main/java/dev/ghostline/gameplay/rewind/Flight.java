package dev.ghostline.gameplay.rewind;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A ballistic projectile, and how much of its path {@link Rewind#projectile} has judged. It may be
 * launched again and again. One thread at a time.
 */
public final class Flight {
  private static final float LONGEST_SECONDS = 60;

  final float radius;
  final float lifetime;
  private final Vector3f gravity;
  private final Vector3f start = new Vector3f();
  private final Vector3f velocity = new Vector3f();
  double launchTime;
  double judged;
  boolean over = true;

  /**
   * A kind of projectile, not yet launched.
   *
   * @param gravity its acceleration, such as (0, -9.8, 0)
   * @param radius its size against hit boxes; 0 for a point
   * @param lifetime the seconds after which it ends by itself, up to 60
   */
  public Flight(Vector3fc gravity, float radius, float lifetime) {
    if (!(gravity.isFinite() && radius >= 0 && lifetime > 0 && lifetime <= LONGEST_SECONDS)) {
      throw new IllegalArgumentException(
          "A flight needs finite gravity, a radius of 0 or more and a lifetime of up to 60 s, but"
              + " has "
              + gravity
              + ", "
              + radius
              + " and "
              + lifetime);
    }
    this.gravity = new Vector3f(gravity);
    this.radius = radius;
    this.lifetime = lifetime;
  }

  /**
   * Starts it at a time from {@link Rewind#shotTime}. With values that are not finite it is over.
   */
  public void launch(double time, Vector3fc from, Vector3fc withVelocity) {
    launchTime = time;
    start.set(from);
    velocity.set(withVelocity);
    judged = 0;
    over = !(Double.isFinite(time) && start.isFinite() && velocity.isFinite());
  }

  /** Whether it has hit a target or a wall, or outlived its lifetime. */
  public boolean isOver() {
    return over;
  }

  /**
   * The server time up to which it has been judged. Once it is over, that is within 1/60 s of its
   * impact, and so the moment at which to judge a blast.
   */
  public double time() {
    return launchTime + judged;
  }

  /** Writes where it is this long after its launch, and returns {@code into}. */
  public Vector3f positionAfter(double seconds, Vector3f into) {
    return into.set(start)
        .fma((float) seconds, velocity)
        .fma((float) (seconds * seconds / 2), gravity);
  }
}
