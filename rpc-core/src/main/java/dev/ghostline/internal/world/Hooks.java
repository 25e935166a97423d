package dev.ghostline.internal.world;

import dev.ghostline.spi.NetType;
import org.jspecify.annotations.Nullable;

/** The engine's way into the game's classes. Any of these may throw. */
public interface Hooks {
  void constructed(Entity entity);

  void beginPlay(Part part);

  /** Tells the world's listeners, after the actor and its components have begun. */
  void spawned(Entity entity);

  void tick(Part part, float seconds);

  /** Tells the world's listeners, after a tick's actors and timers. */
  void actorsTicked();

  void ownerChanged(Part part);

  /** All of an update's {@code onRep} methods have run. */
  void updated(Part part);

  void tornOff(Entity entity);

  void endPlay(Part part, Ending ending);

  void despawned(Entity entity);

  void pawnChanged(Entity controller, @Nullable Entity pawn);

  /** Tells the world's listeners, and fails the level if one throws. */
  void travelled(Level level);

  void playerLoaded(Player player);

  boolean isController(NetType<?> type);

  boolean isActor(NetType<?> type);

  boolean includes(Object audience, Player player);

  /** Makes an {@code RpcContext}. */
  Object context(@Nullable Player caller, long serverMicros);
}
