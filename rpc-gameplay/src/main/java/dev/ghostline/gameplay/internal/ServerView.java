package dev.ghostline.gameplay.internal;

import dev.ghostline.PlayerController;
import org.jspecify.annotations.Nullable;

/** Where one player was shown transforms, as the server works that out from what it sent. */
public final class ServerView implements View {
  private @Nullable PlayerController viewer;
  private double earliest;
  private int depth;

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
  public void find(TransformCore transform, double viewTime, Placement into) {
    Hindsight hindsight = transform.hindsight();
    // Parents of different moments can form a circle.
    if (hindsight == null || depth > Links.DEEPEST) {
      into.set(transform.current());
      return;
    }
    depth++;
    hindsight.findShown(
        Math.max(earliest, hindsight.timeShown(viewTime, viewer)), viewTime, this, into);
    depth--;
  }

  @Override
  public boolean isOnly() {
    return false;
  }
}
