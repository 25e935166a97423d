package dev.ghostline.internal.interest;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One replicated entity, as something to be seen. */
final class Subject {
  final Entity entity;
  final Spot spot;
  final List<Viewer> viewers = new ArrayList<>(0);
  double cullDistance;
  @Nullable Object group;
  @Nullable Set<Subject> groupMembers;
  @Nullable Cell cell;
  int indexInCell;

  /** Spawned in this tick and not judged yet, so that the game can finish setting it up first. */
  boolean fresh = true;

  boolean moved;
  boolean ruled;
  long nextRuling;

  /** What {@link FollowerChains} noted when it last settled this. */
  long settledStamp;

  @Nullable Subject settledLeader;

  /** The nearest of its leaders that has a rule. */
  @Nullable Subject ruledLeader;

  Subject(Entity entity) {
    this.entity = entity;
    spot = new Spot(entity.id());
  }

  static @Nullable Subject of(Entity entity) {
    return (Subject) entity.interest;
  }

  static @Nullable Subject ifFollower(Entity entity) {
    return entity.exposure.mode() == Exposure.Mode.AS_OWNER ? of(entity) : null;
  }

  /** The owner whose relevancy it follows, if it does. */
  @Nullable Subject leader() {
    Entity owner = entity.exposure.mode() == Exposure.Mode.AS_OWNER ? entity.owner() : null;
    return owner == null ? null : of(owner);
  }
}
