package dev.ghostline.gameplay.rewind;

import dev.ghostline.Actor;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.function.Consumer;

/** The recorded boxes of one actor, from {@link Rewind#track}. Game thread. */
public final class HitBoxes {
  final Actor actor;
  final PoseHistory history = new PoseHistory();

  /** Where a query puts the past, so that the game's own pose is left alone. */
  final Pose past;

  private final Pose present;
  private final Consumer<Pose> poser;
  private double pastTime = Double.NaN;
  private boolean enabled = true;
  private boolean removed;
  private boolean teleported;
  private int transformTeleports;

  HitBoxes(Actor actor, Skeleton skeleton, Consumer<Pose> poser) {
    this.actor = actor;
    this.poser = poser;
    present = new Pose(skeleton);
    past = new Pose(skeleton);
  }

  /**
   * Sets whether it can be hit. Turning it off forgets its past, so that a character which is
   * eliminated and respawns cannot be hit in its former life.
   */
  public void setEnabled(boolean isEnabled) {
    enabled = isEnabled;
    if (!isEnabled) {
      forget();
    }
  }

  void forget() {
    history.clear();
    pastTime = Double.NaN;
  }

  /**
   * Says that it did not pass the places between its last pose and its next. A teleport of the
   * actor's {@link NetTransform} is noticed without this.
   */
  public void teleported() {
    teleported = true;
  }

  /** Stops tracking it, as destroying the actor does. */
  public void remove() {
    removed = true;
  }

  /**
   * Writes where the boxes were, for example to draw them, and returns false if that is not known.
   *
   * @throws IllegalArgumentException if the pose is of another skeleton
   */
  public boolean poseAt(double time, Pose into) {
    if (into.skeleton() != present.skeleton()) {
      throw new IllegalArgumentException("That pose is not of the skeleton of " + actor);
    }
    return history.poseAt(time, into);
  }

  boolean isGone() {
    return removed || actor.isDestroyed();
  }

  void record(double time, double keptSeconds) {
    if (!enabled || isGone()) {
      return;
    }
    poser.accept(present);
    if (!enabled) {
      return;
    }
    // No ray would touch any box of such a pose, so the last good one stands in.
    int lost = present.firstUnplacedBox();
    if (lost >= 0) {
      throw new IllegalStateException(
          "The box \""
              + present.skeleton().name(lost)
              + "\" of "
              + actor
              + " needs a finite center and a rotation with a length");
    }
    NetTransform transform = actor.component(NetTransform.class);
    if (transform != null && transform.teleports() != transformTeleports) {
      transformTeleports = transform.teleports();
      teleported = true;
    }
    history.record(time, present, teleported, keptSeconds);
    teleported = false;
    pastTime = Double.NaN;
  }

  /** Sets {@link #past}, once for all the pellets of a volley. */
  boolean rewindTo(double time) {
    if (time != pastTime) {
      pastTime = history.poseAt(time, past) ? time : Double.NaN;
    }
    return time == pastTime;
  }
}
