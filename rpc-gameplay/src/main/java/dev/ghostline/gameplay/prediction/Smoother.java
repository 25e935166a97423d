package dev.ghostline.gameplay.prediction;

import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where an owner draws its pawn: between its last two steps, plus a correction that fades. */
final class Smoother {
  /** A position and a rotation. */
  static final class Place {
    final Vector3f position = new Vector3f();
    final Quaternionf rotation = new Quaternionf();
  }

  final Place previous = new Place();
  final Place current = new Place();
  final Place shown = new Place();
  private final Place error = new Place();
  private final Place before = new Place();
  private final Quaternionf scratch = new Quaternionf();
  private float duration = 0.15f;
  private float left;

  void setDuration(float seconds) {
    duration = seconds;
    left = Math.min(left, seconds);
  }

  /** Before {@link #current} moves on by a step. */
  void shift() {
    previous.position.set(current.position);
    previous.rotation.set(current.rotation);
  }

  /** Before a correction rewrites the steps. */
  void remember(float blend) {
    show(blend, 0);
    before.position.set(shown.position);
    before.rotation.set(shown.rotation);
  }

  /** After it: what is shown stays as it was, and glides from there. */
  void absorb(float blend) {
    snap();
    show(blend, 0);
    before.position.sub(shown.position, error.position);
    before.rotation.mul(shown.rotation.invert(scratch), error.rotation);
    left = duration;
  }

  /** Shows another place for now, and glides from there. */
  void glideFrom(Vector3fc position, Quaternionfc rotation) {
    before.position.set(position);
    before.rotation.set(rotation);
    absorb(0);
    show(0, 0);
  }

  void snap() {
    left = 0;
  }

  void show(float blend, float elapsed) {
    previous.position.lerp(current.position, blend, shown.position);
    previous.rotation.nlerp(current.rotation, blend, shown.rotation);
    left = Math.max(0, left - elapsed);
    if (left > 0) {
      shown.position.fma(left / duration, error.position);
      shown.rotation.premul(scratch.identity().nlerp(error.rotation, left / duration));
    }
  }
}
