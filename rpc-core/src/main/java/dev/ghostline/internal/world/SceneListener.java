package dev.ghostline.internal.world;

import dev.ghostline.spi.NetType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears of what happens to the replicated entities of a scene. */
public interface SceneListener {
  /** Throws if an entity could not take on these parts. */
  default void checkParts(Entity entity, List<NetType<?>> types) {}

  default void onSpawn(Entity entity) {}

  /** The game is about to place an entity. A replay keeps the means to do so again. */
  default void onPlacing(long id, Runnable again) {}

  default void onUnloading(long placedId) {}

  /** A placed entity is now as both sides' levels have it. */
  default void onPlaced(Entity entity) {}

  /** A save says that a placed entity is gone, which this server has not placed yet. */
  default void onPlacedGone(long id) {}

  /** On a client, whether the server is sending an entity. */
  default boolean isSent(Entity entity) {
    return false;
  }

  /** On a server, whether no client can have been sent a change to a placed entity. */
  default boolean isPristine(Entity entity) {
    return false;
  }

  /** It is about to be destroyed or unloaded, and none of its hooks has run yet. */
  default void beforeDestroyed(Entity entity) {}

  default void onRemove(Entity entity, Ending ending) {}

  /** Its owner, owning player or role changed. Owners are reported before what they own. */
  default void onOwnership(Entity entity) {}

  /** A controller's pawn changed, which its client must know before it hears of the transfer. */
  default void onPawn(Entity controller) {}

  default void beforePartsChange(Entity entity) {}

  default void onPartAdded(Part part) {}

  default void onPartRemoved(Part part) {}

  /** A setting that decides its relevancy changed. */
  default void onExposure(Entity entity) {}

  default void onMove(Entity entity) {}

  /** Its last move was one of {@link Scene#leapDistance} or more. */
  default void onLeap(Entity entity) {}

  /** A property was pushed, or an update was asked for. */
  default void onPushed(Part part) {}

  default void onDormancy(Entity entity) {}

  /** Some of them may have left the world, or never have replicated. */
  default void onTogether(List<Entity> entities, @Nullable Player only) {}

  /** On a client, the latest time at which the server surely had nothing newer of an entity. */
  default long confirmedMicros(Entity entity) {
    return entity.updateMicros;
  }

  default void onGroup(Player player, Object group) {}

  default void onViewDistance(Player player) {}
}
