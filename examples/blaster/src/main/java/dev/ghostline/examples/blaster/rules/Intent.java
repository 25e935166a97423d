package dev.ghostline.examples.blaster.rules;

import org.joml.Vector3f;

/** What a player wants of their fighter. It keeps its values from one step to the next. */
public final class Intent {
  /** The steepest aim, in radians. */
  public static final float MOST_PITCH = 1.45f;

  /** From -1 to 1. */
  public float forward;

  /** From -1 to 1, which is to the right. */
  public float strafe;

  /** Radians to the left of -z. */
  public float yaw;

  /** Radians above the horizon. */
  public float pitch;

  public boolean jump;
  public boolean aim;
  public boolean fire;
  public boolean reload;
  public boolean swap;
  public boolean pickUp;
  public boolean drop;
  public boolean throwGrenade;

  /** Writes the direction of a yaw and a pitch, and returns {@code into}. */
  public static Vector3f direction(float yaw, float pitch, Vector3f into) {
    return into.set(0, 0, -1).rotateX(pitch).rotateY(yaw);
  }

  /** The same angle, from -π to π. */
  public static float wrap(float radians) {
    return (float) Math.IEEEremainder(radians, 2 * Math.PI);
  }
}
