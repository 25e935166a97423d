package dev.ghostline.gameplay.internal;

import org.jspecify.annotations.Nullable;

/** The rules of the tree of transforms, on the side that has authority over them. */
public final class Links {
  /** How many parents a transform may have above it. */
  public static final int DEEPEST = 16;

  private Links() {}

  /** Throws unless a transform may get that parent. */
  public static void check(TransformCore child, TransformCore parent) {
    if (parent.actor().world() != child.actor().world()) {
      throw new IllegalArgumentException(
          parent.actor() + " is in another world than " + child.actor());
    }
    if (parent.holder.isDestroyed()) {
      throw new IllegalArgumentException(
          parent.actor() + " has ended, and cannot carry " + child.actor());
    }
    int depth = heightOf(child);
    for (TransformCore above = parent; above != null; above = above.parent) {
      if (above == child) {
        throw new IllegalArgumentException(
            parent.actor()
                + " cannot carry "
                + child.actor()
                + ": the parents would form a circle");
      }
      depth++;
    }
    if (depth > DEEPEST) {
      throw new IllegalArgumentException(
          parent.actor()
              + " cannot carry "
              + child.actor()
              + ": a transform may have at most "
              + DEEPEST
              + " parents above it");
    }
  }

  private static int heightOf(TransformCore transform) {
    int height = 0;
    for (TransformCore child = transform.firstChild; child != null; child = child.nextSibling) {
      height = Math.max(height, 1 + heightOf(child));
    }
    return height;
  }

  /** Gives a transform a parent or none, and tells nobody. */
  public static void set(TransformCore child, @Nullable TransformCore parent) {
    TransformCore before = child.parent;
    if (before == parent) {
      return;
    }
    if (before != null) {
      if (child.previousSibling == null) {
        before.firstChild = child.nextSibling;
      } else {
        child.previousSibling.nextSibling = child.nextSibling;
      }
      if (child.nextSibling != null) {
        child.nextSibling.previousSibling = child.previousSibling;
      }
    }
    child.parent = parent;
    child.previousSibling = null;
    child.nextSibling = parent == null ? null : parent.firstChild;
    if (child.nextSibling != null) {
      child.nextSibling.previousSibling = child;
    }
    if (parent != null) {
      parent.firstChild = child;
    }
  }

  /** Lets go of all that an ending transform carries, and then of its own parent. */
  public static void end(TransformCore transform, boolean withItsLevel) {
    transform.current();
    transform.endedWithLevel = withItsLevel;
    while (transform.firstChild != null) {
      transform.firstChild.release(withItsLevel);
    }
    set(transform, null);
  }
}
