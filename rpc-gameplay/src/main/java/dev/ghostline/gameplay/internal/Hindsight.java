package dev.ghostline.gameplay.internal;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.Timing;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Where clients drew a transform, for a server that judges shots. A slow one is drawn later than
 * the view clock, and on the straight lines between its updates, which its ticks did not follow.
 */
public final class Hindsight {
  /** Longer than any rewind that the timelines reach. */
  private static final double SPARSE_MEMORY_SECONDS = 5;

  /** About how far a view is behind the update that has just arrived. */
  private static final int USUAL_BUFFER_TICKS = 2;

  private final TransformCore core;
  private final Actor actor;
  private final Timing timing;
  private final Track drawn = new Track();

  /** While it has a parent, what is sent to those who lack that. */
  private @Nullable Track drawnAlone;

  private double notedAt = -1;

  /** The last tick in which its updates were known to leave some ticks out. */
  private double sparseAt = Double.NEGATIVE_INFINITY;

  /** After {@link #find}, where it was drawn. */
  public final Placement shown = new Placement();

  private final Placement scratch = new Placement();

  Hindsight(TransformCore core) {
    this.core = core;
    actor = core.actor();
    timing = actor.world().timing();
  }

  /** Takes the last update, which must come before anything that it held changes. */
  void noteUpdate() {
    double lookedAt = timing.lookedAt(actor);
    if (lookedAt > notedAt) {
      notedAt = lookedAt;
      drawn.add(core.sent, core.parent, core.teleports, lookedAt, timing.serverTick(), scratch);
      noteAlone(core.attachment);
    }
  }

  private void noteAlone(@Nullable Attachment attachment) {
    if (attachment != null && core.parent != null) {
      drawnAlone = drawnAlone == null ? new Track() : drawnAlone;
      int teleports = core.teleports + attachment.parentTeleports();
      drawnAlone.add(attachment.inWorld, null, teleports, notedAt, timing.serverTick(), scratch);
    } else if (drawnAlone != null) {
      drawnAlone.clear();
    }
  }

  /** The track from which a player drew it at a time. */
  private Track trackOf(@Nullable PlayerController viewer, double time) {
    return drawnAlone != null
            && !drawnAlone.isEmpty()
            && time >= drawnAlone.beginsAt()
            && core.attachment != null
            && core.attachment.lacksParent(viewer)
        ? drawnAlone
        : drawn;
  }

  /** Comes in each tick, and returns the place that this tick's pose was made for. */
  public Placement onTick(double time) {
    sparseAt = core.sent.interval() > 0 ? time : sparseAt;
    return core.current();
  }

  /** When its actor began. */
  public double begunAt() {
    return requireNonNull(core.publisher).begunAt;
  }

  /** The moment of its own that a player was shown at a view time. */
  public double timeShown(double viewTime, @Nullable PlayerController viewer) {
    if (core.isPredictedBy(viewer)) {
      return actor.world().serverTime();
    }
    noteUpdate();
    double time = viewTime - trackOf(viewer, viewTime).extraDelayAt(viewTime);
    if (Float.isInfinite(core.sent.fullRateDistance())) {
      return time;
    }
    TransformCore eye = viewer == null ? null : TransformCore.of(viewer.pawn());
    if (eye == null || drawn.isEmpty()) {
      return time;
    }
    drawn.sample(time, 0, scratch);
    Vector3fc at = (drawn.needsParentsAt(time) ? core.current() : scratch).position;
    double delay = delayBetween(eye.current().position, at);
    if (eye.jumpedFrom != null) {
      // The client keeps the delay of the pawn's old place until it hears, and then lets it shrink.
      double before = delayBetween(eye.jumpedFrom, at);
      double elapsed = viewTime - eye.jumpsAt + USUAL_BUFFER_TICKS * timing.serverTick();
      delay = elapsed < 0 ? before : Math.max(delay, before - ExtraDelay.CATCH_UP * elapsed);
    }
    return time - delay;
  }

  private double delayBetween(Vector3fc eye, Vector3fc target) {
    return ExtraDelay.ofDistance(core.sent, eye.distance(target), timing.serverTick());
  }

  /**
   * Returns false if at that time it was drawn where its ticks had it.
   *
   * @param firstTick the time of its first pose
   */
  public boolean find(double time, double viewTime, double firstTick, ServerView view) {
    noteUpdate();
    if (dependsOnParents(time)) {
      findShown(time, viewTime, view, shown);
      return true;
    }
    if (drawn.isEmpty()
        || time > Math.max(drawn.newestTime(), notedAt)
        || (time > sparseAt + SPARSE_MEMORY_SECONDS && !(time < firstTick))) {
      return false;
    }
    drawn.sample(time, 0, shown);
    return true;
  }

  /** Whether where it was drawn at a time depends on who looked, and when. */
  public boolean dependsOnParents(double time) {
    return core.parent != null || drawn.needsParentsAt(time);
  }

  void findShown(double time, double viewTime, ServerView view, Placement into) {
    if (!drawn.isEmpty()
        && time < actor.world().serverTime()
        && !core.isPredictedBy(view.viewer())) {
      trackOf(view.viewer(), time).find(time, viewTime, 0, view, into);
    } else if (core.parent != null) {
      core.findOnParent(view, viewTime, into);
    } else {
      into.set(core.place);
    }
  }
}
