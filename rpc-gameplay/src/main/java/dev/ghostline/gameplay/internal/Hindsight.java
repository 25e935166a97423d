package dev.ghostline.gameplay.internal;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.Timing;
import org.jspecify.annotations.Nullable;

/**
 * Where clients drew a transform, for a server that judges shots. A slow one is drawn later than
 * the view clock, and on the straight lines between its updates, which its ticks did not follow.
 */
public final class Hindsight {
  /** Longer than any rewind that the timelines reach. */
  private static final double SPARSE_MEMORY_SECONDS = 5;

  private final TransformCore core;
  private final Actor actor;
  private final Timing timing;
  private final Track drawn = new Track();

  private double notedAt = -1;

  /** The last tick in which its updates were known to leave some ticks out. */
  private double sparseAt = Double.NEGATIVE_INFINITY;

  /** After {@link #find}, where it was drawn. */
  public final Placement shown = new Placement();

  Hindsight(TransformCore core, Actor actor) {
    this.core = core;
    this.actor = actor;
    timing = actor.world().timing();
  }

  /** Takes the last update, which must come before anything that it held changes. */
  void noteUpdate() {
    double lookedAt = timing.lookedAt(actor);
    if (lookedAt > notedAt) {
      notedAt = lookedAt;
      drawn.add(core.sent, core.teleports, lookedAt, timing.serverTick());
    }
  }

  /** Comes in each tick, and returns the place that this tick's pose was made for. */
  public Placement onTick(double time) {
    sparseAt = core.sent.interval() > 0 ? time : sparseAt;
    return core.place;
  }

  /** When its actor began. */
  public double begunAt() {
    return requireNonNull(core.publisher).begunAt;
  }

  /** The moment of its own that a player was shown at a view time. */
  public double timeShown(double viewTime, @Nullable PlayerController viewer) {
    noteUpdate();
    double time = viewTime - drawn.extraDelayAt(viewTime);
    if (Float.isInfinite(core.sent.fullRateDistance())) {
      return time;
    }
    TransformCore eye = viewer == null ? null : TransformCore.ofPawn(viewer);
    if (eye == null || drawn.isEmpty()) {
      return time;
    }
    drawn.sample(time, 0, shown);
    double distance = eye.place.position.distance(shown.position);
    return time - ExtraDelay.ofDistance(core.sent, distance, timing.serverTick());
  }

  /**
   * Returns false if at that time it was drawn where its ticks had it.
   *
   * @param firstTick the time of its first pose
   */
  public boolean find(double time, double firstTick) {
    noteUpdate();
    if (drawn.isEmpty()
        || time > Math.max(drawn.newestTime(), notedAt)
        || (time > sparseAt + SPARSE_MEMORY_SECONDS && !(time < firstTick))) {
      return false;
    }
    drawn.sample(time, 0, shown);
    return true;
  }
}
