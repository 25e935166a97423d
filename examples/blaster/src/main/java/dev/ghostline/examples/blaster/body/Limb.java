package dev.ghostline.examples.blaster.body;

import dev.ghostline.gameplay.rewind.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Inverse kinematics for an arm or a leg, whose two bones are equally long. */
final class Limb {
  private final Vector3f line = new Vector3f();
  private final Vector3f bend = new Vector3f();
  private final Vector3f middle = new Vector3f();
  private final Vector3f end = new Vector3f();
  private final Quaternionf turn = new Quaternionf();

  /** Bends it toward {@code pole}, so that it ends at the goal, or as near as its length allows. */
  void reach(Pose pose, Part upper, Part lower, Vector3fc root, Vector3fc goal, Vector3fc pole) {
    float half = Math.min(root.distance(goal) / 2, upper.length);
    goal.sub(root, line).normalize();
    bend.set(pole).fma(-pole.dot(line), line).normalize();
    float outward = (float) Math.sqrt(upper.length * upper.length - half * half);
    middle.set(root).fma(half, line).fma(outward, bend);
    end.set(root).fma(2 * half, line);
    place(pose, upper, root, middle);
    place(pose, lower, middle, end);
  }

  /** Where the last limb ended. */
  Vector3fc end() {
    return end;
  }

  private void place(Pose pose, Part bone, Vector3fc from, Vector3fc to) {
    from.sub(to, line);
    turn.rotationTo(0, 1, 0, line.x, line.y, line.z);
    pose.set(bone.box(), from.lerp(to, 0.5f, line), turn);
  }
}
