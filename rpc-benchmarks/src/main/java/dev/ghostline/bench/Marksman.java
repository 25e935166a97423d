package dev.ghostline.bench;

import dev.ghostline.gameplay.rewind.Pose;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Picks where to shoot at a target as it is drawn, with geometry of its own. */
final class Marksman {
  static final float CLEARANCE = 0.05f;

  private final Vector3f eye;
  private final Duelist target;
  private final Random random;
  private final Pose pose = new Pose(Humanoid.SKELETON);

  Marksman(Vector3f eye, Duelist target, Random random) {
    this.eye = eye;
    this.target = target;
    this.random = random;
  }

  /** Through any point of any box, edges included. The result is in the plane z = 0. */
  Vector3f aimAt() {
    target.pose(pose);
    int box = random.nextInt(Humanoid.SKELETON.size());
    Vector3f along =
        Humanoid.SKELETON
            .dimensions(box, new Vector3f())
            .mul(random.nextFloat() - 0.5f, random.nextFloat() - 0.5f, random.nextFloat() - 0.5f)
            .rotate(pose.rotation(box, new Quaternionf()))
            .add(pose.center(box, new Vector3f()))
            .sub(eye);
    return along.mul(-eye.z / along.z).add(eye);
  }

  /** To the left or the right, so that the ray passes the nearest box by just the clearance. */
  Vector3f aimBeside() {
    Vector3f aim = aimAt();
    float inside = aim.x;
    float outside = aim.x + (random.nextBoolean() ? 2 : -2);
    for (int i = 0; i < 16; i++) {
      aim.x = (inside + outside) / 2;
      if (clearanceOf(aim) < CLEARANCE) {
        inside = aim.x;
      } else {
        outside = aim.x;
      }
    }
    aim.x = outside;
    return aim;
  }

  private float clearanceOf(Vector3f aim) {
    float least = Float.POSITIVE_INFINITY;
    for (int box = 0; box < Humanoid.SKELETON.size(); box++) {
      Quaternionf turn = pose.rotation(box, new Quaternionf());
      Vector3f point =
          turn.transformInverse(new Vector3f(aim).sub(pose.center(box, new Vector3f())));
      Vector3f along = turn.transformInverse(new Vector3f(aim).sub(eye).normalize());
      Vector3f half = Humanoid.SKELETON.dimensions(box, new Vector3f()).div(2);
      // The distance to a box is convex along a line, so thirds close in on its least.
      float near = -2;
      float far = 2;
      while (far - near > 1e-3) {
        float third = (far - near) / 3;
        if (distance(point, along, near + third, half)
            < distance(point, along, far - third, half)) {
          far -= third;
        } else {
          near += third;
        }
      }
      least = Math.min(least, distance(point, along, near, half));
    }
    return least;
  }

  private static float distance(Vector3f point, Vector3f along, float by, Vector3f half) {
    return Vector3f.length(
        Math.max(0, Math.abs(point.x + along.x * by) - half.x),
        Math.max(0, Math.abs(point.y + along.y * by) - half.y),
        Math.max(0, Math.abs(point.z + along.z * by) - half.z));
  }
}
