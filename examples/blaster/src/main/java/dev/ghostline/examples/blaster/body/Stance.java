package dev.ghostline.examples.blaster.body;

import org.joml.Vector3f;

/** All that a pose depends on. The character stands at the origin and faces along -z. */
public final class Stance {
  /** The {@link #foregrip} of a long weapon, which the left arm reaches in any pose. */
  public static final float LONG_FOREGRIP = 0.18f;

  /** Meters a second, in the character's own axes. */
  public final Vector3f velocity = new Vector3f();

  /** Seconds on any clock, which paces the steps. */
  public double time;

  /** Radians above the horizon. */
  public float pitch;

  /** How far the left hand holds the weapon in front of the right, in meters. */
  public float foregrip;

  /** The latest gesture. */
  public Gesture gesture = Gesture.RELOAD;

  /** How far into that gesture the arms are: 0 on the weapon, and 1 at its furthest. */
  public float reach;
}
