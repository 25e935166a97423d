package dev.ghostline.gameplay.internal;

import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A position, a rotation and a scale, and their channels in a {@link Timeline}. */
public final class Placement {
  static final int CHANNELS = 10;
  private static final int ROTATION = 3;
  private static final int SCALE = 7;

  public final Vector3f position = new Vector3f();
  public final Quaternionf rotation = new Quaternionf();
  public final Vector3f scale = new Vector3f(1);
  private final Quaternionf scratch = new Quaternionf();

  /** Adds it as a sample. */
  void addTo(Timeline line, double time, boolean jump) {
    // q and -q are one rotation, and the nearer keeps a turn from passing for a high speed.
    float sign = !line.isEmpty() && dotWithNewest(line) < 0 ? -1 : 1;
    line.add(time, jump);
    for (int axis = 0; axis < 3; axis++) {
      line.put(axis, position.get(axis));
      line.put(SCALE + axis, scale.get(axis));
    }
    line.put(ROTATION, sign * rotation.x);
    line.put(ROTATION + 1, sign * rotation.y);
    line.put(ROTATION + 2, sign * rotation.z);
    line.put(ROTATION + 3, sign * rotation.w);
  }

  private float dotWithNewest(Timeline line) {
    return rotation.x * line.newest(ROTATION)
        + rotation.y * line.newest(ROTATION + 1)
        + rotation.z * line.newest(ROTATION + 2)
        + rotation.w * line.newest(ROTATION + 3);
  }

  /** Takes the values that a timeline has been sought to. */
  void readFrom(Timeline line) {
    position.set(line.value(0), line.value(1), line.value(2));
    scale.set(line.value(SCALE), line.value(SCALE + 1), line.value(SCALE + 2));
    rotation.set(
        line.from(ROTATION),
        line.from(ROTATION + 1),
        line.from(ROTATION + 2),
        line.from(ROTATION + 3));
    scratch.set(
        line.to(ROTATION), line.to(ROTATION + 1), line.to(ROTATION + 2), line.to(ROTATION + 3));
    rotation.slerp(scratch, line.blend()).normalize();
  }

  /** Turns a place that is relative to a parent into one in the world. Scale is not passed on. */
  public void putOn(Placement parent) {
    scratch.set(parent.rotation).normalize();
    position.rotate(scratch).add(parent.position);
    rotation.premul(scratch);
  }

  /** The other way round. */
  public void takeOff(Placement parent) {
    scratch.set(parent.rotation).normalize().conjugate();
    position.sub(parent.position).rotate(scratch);
    rotation.premul(scratch);
  }

  public void set(Placement other) {
    position.set(other.position);
    rotation.set(other.rotation);
    scale.set(other.scale);
  }

  boolean sameAs(Placement other) {
    return position.equals(other.position)
        && rotation.equals(other.rotation)
        && scale.equals(other.scale);
  }
}
