package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.Links;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Measures the velocity of a transform whose updates do not tell it, from tick to tick. */
final class Speedometer {
  final Vector3f velocity = new Vector3f();

  /** How often it has been teleported on the side that sets it. */
  int jumpsWhereSet;

  private final Vector3f lastPosition = new Vector3f();
  private double lastJumps = Double.NaN;

  void restartAt(Vector3fc position) {
    lastPosition.set(position);
  }

  /**
   * @param followsOthers whether it can jump with no {@link #restartAt}, as when a parent does. The
   *     velocity then stays as it was for that tick.
   */
  void measure(NetTransform transform, boolean followsOthers, float seconds) {
    Vector3fc position = transform.position();
    double jumps = followsOthers ? jumpsOf(transform) : Double.NaN;
    if (!followsOthers || jumps == lastJumps) {
      position.sub(lastPosition, velocity).div(seconds);
    }
    lastJumps = jumps;
    lastPosition.set(position);
  }

  /** A number that changes when it, or anything that carries it, is shown to jump. */
  private static double jumpsOf(NetTransform transform) {
    double sum = 0;
    NetTransform each = transform;
    for (int depth = 0; each != null && depth <= Links.DEEPEST; depth++) {
      Playback drawing = each.interpolation();
      sum +=
          drawing == null
              ? each.speedometer.jumpsWhereSet
              : drawing.track.jumpBefore(drawing.time());
      each = each.shownParent();
    }
    return sum;
  }
}
