package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Intent;
import dev.ghostline.examples.blaster.rules.Weapon;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The camera. It turns with the mouse in every frame, without waiting for a step. */
final class Lens {
  private static final float FIELD_OF_VIEW = (float) Math.toRadians(68);
  private static final float SCOPE_ZOOM = 3;

  final Vector3f eye = new Vector3f(0, 10, 0);
  final Quaternionf rotation = new Quaternionf();
  private final Matrix4f matrix = new Matrix4f();
  private final Quaternionf inverse = new Quaternionf();
  private float zoom = 1;
  private float rise;

  /** From a fighter's eyes, or from above them once they are eliminated. */
  void follow(Fighter self, float yaw, float pitch, float seconds) {
    Weapon weapon = self.inventory.held();
    float wanted = weapon != null && self.combat.isAiming() ? weapon.kind().sight.zoom() : 1;
    zoom += (wanted - zoom) * Math.min(1, 14 * seconds);
    rise = self.vitals.isAlive() ? 0 : rise + (5 - rise) * 2 * seconds;
    self.eye(eye).add(0, rise, 0);
    look(yaw, Math.max(-Intent.MOST_PITCH, pitch - rise / 12));
  }

  /** From anywhere. */
  void fly(Vector3fc from, float yaw, float pitch) {
    zoom = 1;
    eye.set(from);
    look(yaw, pitch);
  }

  /** The way that a fighter faces, as an angle about the vertical. */
  static float yawOf(Fighter fighter) {
    Vector3f ahead = new Vector3f(0, 0, -1).rotate(fighter.transform.rotation());
    return (float) Math.atan2(-ahead.x, -ahead.z);
  }

  void orbit(float angle) {
    eye.set(0, 16, 26).rotateY(angle);
    look(angle, -0.6f);
  }

  private void look(float yaw, float pitch) {
    rotation.rotationY(yaw).rotateX(pitch);
    float aspect = (float) Gdx.graphics.getWidth() / Math.max(1, Gdx.graphics.getHeight());
    matrix
        .setPerspective(FIELD_OF_VIEW / zoom, aspect, 0.05f, 150)
        .rotate(rotation.conjugate(inverse))
        .translate(-eye.x, -eye.y, -eye.z);
  }

  Matrix4f matrix() {
    return matrix;
  }

  float zoom() {
    return zoom;
  }

  boolean isScoped() {
    return zoom > SCOPE_ZOOM;
  }

  /** How far from the middle of the canvas something appears that is this far off the aim. */
  float onCanvas(float radians) {
    return (float) (Math.tan(radians) / Math.tan(FIELD_OF_VIEW / zoom / 2)) * Canvas.HEIGHT / 2;
  }
}
