package dev.ghostline.examples.blaster.level;

import org.joml.Vector3fc;

/** A solid box along the axes, in meters. Y is up. */
public record Block(float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
  /** One that stands on the floor, around a point. */
  static Block standing(float x, float z, float width, float depth, float height) {
    return new Block(x - width / 2, 0, z - depth / 2, x + width / 2, height, z + depth / 2);
  }

  /** This one after a quarter turn about the middle of the level. */
  Block turned() {
    return new Block(-maxZ, minY, minX, -minZ, maxY, maxX);
  }

  /** Whether it overlaps an upright box whose bottom is centered on a point. */
  boolean overlaps(float x, float y, float z, float radius, float height) {
    return x + radius > minX
        && x - radius < maxX
        && y + height > minY
        && y < maxY
        && z + radius > minZ
        && z - radius < maxZ;
  }

  /** How far a ray goes before it enters: 0 from inside, and infinity if it never does. */
  float distance(Vector3fc origin, Vector3fc direction) {
    float near = 0;
    float far = Float.POSITIVE_INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      float toMin = (axis == 0 ? minX : axis == 1 ? minY : minZ) - origin.get(axis);
      float toMax = (axis == 0 ? maxX : axis == 1 ? maxY : maxZ) - origin.get(axis);
      float pace = direction.get(axis);
      if (pace != 0) {
        near = Math.max(near, (pace > 0 ? toMin : toMax) / pace);
        far = Math.min(far, (pace > 0 ? toMax : toMin) / pace);
      } else if (toMin > 0 || toMax < 0) {
        return Float.POSITIVE_INFINITY;
      }
    }
    return near <= far ? near : Float.POSITIVE_INFINITY;
  }
}
