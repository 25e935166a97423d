package dev.ghostline.gameplay.rewind;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A stretch of a line, perhaps with a thickness, and what it touches. Reused. */
final class Ray {
  static final float MISS = Float.POSITIVE_INFINITY;

  final Vector3f origin = new Vector3f();

  /** Of length one. */
  final Vector3f direction = new Vector3f();

  float length;
  float radius;
  private float near;
  private float far;

  /** One that is not finite, or has no direction, touches nothing, and this returns false. */
  boolean set(Vector3fc from, Vector3fc along, float range, float thickness) {
    origin.set(from);
    along.normalize(direction);
    radius = thickness;
    boolean valid = origin.isFinite() && direction.lengthSquared() > 0.5f && direction.isFinite();
    length = valid && range >= 0 ? Math.min(range, Float.MAX_VALUE) : -1;
    return length >= 0;
  }

  boolean touchesSphere(float x, float y, float z, float sphereRadius) {
    float dx = x - origin.x;
    float dy = y - origin.y;
    float dz = z - origin.z;
    float along =
        Math.max(0, Math.min(length, dx * direction.x + dy * direction.y + dz * direction.z));
    dx -= along * direction.x;
    dy -= along * direction.y;
    dz -= along * direction.z;
    // A thick ray swells a box along each axis, so a corner by the root of three.
    float reach = sphereRadius + radius * 1.74f;
    return dx * dx + dy * dy + dz * dz <= reach * reach;
  }

  /** How far along it enters a box, given as in {@link Pose#values}: 0 from inside, or a miss. */
  float enter(Skeleton.Box box, float[] values, int at) {
    if (length < 0 || !touchesSphere(values[at], values[at + 1], values[at + 2], box.radius())) {
      return MISS;
    }
    float x = values[at + 3];
    float y = values[at + 4];
    float z = values[at + 5];
    float w = values[at + 6];
    near = 0;
    far = length;
    // The columns of the rotation's matrix are the box's axes.
    clip(values, at, 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), box.x());
    clip(values, at, 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), box.y());
    clip(values, at, 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), box.z());
    return near <= far ? near : MISS;
  }

  /** Keeps the part between the two faces that an axis points through. */
  private void clip(float[] values, int at, float x, float y, float z, float halfExtent) {
    float toCenter =
        (values[at] - origin.x) * x
            + (values[at + 1] - origin.y) * y
            + (values[at + 2] - origin.z) * z;
    float pace = direction.x * x + direction.y * y + direction.z * z;
    float half = halfExtent + radius;
    if (pace != 0) {
      float one = (toCenter - half) / pace;
      float other = (toCenter + half) / pace;
      near = Math.max(near, Math.min(one, other));
      far = Math.min(far, Math.max(one, other));
    } else if (Math.abs(toCenter) > half) {
      far = -1;
    }
  }
}
