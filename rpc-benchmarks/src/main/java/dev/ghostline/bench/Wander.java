package dev.ghostline.bench;

import java.util.Random;

/** Steers toward a heading that changes at random, and faces the way that it moves. */
final class Wander implements Motion {
  private static final double SPEED = 3;
  private static final double FORCE = 15;
  private static final double DISC = 35;
  private static final double TURN_CHANCE = 0.05;

  private record Vector(double x, double y, double z) {
    Vector plus(Vector other, double times) {
      return new Vector(x + other.x * times, y + other.y * times, z + other.z * times);
    }

    Vector times(double factor) {
      return new Vector(x * factor, y * factor, z * factor);
    }

    double dot(Vector other) {
      return x * other.x + y * other.y + z * other.z;
    }

    Vector unit() {
      return times(1 / Math.sqrt(dot(this)));
    }

    Vector capped(double length) {
      return dot(this) > length * length ? unit().times(length) : this;
    }
  }

  private final Random random;
  private Vector position;
  private Vector velocity;
  private Vector heading;

  Wander(Random random, double x, double y, double z) {
    this.random = random;
    position = new Vector(x, y, z);
    velocity = anyDirection();
    heading = velocity;
  }

  private Vector anyDirection() {
    return new Vector(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).unit();
  }

  @Override
  public void advance(float[] poses, int at) {
    if (random.nextDouble() < TURN_CHANCE) {
      Vector forward = velocity.unit();
      Vector any = anyDirection();
      heading =
          forward.plus(
              any.plus(forward, -any.dot(forward)).unit(), DISC * Math.sqrt(random.nextDouble()));
    }
    velocity =
        velocity
            .plus(heading.unit().times(SPEED).plus(velocity, -1).capped(FORCE), 1 / FORCE)
            .capped(SPEED);
    position = position.plus(velocity, STEP);
    poses[at] = (float) position.x();
    poses[at + 1] = (float) position.y();
    poses[at + 2] = (float) position.z();
    // A yaw about y and then a pitch about x turn z into the velocity, and keep y up.
    double yaw = Math.atan2(velocity.x(), velocity.z()) / 2;
    double pitch = -Math.asin(velocity.unit().y()) / 2;
    poses[at + 3] = (float) (Math.cos(yaw) * Math.sin(pitch));
    poses[at + 4] = (float) (Math.sin(yaw) * Math.cos(pitch));
    poses[at + 5] = (float) (-Math.sin(yaw) * Math.sin(pitch));
    poses[at + 6] = (float) (Math.cos(yaw) * Math.cos(pitch));
  }
}
