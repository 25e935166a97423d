package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.Placement;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The glide from where a transform's owner last set it onto the server's path. */
final class Handover {
  /**
   * A prediction is ahead of the view by about twice the delay. Giving that up over four times the
   * delay never halves a speed.
   */
  private static final double DELAYS = 4;

  private static final double SHORTEST_SECONDS = 0.2;

  private final Vector3f offset = new Vector3f();
  private final Quaternionf turn = new Quaternionf();
  private final Quaternionf scratch = new Quaternionf();
  private double endsAt = Double.NEGATIVE_INFINITY;
  private double seconds;

  /** The moment of the track at which it began. */
  private double beganAt;

  void cancel() {
    endsAt = Double.NEGATIVE_INFINITY;
  }

  /** Takes where it was set. That was a frame ago, and this frame must not stand still. */
  void leave(Placement set, Vector3f velocity, double frameSeconds) {
    cancel();
    offset.set(set.position).fma((float) frameSeconds, velocity);
    turn.set(set.rotation);
  }

  /** Takes where its track has it in the same frame. */
  void aimAt(Placement onTrack, double trackTime, double viewTime, double delaySeconds) {
    beganAt = trackTime;
    offset.sub(onTrack.position);
    turn.mul(onTrack.rotation.invert(scratch));
    seconds = Math.max(SHORTEST_SECONDS, DELAYS * delaySeconds);
    endsAt = viewTime + seconds;
  }

  /** What is left of the glide means nothing at the other end of a teleport. */
  void endAtTeleport(double teleportedAt, double trackTime) {
    if (beganAt < teleportedAt && teleportedAt <= trackTime) {
      cancel();
    }
  }

  void shift(Placement place, double viewTime) {
    if (viewTime < endsAt) {
      float left = (float) ((endsAt - viewTime) / seconds);
      place.position.fma(left, offset);
      place.rotation.premul(scratch.identity().nlerp(turn, left));
    }
  }

  void addVelocity(Vector3f velocity, double viewTime) {
    if (viewTime < endsAt) {
      velocity.fma((float) (-1 / seconds), offset);
    }
  }
}
