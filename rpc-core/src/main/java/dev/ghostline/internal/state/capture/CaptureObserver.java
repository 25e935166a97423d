package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.state.codec.StateVisitor;

/**
 * Hears of each change as a {@link Frame} captures it, whoever may see it. While there is one,
 * every actor is looked at as if someone saw it. It has no rows, so the viewers' stay as they would
 * be.
 */
public interface CaptureObserver extends StateVisitor {
  /**
   * A viewer now has an actor under this mask, which may be the one before; 0 if it has lost it.
   */
  void onSight(Subscription subscription, long mask);
}
