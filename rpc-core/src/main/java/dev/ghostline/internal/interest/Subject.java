package dev.ghostline.internal.interest;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.EntityTable;
import dev.ghostline.internal.world.Exposure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One replicated entity, as something to be seen. */
final class Subject {
  final Entity entity;
  final Spot spot;
  private final EntityTable<Subject> all;
  final List<Viewer> viewers = new ArrayList<>(0);
  double cullDistance;

  /** The group that it is confined to, and the one that it is always near to. */
  final Groups.Membership group = new Groups.Membership();

  final Groups.Membership party = new Groups.Membership();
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

  Subject(Entity entity, EntityTable<Subject> all) {
    this.all = all;
    this.entity = entity;
    spot = new Spot(entity.id());
  }

  /** Whether its entity still replicates. */
  boolean isLive() {
    return all.get(entity) == this;
  }

  /** The owner whose relevancy it follows, if it does. */
  @Nullable Subject leader() {
    Entity owner = entity.exposure.mode() == Exposure.Mode.AS_OWNER ? entity.owner() : null;
    return owner == null ? null : all.get(owner);
  }
}
