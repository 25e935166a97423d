package dev.ghostline.gameplay.interpolation;

import dev.ghostline.Actor;
import dev.ghostline.gameplay.internal.Placement;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** Which places a game has chosen for a transform to send, and in what form. */
final class Format {
  /** As many steps as a double counts exactly. */
  private static final double MOST_STEPS = 1L << 52;

  private final Placement sendable = new Placement();
  Axes axes = Axes.XYZ;
  double range = Double.POSITIVE_INFINITY;

  static void checkFinite(Actor actor, Vector3fc position, Quaternionfc rotation) {
    float turn = rotation.lengthSquared();
    if (!position.isFinite() || !(turn > 0 && Float.isFinite(turn))) {
      throw new IllegalArgumentException(
          actor + " cannot be at " + position + " with the rotation " + rotation);
    }
  }

  /** What an owner's client sets is not sent, and may follow from a server's wrong state. */
  void checkSendable(Actor actor, Vector3fc position, float stepsPerUnit) {
    checkRange(actor, position, Math.min(range, MOST_STEPS / stepsPerUnit));
  }

  void checkRange(Actor actor, Vector3fc position, double most) {
    float y = axes == Axes.XZ ? 0 : position.y();
    float z = axes == Axes.XY ? 0 : position.z();
    if (Math.max(Math.abs(position.x()), Math.max(Math.abs(y), Math.abs(z))) > most) {
      throw new IllegalArgumentException(
          actor + " cannot be at " + position + ", which is outside its range of ±" + most);
    }
  }

  /** A place without the axes that are left out. The result is reused. */
  Placement project(Placement place) {
    if (axes == Axes.XYZ) {
      return place;
    }
    Quaternionf turn = place.rotation;
    sendable.scale.set(place.scale);
    sendable.position.set(place.position).setComponent(axes == Axes.XY ? 2 : 1, 0);
    sendable.rotation.set(0, axes == Axes.XZ ? turn.y : 0, axes == Axes.XY ? turn.z : 0, turn.w);
    if (sendable.rotation.lengthSquared() > 0) {
      sendable.rotation.normalize();
    } else {
      sendable.rotation.identity();
    }
    return sendable;
  }
}
