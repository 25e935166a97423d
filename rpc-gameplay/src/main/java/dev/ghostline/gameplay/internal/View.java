package dev.ghostline.gameplay.internal;

/** Finds where one player is shown transforms: on their client, or on a server that judges them. */
public interface View {
  /** Writes the place in the world that a transform has at a view time. */
  void find(TransformCore transform, double viewTime, Placement into);

  /** Whether it is the only view of its transforms, so that what it found once may be kept. */
  boolean isOnly();
}
