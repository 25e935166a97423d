package dev.ghostline.internal.interest;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;

/**
 * Says how much an entity matters to a viewer. Multiplied by the time waited, that orders what is
 * sent.
 */
public final class Prioritizer {
  private static final double OWNED = 16;
  private static final double WITHOUT_POSITION = 4;

  /** What is at the viewer weighs about ten times what is at the cull distance. */
  private static final double NEAREST = 0.1;

  private Prioritizer() {}

  public static double weight(Viewer viewer, Entity entity) {
    double priority = entity.exposure.priority();
    Subject subject = viewer.subjects.get(entity);
    if (entity.owningPlayer() == viewer.player) {
      return priority * OWNED;
    }
    if (subject == null || subject.cell == null || !viewer.positioned) {
      return priority * WITHOUT_POSITION;
    }
    double distance =
        Math.sqrt(subject.spot.distanceSquared(viewer.spot.x, viewer.spot.y, viewer.spot.z));
    return priority / (NEAREST + Math.min(1, distance / (subject.cullDistance * viewer.scale)));
  }

  /** The distance over the priority; 0 for what the viewer owns, and where either has no place. */
  public static double remoteness(Viewer viewer, Entity entity) {
    Exposure at = entity.exposure;
    if (entity.owningPlayer() == viewer.player || !at.isPositioned() || !viewer.positioned) {
      return 0;
    }
    return Math.sqrt(viewer.spot.distanceSquared(at.x(), at.y(), at.z())) / at.priority();
  }
}
