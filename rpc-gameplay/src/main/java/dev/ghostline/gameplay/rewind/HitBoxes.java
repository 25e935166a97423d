package dev.ghostline.gameplay.rewind;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.gameplay.internal.Hindsight;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.ServerView;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.function.Consumer;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The recorded boxes of one actor, from {@link Rewind#track}. Game thread. */
public final class HitBoxes {
  /** A client's usual longest buffer, for which it has an actor before it shows its first place. */
  private static final double EARLY_SECONDS = 0.15;

  final Actor actor;
  final PoseHistory history = new PoseHistory();

  /** Where a query puts the past, so that the game's own pose is left alone. */
  final Pose past;

  /** During a query, how much earlier than its time this is judged. */
  double lag;

  private final Pose present;
  private final Vector3f shift = new Vector3f();
  private final Quaternionf turn = new Quaternionf();
  private final Consumer<Pose> poser;
  private double pastTime = Double.NaN;
  private boolean pastAsDrawn;
  private boolean enabled = true;
  private boolean removed;
  private boolean teleported;
  private int transformTeleports;

  /** Null if its actor has no transform. */
  private @Nullable Hindsight hindsight;

  /** How far any box has reached from that transform's position. */
  private float reach;

  /** The time of its first pose, if that was its actor's first and nothing was forgotten since. */
  private double bornAt = Double.NaN;

  private boolean hasRecorded;
  private int timeJumps;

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
    bornAt = Double.NaN;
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
    if (timeJumps != actor.world().timing().timeJumps()) {
      // A client's local actor has outlived a transfer, and its past is on another server's clock.
      timeJumps = actor.world().timing().timeJumps();
      forget();
    }
    history.record(time, present, teleported, keptSeconds);
    hindsight = transform == null ? null : TransformCore.of(transform).hindsight();
    if (hindsight != null) {
      Placement root = hindsight.onTick(time);
      reach = Math.max(reach, history.setRoot(root.position, root.rotation));
      if (!hasRecorded && time - hindsight.begunAt() <= 2 * actor.world().timing().serverTick()) {
        bornAt = time;
      }
    }
    hasRecorded = true;
    teleported = false;
    pastTime = Double.NaN;
  }

  /** How much earlier than a view time a player was shown it. */
  double extraDelay(double viewTime, @Nullable PlayerController viewer) {
    return hindsight == null ? 0 : viewTime - hindsight.timeShown(viewTime, viewer);
  }

  /** False only if a ray touches no box at any time from one to the other. */
  boolean mayTouch(Ray ray, double since, double until, @Nullable ServerView view) {
    if (view != null && hindsight != null && hindsight.find(since, since + lag, bornAt, view)) {
      Vector3f at = hindsight.shown.position;
      return since != until || ray.touchesSphere(at.x, at.y, at.z, reach);
    }
    return history.mayTouch(ray, since, until);
  }

  /** Fills {@link #past} with the boxes of a time: as they were, or as a view had them. */
  boolean rewindTo(double time, @Nullable ServerView view) {
    boolean asDrawn = view != null;
    if (time != pastTime
        || asDrawn != pastAsDrawn
        || (hindsight != null && hindsight.dependsOnParents(time))) {
      // A client that ignores isShown draws a new actor at its first place until the view is there.
      double clamped = asDrawn && time < bornAt && time >= bornAt - EARLY_SECONDS ? bornAt : time;
      pastTime = history.poseAt(clamped, past) ? time : Double.NaN;
      pastAsDrawn = asDrawn;
      if (time == pastTime
          && view != null
          && hindsight != null
          && hindsight.find(time, time + lag, bornAt, view)) {
        history.rootAt(clamped, shift, turn);
        turn.conjugate().premul(hindsight.shown.rotation).normalize();
        past.transform(hindsight.shown.position.sub(shift.rotate(turn), shift), turn);
      }
    }
    return time == pastTime;
  }
}
