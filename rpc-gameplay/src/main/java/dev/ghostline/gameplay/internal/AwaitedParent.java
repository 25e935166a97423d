package dev.ghostline.gameplay.internal;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A restored transform's wait for a parent whose name has not been placed yet. The parent is then
 * an object that counts as destroyed, and may come to life.
 */
public final class AwaitedParent {
  public final TransformCore parent;
  public final Vector3f offset;
  public final Quaternionf rotation;

  private final TransformCore child;
  private final Runnable attach;
  private final Vector3f restoredPosition;
  private final double restoredAt;

  /** The child must be at its saved place in the world. */
  public AwaitedParent(
      TransformCore child,
      TransformCore parent,
      Vector3f offset,
      Quaternionf rotation,
      Runnable attach) {
    this.child = child;
    this.parent = parent;
    this.offset = offset;
    this.rotation = rotation;
    this.attach = attach;
    restoredPosition = new Vector3f(child.place.position);
    restoredAt = child.holder.world().serverTime();
  }

  /** Makes it the one that its child waits for. */
  public void begin() {
    child.awaited = this;
    List<AwaitedParent> all = parent.awaitedBy == null ? new ArrayList<>() : parent.awaitedBy;
    parent.awaitedBy = all;
    all.add(this);
  }

  /**
   * False once the child has gone its own way. A pawn does so with its first step, though its state
   * has moved it already.
   */
  public boolean holds() {
    return child.awaited == this
        && !child.sent.isHeld()
        && (child.driver == null
            ? child.place.position.equals(restoredPosition)
            : child.holder.world().serverTime() == restoredAt);
  }

  static void onBegun(TransformCore parent) {
    List<AwaitedParent> all = parent.awaitedBy;
    parent.awaitedBy = null;
    for (int i = 0; all != null && i < all.size(); i++) {
      AwaitedParent each = all.get(i);
      if (each.holds() && !each.child.holder.isDestroyed()) {
        each.attach.run();
      }
      each.child.awaited = each.child.awaited == each ? null : each.child.awaited;
    }
  }
}
