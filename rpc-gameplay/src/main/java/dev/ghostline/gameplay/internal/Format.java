package dev.ghostline.gameplay.internal;

import dev.ghostline.Actor;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Which places a game has chosen for a transform to send, and in what form. */
public final class Format {
  /** As many steps as a double counts exactly. */
  private static final double MOST_STEPS = 1L << 52;

  private @Nullable Placement scratch;

  /** The index of the axis that is left out, or -1. */
  public int leftOut = -1;

  private double range = Double.POSITIVE_INFINITY;

  public static boolean isFinite(Vector3fc position, Quaternionfc rotation) {
    float turn = rotation.lengthSquared();
    return position.isFinite() && turn > 0 && Float.isFinite(turn);
  }

  public static void checkFinite(Actor actor, Vector3fc position, Quaternionfc rotation) {
    if (!isFinite(position, rotation)) {
      throw new IllegalArgumentException(
          actor + " cannot be at " + position + " with the rotation " + rotation);
    }
  }

  /** What an owner's client sets is not sent, and may follow from a server's wrong state. */
  public void checkSendable(Actor actor, Vector3fc position, float stepsPerUnit) {
    checkRange(actor, position, Math.min(range, MOST_STEPS / stepsPerUnit));
  }

  public static void checkPrecision(double precision) {
    if (!(precision >= SentTransform.FINEST_PRECISION
        && precision <= SentTransform.COARSEST_PRECISION)) {
      throw new IllegalArgumentException(
          "The precision must be 0.000001 to 1,000, but is " + precision);
    }
  }

  public static void checkScale(Actor actor, Vector3fc scale) {
    if (!scale.isFinite()
        || Math.abs(scale.get(scale.maxComponent())) > SentTransform.LARGEST_SCALE) {
      throw new IllegalArgumentException(
          actor + " cannot have the scale " + scale + ", which is outside ±1,000,000");
    }
  }

  public void setRange(Actor actor, Vector3fc position, double most) {
    if (!(most > 0)) {
      throw new IllegalArgumentException("The range must be positive, but is " + most);
    }
    checkRange(actor, position, most);
    range = most;
  }

  private void checkRange(Actor actor, Vector3fc position, double most) {
    float y = leftOut == 1 ? 0 : position.y();
    float z = leftOut == 2 ? 0 : position.z();
    if (Math.max(Math.abs(position.x()), Math.max(Math.abs(y), Math.abs(z))) > most) {
      throw new IllegalArgumentException(
          actor + " cannot be at " + position + ", which is outside its range of ±" + most);
    }
  }

  /** A place without the axes that are left out. The result is reused. */
  Placement project(Placement place) {
    if (leftOut < 0) {
      return place;
    }
    scratch = scratch == null ? new Placement() : scratch;
    Placement sendable = scratch;
    Quaternionf turn = place.rotation;
    sendable.scale.set(place.scale);
    sendable.position.set(place.position).setComponent(leftOut, 0);
    sendable.rotation.set(0, leftOut == 1 ? turn.y : 0, leftOut == 2 ? turn.z : 0, turn.w);
    if (sendable.rotation.lengthSquared() > 0) {
      sendable.rotation.normalize();
    } else {
      sendable.rotation.identity();
    }
    return sendable;
  }
}
