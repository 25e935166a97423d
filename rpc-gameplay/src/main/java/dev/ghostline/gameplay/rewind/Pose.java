package dev.ghostline.gameplay.rewind;

import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where each box of a {@link Skeleton} is. The same code can fill one on the server, to be
 * recorded, and on a client, to be drawn and aimed at. One thread at a time.
 */
public final class Pose {
  /** A box is its center and then its unit quaternion. */
  static final int STRIDE = 7;

  final float[] values;
  private final Skeleton skeleton;
  private final Vector3f center = new Vector3f();
  private final Quaternionf rotation = new Quaternionf();
  private final Ray ray = new Ray();

  /** The box that {@link #enter} last found. */
  int enteredBox;

  /** How far along the ray it found that box. */
  float enteredBoxAt;

  /** A pose with every box upright at the origin. */
  public Pose(Skeleton skeleton) {
    this.skeleton = skeleton;
    values = new float[skeleton.size() * STRIDE];
    for (int at = 0; at < values.length; at += STRIDE) {
      values[at + 6] = 1;
    }
  }

  /** Its skeleton. */
  public Skeleton skeleton() {
    return skeleton;
  }

  /** Places an upright box by its center. */
  public void set(int box, float x, float y, float z) {
    set(box, center.set(x, y, z), rotation.identity());
  }

  /** Places a box by its center and its rotation, a unit quaternion. */
  public void set(int box, Vector3fc boxCenter, Quaternionfc boxRotation) {
    int at = box * STRIDE;
    values[at] = boxCenter.x();
    values[at + 1] = boxCenter.y();
    values[at + 2] = boxCenter.z();
    values[at + 3] = boxRotation.x();
    values[at + 4] = boxRotation.y();
    values[at + 5] = boxRotation.z();
    values[at + 6] = boxRotation.w();
  }

  /**
   * Turns all boxes about the origin and then moves them: from a character's space to the world.
   */
  public void transform(Vector3fc position, Quaternionfc turn) {
    for (int box = 0; box < skeleton.size(); box++) {
      set(
          box,
          center(box, center).rotate(turn).add(position),
          rotation(box, rotation).premul(turn));
    }
  }

  /** Writes a box's center, and returns {@code into}. */
  public Vector3f center(int box, Vector3f into) {
    int at = box * STRIDE;
    return into.set(values[at], values[at + 1], values[at + 2]);
  }

  /** Writes a box's rotation, and returns {@code into}. */
  public Quaternionf rotation(int box, Quaternionf into) {
    int at = box * STRIDE;
    return into.set(values[at + 3], values[at + 4], values[at + 5], values[at + 6]);
  }

  /**
   * Casts a ray at this pose alone, by the server's rules, so that a client can show a hit at once.
   * The hit has no target.
   *
   * @param radius the ray's thickness, as for a projectile; 0 for none
   */
  public boolean ray(Vector3fc origin, Vector3fc direction, float range, float radius, Hit hit) {
    ray.set(origin, direction, range, radius);
    if (enter(ray) == Ray.MISS) {
      hit.miss(ray, false);
      return false;
    }
    hit.set(null, skeleton, enteredBox, ray, enteredBoxAt);
    return true;
  }

  /** How far along a ray first touches any box. The box that it finds is a head, if it can be. */
  float enter(Ray cast) {
    float nearest = Ray.MISS;
    boolean foundHead = false;
    for (int box = 0; box < skeleton.size(); box++) {
      float distance = cast.enter(skeleton.boxes[box], values, box * STRIDE);
      if (distance == Ray.MISS) {
        continue;
      }
      boolean head = skeleton.isHead(box);
      if (nearest == Ray.MISS || (head == foundHead ? distance < enteredBoxAt : head)) {
        enteredBox = box;
        enteredBoxAt = distance;
        foundHead = head;
      }
      nearest = Math.min(nearest, distance);
    }
    return nearest;
  }

  /** The first box that is not finite, or whose rotation has no length; -1 if there is none. */
  int firstUnplacedBox() {
    for (int box = 0; box < skeleton.size(); box++) {
      float turn = rotation(box, rotation).lengthSquared();
      if (!(center(box, center).isFinite() && turn > 0 && Float.isFinite(turn))) {
        return box;
      }
    }
    return -1;
  }

  /** Becomes a blend of two arrays like {@link #values}. */
  void blend(float[] from, float[] to, float share) {
    for (int at = 0; at < values.length; at += STRIDE) {
      float dot = 0;
      for (int i = at + 3; i < at + STRIDE; i++) {
        dot += from[i] * to[i];
      }
      for (int i = at; i < at + 3; i++) {
        values[i] = from[i] + (to[i] - from[i]) * share;
      }
      float squared = 0;
      for (int i = at + 3; i < at + STRIDE; i++) {
        values[i] = from[i] * (1 - share) + to[i] * (dot < 0 ? -share : share);
        squared += values[i] * values[i];
      }
      float scale = (float) (1 / Math.sqrt(squared));
      for (int i = at + 3; i < at + STRIDE; i++) {
        values[i] *= scale;
      }
    }
  }
}
