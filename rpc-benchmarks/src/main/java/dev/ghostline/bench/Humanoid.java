package dev.ghostline.bench;

import dev.ghostline.gameplay.rewind.Pose;
import dev.ghostline.gameplay.rewind.Skeleton;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A character of 18 hit boxes, 1.8 m tall, whose limbs swing as it moves along x. */
final class Humanoid {
  /** {@code swing} is how far it turns about its joint, which is at the height {@code pivot}. */
  private record Part(String name, Vector3f size, Vector3f center, float pivot, float swing) {}

  private static final Part[] PARTS = {
    trunk("head", 0.18f, 0.24f, 1.68f),
    trunk("neck", 0.1f, 0.08f, 1.52f),
    trunk("chest", 0.38f, 0.26f, 1.35f),
    trunk("belly", 0.32f, 0.2f, 1.12f),
    trunk("pelvis", 0.34f, 0.16f, 0.94f),
    new Part("backpack", new Vector3f(0.3f, 0.4f, 0.15f), new Vector3f(0, 1.3f, 0.2f), 0, 0),
    limb("upper arm", -1, 0.1f, 0.3f, 1.3f),
    limb("upper arm", 1, 0.1f, 0.3f, 1.3f),
    limb("forearm", -1, 0.08f, 0.26f, 1.02f),
    limb("forearm", 1, 0.08f, 0.26f, 1.02f),
    limb("hand", -1, 0.08f, 0.14f, 0.87f),
    limb("hand", 1, 0.08f, 0.14f, 0.87f),
    limb("thigh", -1, 0.15f, 0.42f, 0.66f),
    limb("thigh", 1, 0.15f, 0.42f, 0.66f),
    limb("shin", -1, 0.11f, 0.38f, 0.27f),
    limb("shin", 1, 0.11f, 0.38f, 0.27f),
    limb("foot", -1, 0.1f, 0.08f, 0.04f),
    limb("foot", 1, 0.1f, 0.08f, 0.04f)
  };

  static final Skeleton SKELETON = skeleton();

  private final Vector3f center = new Vector3f();
  private final Quaternionf turn = new Quaternionf();

  private static Part trunk(String name, float width, float height, float y) {
    return new Part(name, new Vector3f(width, height, 0.22f), new Vector3f(0, y, 0), 0, 0);
  }

  private static Part limb(String name, int side, float width, float height, float y) {
    boolean arm = y > 0.8f;
    return new Part(
        (side < 0 ? "left " : "right ") + name,
        new Vector3f(width, height, width),
        new Vector3f(side * (arm ? 0.25f : 0.1f), y, 0),
        arm ? 1.45f : 0.88f,
        side * (arm ? -0.3f : 0.4f));
  }

  private static Skeleton skeleton() {
    Skeleton.Builder builder = Skeleton.builder();
    for (Part part : PARTS) {
      if (part.name.equals("head")) {
        builder.head(part.name, part.size.x, part.size.y, part.size.z);
      } else {
        builder.box(part.name, part.size.x, part.size.y, part.size.z);
      }
    }
    return builder.build();
  }

  void pose(Vector3fc position, Quaternionfc rotation, Pose pose) {
    float stride = (float) Math.sin(position.x() * 2.5);
    for (int box = 0; box < PARTS.length; box++) {
      Part part = PARTS[box];
      turn.rotationX(part.swing * stride);
      center.set(part.center).sub(0, part.pivot, 0).rotate(turn).add(0, part.pivot, 0);
      pose.set(box, center, turn);
    }
    pose.transform(position, rotation);
  }
}
