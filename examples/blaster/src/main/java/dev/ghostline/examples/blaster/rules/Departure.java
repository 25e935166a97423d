package dev.ghostline.examples.blaster.rules;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A shot is judged from the eye. What is drawn starts at the muzzle, and merges into that path. */
final class Departure {
  private static final float MERGE_SECONDS = 0.25f;

  final Vector3fc muzzle;

  /** How long the path takes to draw level with the muzzle. */
  final float age;

  private final Vector3f aside = new Vector3f();

  Departure(Launch launch, Vector3fc muzzle) {
    this.muzzle = muzzle;
    float ahead = Math.max(0, muzzle.sub(launch.origin(), aside).dot(launch.direction()));
    aside.fma(-ahead, launch.direction());
    age = ahead / launch.ballistics().speed();
  }

  /** Moves the path's point of that age to where it is drawn, and returns it. */
  Vector3f shift(Vector3f point, float pathAge) {
    return point.fma(Math.max(0, 1 - (pathAge - age) / MERGE_SECONDS), aside);
  }
}
