package dev.ghostline.examples.blaster.rules;

import static java.util.Objects.requireNonNull;

import org.joml.Vector3f;

/** How a projectile's path begins. It travels exact, since a bounce magnifies any rounding. */
record Launch(WeaponKind weapon, Vector3f origin, Vector3f direction) {
  WeaponKind.Ballistics ballistics() {
    return requireNonNull(weapon.ballistics);
  }
}
