package dev.ghostline.internal.replication;

import dev.ghostline.internal.world.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client keeps of one entity in order to read its updates. It outlives the entity a little.
 */
final class Replica {
  /**
   * Null once despawned. Updates that were under way are still read, so that those behind them can
   * be.
   */
  @Nullable Entity entity;

  /** The received values of each part, in the order of the last anchor. */
  List<Received> parts = List.of();

  /** As of the last anchor that was a baseline. */
  @Nullable Projection projection;

  @Nullable VersionRing ring;

  /** The tick of that anchor, and of the last message that set the baseline. */
  long projectedAt;

  long anchoredAt;

  /** The tick of the version that the game has, or is about to get. */
  long appliedTick;

  /** Whether the current batch holds an anchor or an ownership change for it. */
  boolean restructured;

  Replica(@Nullable Entity entity) {
    this.entity = entity;
  }

  static @Nullable Replica of(Entity entity) {
    return (Replica) entity.replication;
  }
}
