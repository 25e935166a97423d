package dev.ghostline.gameplay.internal;

import dev.ghostline.PlayerController;
import org.jspecify.annotations.Nullable;

/** Where one player was shown transforms, as the server works that out from what it sent. */
public final class ServerView extends View {
  private @Nullable PlayerController viewer;
  private double earliest;

  /** Nothing is found as of a time before {@code earliestTime}, whatever its delay. */
  public ServerView of(@Nullable PlayerController player, double earliestTime) {
    viewer = player;
    earliest = earliestTime;
    return this;
  }

  @Nullable PlayerController viewer() {
    return viewer;
  }

  @Override
  protected void findOne(TransformCore transform, double viewTime, Placement into) {
    Hindsight hindsight = transform.hindsight();
    if (hindsight == null) {
      into.set(transform.current());
    } else {
      hindsight.findShown(
          Math.max(earliest, hindsight.timeShown(viewTime, viewer)), viewTime, this, into);
    }
  }

  @Override
  protected boolean isOnly() {
    return false;
  }
}
