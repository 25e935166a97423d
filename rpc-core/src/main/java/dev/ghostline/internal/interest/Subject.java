package dev.ghostline.internal.interest;

import dev.ghostline.internal.graph.Entity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One replicated entity, as something to be seen. */
final class Subject {
  final Entity entity;
  final Spot spot;
  final List<Viewer> viewers = new ArrayList<>(0);
  double cullDistance;
  @Nullable Object group;
  @Nullable Cell cell;
  int indexInCell;

  /** Spawned in this tick and not judged yet, so that the game can finish setting it up first. */
  boolean fresh = true;

  boolean moved;
  boolean ruled;
  long nextRuling;

  Subject(Entity entity) {
    this.entity = entity;
    spot = new Spot(entity.id());
  }

  static @Nullable Subject of(Entity entity) {
    return (Subject) entity.interest;
  }
}
