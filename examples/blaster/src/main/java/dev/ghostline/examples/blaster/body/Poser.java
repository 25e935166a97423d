package dev.ghostline.examples.blaster.body;

import dev.ghostline.gameplay.rewind.Pose;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Turns a {@link Stance} into a pose, and remembers where that puts the weapon. */
public final class Poser {
  private static final float HIP_HEIGHT = 0.9f;
  private static final float SHOULDER_HEIGHT = 1.42f;
  private static final double STRIDES_PER_SECOND = 2.2;
  private static final float RUNNING_SPEED = 6;

  /** The left shoulder leads, which brings the front of the weapon into that hand's reach. */
  private static final float TWIST = -0.5f;

  private static final Vector3fc KNEES = new Vector3f(0, 0, -1);
  private static final Vector3fc LEFT_ELBOW = new Vector3f(-0.4f, -1, 0.1f);
  private static final Vector3fc RIGHT_ELBOW = new Vector3f(0.7f, -1, 0.3f);

  private final Limb limb = new Limb();
  private final Vector3f grip = new Vector3f();
  private final Quaternionf aim = new Quaternionf();
  private final Quaternionf spine = new Quaternionf();
  private final Quaternionf turn = new Quaternionf();
  private final Vector3f joint = new Vector3f();
  private final Vector3f goal = new Vector3f();
  private final Vector3f away = new Vector3f();

  /** Places every box, in the character's own space. */
  public void pose(Stance stance, Pose pose) {
    poseTrunk(stance, pose);
    poseArms(stance, pose);
    poseLeg(stance, pose, -1, Part.LEFT_THIGH, Part.LEFT_CALF, Part.LEFT_FOOT);
    poseLeg(stance, pose, 1, Part.RIGHT_THIGH, Part.RIGHT_CALF, Part.RIGHT_FOOT);
  }

  /** Where the right hand holds the weapon in the last pose. */
  public Vector3fc grip() {
    return grip;
  }

  /** How the weapon, which points along -z, is turned in the last pose. */
  public Quaternionfc aim() {
    return aim;
  }

  private void poseTrunk(Stance stance, Pose pose) {
    float lean = -0.12f * share(stance.velocity.x);
    spine
        .rotationZ(lean)
        .rotateX(0.2f * stance.pitch + 0.08f * share(stance.velocity.z))
        .rotateY(TWIST);
    pose.set(Part.PELVIS.box(), 0, HIP_HEIGHT + 0.03f, 0);
    pose.set(Part.BELLY.box(), onSpine(0, 1.1f, 0), spine);
    pose.set(Part.CHEST.box(), onSpine(0, 1.33f, 0), spine);
    pose.set(Part.BACKPACK.box(), onSpine(0, 1.28f, 0.2f), spine);
    pose.set(Part.NECK.box(), onSpine(0, 1.51f, 0), spine);
    pose.set(Part.HEAD.box(), onSpine(0, 1.66f, 0), turn.rotationX(0.6f * stance.pitch));
  }

  private void poseArms(Stance stance, Pose pose) {
    float lowered = stance.reach * (stance.gesture == Gesture.SWAP ? 1 : 0.25f);
    aim.rotationX(stance.pitch * (1 - lowered) - lowered);
    grip.set(0.16f, -0.02f, -0.34f).rotate(aim).add(onSpine(0, SHOULDER_HEIGHT, 0));
    limb.reach(
        pose,
        Part.RIGHT_UPPER_ARM,
        Part.RIGHT_FOREARM,
        onSpine(0.25f, SHOULDER_HEIGHT, 0),
        grip,
        RIGHT_ELBOW);
    pose.set(Part.RIGHT_HAND.box(), limb.end(), aim);

    goal.set(-0.02f, 0, -stance.foregrip).rotate(aim).add(grip);
    switch (stance.gesture) {
      case RELOAD -> away.set(-0.2f, 1, -0.15f);
      case THROW -> away.set(-0.3f, 1.85f, -0.35f);
      case SWAP -> away.set(-0.3f, 1.55f, 0.15f);
    }
    goal.lerp(away, stance.reach);
    limb.reach(
        pose,
        Part.LEFT_UPPER_ARM,
        Part.LEFT_FOREARM,
        onSpine(-0.25f, SHOULDER_HEIGHT, 0),
        goal,
        LEFT_ELBOW);
    pose.set(Part.LEFT_HAND.box(), limb.end(), aim);
  }

  /** The foot swings along the way that the character goes, so a strafe is a side step. */
  private void poseLeg(Stance stance, Pose pose, int side, Part thigh, Part calf, Part foot) {
    double phase = stance.time * STRIDES_PER_SECOND * 2 * Math.PI;
    float swing = side * (float) Math.sin(phase);
    float x = share(stance.velocity.x);
    float z = share(stance.velocity.z);
    float lift = Math.max(0, side * (float) Math.cos(phase)) * 0.2f * (float) Math.hypot(x, z);
    float tuck = 0.2f * Math.abs(share(stance.velocity.y));
    goal.set(
        side * (0.13f + 0.06f * Math.abs(x)) + 0.17f * swing * x,
        0.09f + lift + tuck,
        0.36f * swing * z);
    limb.reach(pose, thigh, calf, joint.set(side * 0.1f, HIP_HEIGHT, 0), goal, KNEES);
    pose.set(foot.box(), limb.end().x(), limb.end().y() - 0.045f, limb.end().z() - 0.06f);
  }

  /** Where a point of the upright trunk is once the spine has bent. */
  private Vector3f onSpine(float x, float y, float z) {
    return joint.set(x, y - HIP_HEIGHT, z).rotate(spine).add(0, HIP_HEIGHT, 0);
  }

  private static float share(float speed) {
    return Math.max(-1, Math.min(1, speed / RUNNING_SPEED));
  }
}
