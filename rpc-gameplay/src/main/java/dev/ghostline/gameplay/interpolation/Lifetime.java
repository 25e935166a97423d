package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.Links;
import dev.ghostline.gameplay.internal.TransformCore;
import org.jspecify.annotations.Nullable;

/** From when until when one transform is shown. */
final class Lifetime {
  final NetTransform transform;
  @Nullable Stage stage;
  int indexOnStage;

  /** Whether it has ended at once, with no way left to fly. */
  boolean isCutShort;

  private final TransformCore core;
  private boolean wasShown;

  Lifetime(NetTransform transform) {
    this.transform = transform;
    core = TransformCore.of(transform);
  }

  void onEnded() {
    if (stage != null) {
      stage.onEnded(this);
    }
  }

  boolean isShown() {
    wasShown = wasShown || (core.hasBegun && hasAppeared(0));
    return wasShown && !isOver();
  }

  /** A child appears no sooner than its parent, and with it if the two came together. */
  private boolean hasAppeared(int depth) {
    Playback drawing = transform.interpolation();
    if (wasShown || drawing == null) {
      return true;
    }
    NetTransform parent =
        depth < Links.DEEPEST && core.sent.isHeld() ? transform.shownParent() : null;
    if (parent == null || parent.playback == null) {
      return drawing.hasBegun();
    }
    return (drawing.hasBegun() || drawing.cameWith(parent.playback))
        && parent.lifetime.hasAppeared(depth + 1);
  }

  /** Whether what waits for it is dropped, since a predicted spawn has its effects only once. */
  boolean isSilenced() {
    return core.isWithdrawn
        || (transform.playback != null && transform.playback.isPlayedByStandIn());
  }

  boolean isOver() {
    return hasReached(Double.POSITIVE_INFINITY);
  }

  /** Whether it shows that time or a later one, or has come to its end. */
  boolean hasReached(double serverTime) {
    return isCutShort
        || core.isWithdrawn
        || (!core.hasBegun && transform.isDestroyed())
        || transform.time()
            >= Math.min(
                serverTime, transform.playback == null ? serverTime : transform.playback.endsAt);
  }
}
