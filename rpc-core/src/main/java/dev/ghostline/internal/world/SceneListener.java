package dev.ghostline.internal.world;

import dev.ghostline.spi.NetType;
import java.util.List;

/** Hears of what happens to the replicated entities of a server. On a client nobody listens. */
public interface SceneListener {
  /** Throws if an entity could not have these parts. */
  default void checkParts(List<NetType<?>> types) {}

  default void onSpawn(Entity entity) {}

  /** A placed entity is now as both sides' levels have it. */
  default void onPlaced(Entity entity) {}

  default void onRemove(Entity entity, Ending ending) {}

  /** Its owner, owning player or role changed. Owners are reported before what they own. */
  default void onOwnership(Entity entity) {}

  /** A controller's pawn changed, which its client must know before it hears of the transfer. */
  default void onPawn(Entity controller) {}

  default void beforePartsChange(Entity entity) {}

  default void afterPartsChange(Entity entity) {}

  /** A setting that decides its relevancy changed. */
  default void onExposure(Entity entity) {}

  default void onMove(Entity entity) {}

  /** A property was pushed, or an update was asked for. */
  default void onDirty(Entity entity) {}

  default void onDormancy(Entity entity) {}

  default void onGroup(Player player, Object group) {}
}
