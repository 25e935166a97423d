package dev.ghostline.gameplay.internal;

/** Finds where one player is shown transforms: on their client, or on a server that judges them. */
public abstract class View {
  private int depth;

  /** Writes the place in the world that a transform has at a view time. */
  public final void find(TransformCore transform, double viewTime, Placement into) {
    // Parents of different moments can form a circle, and a server may be wrong.
    if (depth > Links.DEEPEST) {
      into.set(transform.place);
      return;
    }
    depth++;
    findOne(transform, viewTime, into);
    depth--;
  }

  /** Does the work of {@link #find}, and may call that for the transform's parent. */
  protected abstract void findOne(TransformCore transform, double viewTime, Placement into);

  /** Whether it is the only view of its transforms, so that what it found once may be kept. */
  protected abstract boolean isOnly();
}
