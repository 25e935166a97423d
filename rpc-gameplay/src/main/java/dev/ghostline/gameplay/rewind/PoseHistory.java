package dev.ghostline.gameplay.rewind;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One target's poses over time: a ring, which grows until it spans the history. */
final class PoseHistory {
  private static final class Frame {
    final float[] values;
    final Vector3f rootPosition = new Vector3f();
    final Quaternionf rootRotation = new Quaternionf();
    double time;

    /** Whether it follows from the frame before, so that the two may be blended. */
    boolean continuous;

    /** A sphere around all boxes. */
    float x;

    float y;
    float z;
    float radius;

    /** How far the sphere's rim is from that of the frame before, at most. */
    float travel;

    Frame(int size) {
      values = new float[size];
    }
  }

  private final List<Frame> ring = new ArrayList<>();
  private int oldest;
  private int count;

  private Frame get(int index) {
    int at = oldest + index;
    return ring.get(at < ring.size() ? at : at - ring.size());
  }

  void clear() {
    count = 0;
  }

  void record(double time, Pose pose, boolean teleported, double keptSeconds) {
    boolean replaces = count > 0 && get(count - 1).time >= time;
    boolean continuous = !teleported && (!replaces || get(count - 1).continuous);
    count -= replaces ? 1 : 0;
    while (count > 1 && get(1).time <= time - keptSeconds) {
      oldest = (oldest + 1) % ring.size();
      count--;
    }
    if (count == ring.size()) {
      ring.add(oldest, new Frame(pose.values.length));
      oldest = (oldest + 1) % ring.size();
    }
    Frame frame = get(count);
    System.arraycopy(pose.values, 0, frame.values, 0, frame.values.length);
    frame.time = time;
    frame.continuous = continuous && count > 0;
    bound(frame, pose.skeleton());
    frame.travel = frame.continuous ? travel(get(count - 1), frame) : 0;
    count++;
  }

  private static void bound(Frame frame, Skeleton skeleton) {
    float[] values = frame.values;
    float x = 0;
    float y = 0;
    float z = 0;
    for (int at = 0; at < values.length; at += Pose.STRIDE) {
      x += values[at];
      y += values[at + 1];
      z += values[at + 2];
    }
    frame.x = x / skeleton.size();
    frame.y = y / skeleton.size();
    frame.z = z / skeleton.size();
    float radius = 0;
    for (int box = 0, at = 0; at < values.length; box++, at += Pose.STRIDE) {
      float distance = distance(frame, values[at], values[at + 1], values[at + 2]);
      radius = Math.max(radius, distance + skeleton.boxes[box].radius());
    }
    frame.radius = radius;
  }

  private static float travel(Frame from, Frame to) {
    return distance(to, from.x, from.y, from.z) + Math.max(0, from.radius - to.radius);
  }

  private static float distance(Frame frame, float x, float y, float z) {
    float dx = x - frame.x;
    float dy = y - frame.y;
    float dz = z - frame.z;
    return (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /**
   * Notes the transform of the newest pose, and returns how far the pose reaches from it at most.
   */
  float setRoot(Vector3fc position, Quaternionfc rotation) {
    Frame frame = get(count - 1);
    frame.rootPosition.set(position);
    frame.rootRotation.set(rotation).normalize();
    return distance(frame, position.x(), position.y(), position.z()) + frame.radius;
  }

  /** The transform of {@link #poseAt}, which must have a pose for that time. */
  void rootAt(double time, Vector3f position, Quaternionf rotation) {
    int index = floor(time);
    Frame from = get(index);
    Frame to = following(index);
    from.rootPosition.lerp(to.rootPosition, share(from, to, time), position);
    from.rootRotation.nlerp(to.rootRotation, share(from, to, time), rotation);
  }

  /** The frame that one is blended with, which is itself if there is none. */
  private Frame following(int index) {
    return index + 1 < count && get(index + 1).continuous ? get(index + 1) : get(index);
  }

  private static float share(Frame from, Frame to, double time) {
    return to == from ? 0 : (float) ((time - from.time) / (to.time - from.time));
  }

  /** The last frame that is not after a time, or -1. Most times are recent, so it gallops back. */
  private int floor(double time) {
    int high = count;
    int low = count - 1;
    for (int stride = 8; low >= 0 && get(low).time > time; stride *= 2) {
      high = low;
      low = Math.max(-1, low - stride);
    }
    while (high - low > 1) {
      int middle = (low + high) / 2;
      if (get(middle).time <= time) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** False only if a ray touches no box at any time from one to the other. */
  boolean mayTouch(Ray ray, double from, double until) {
    for (int index = Math.max(0, floor(from)); index < count; index++) {
      Frame frame = get(index);
      if (ray.touchesSphere(frame.x, frame.y, frame.z, frame.radius + frame.travel)) {
        return true;
      }
      if (frame.time >= until) {
        break;
      }
    }
    return false;
  }

  /** Past the newest frame it gives that one, and before the oldest it returns false. */
  boolean poseAt(double time, Pose into) {
    int index = floor(time);
    if (index < 0) {
      return false;
    }
    Frame from = get(index);
    Frame to = following(index);
    into.blend(from.values, to.values, share(from, to, time));
    return true;
  }
}
