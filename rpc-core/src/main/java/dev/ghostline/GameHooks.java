package dev.ghostline;

import dev.ghostline.internal.util.Listeners;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Hooks;
import dev.ghostline.internal.world.Level;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets the engine, which knows only entities, call the game's actors and listeners. */
final class GameHooks implements Hooks {
  final World world;

  /** Kept, so that a tick allocates nothing. */
  private final Consumer<Runnable> runUnlessHalted;

  private final Consumer<Throwable> report;

  GameHooks(World world, Scene scene) {
    this.world = world;
    report = scene.errors()::report;
    runUnlessHalted =
        listener -> {
          if (!scene.isHalted()) {
            listener.run();
          }
        };
  }

  private static Networked of(Part part) {
    return (Networked) part.instance;
  }

  private void fire(Listeners<Consumer<Actor>> listeners, Entity entity) {
    if (!listeners.isEmpty()) {
      listeners.fire(listener -> listener.accept(Actor.of(entity)), report);
    }
  }

  @Override
  public void constructed(Entity entity) {
    fire(world.onConstruct, entity);
  }

  @Override
  public void beginPlay(Part part) {
    of(part).beginPlay();
  }

  @Override
  public void spawned(Entity entity) {
    fire(world.onSpawn, entity);
  }

  @Override
  public void tick(Part part, float seconds) {
    of(part).tick(seconds);
  }

  @Override
  public void actorsTicked() {
    world.afterTick.fire(runUnlessHalted, report);
  }

  @Override
  public void ownerChanged(Part part) {
    of(part).onOwnerChanged();
  }

  @Override
  public void updated(Part part) {
    of(part).onUpdated();
  }

  @Override
  public void tornOff(Entity entity) {
    Actor.of(entity).onTornOff();
  }

  @Override
  public void endPlay(Part part, Ending ending) {
    of(part).endPlay(reasonOf(ending));
  }

  static EndReason reasonOf(Ending ending) {
    return switch (ending) {
      case DESTROYED -> EndReason.DESTROYED;
      case IRRELEVANT, TORN_OFF -> EndReason.NO_LONGER_RELEVANT;
      case TRAVEL -> EndReason.TRAVEL;
      case DISCONNECTED -> EndReason.DISCONNECTED;
    };
  }

  @Override
  public void despawned(Entity entity) {
    fire(world.onDespawn, entity);
  }

  @Override
  public void pawnChanged(Entity controller, @Nullable Entity pawn) {
    ((PlayerController) Actor.of(controller)).setPawn(pawn == null ? null : Actor.of(pawn));
  }

  @Override
  public void travelled(Level level) {
    Travel travel = new Travel(level);
    world.onTravel.fire(listener -> listener.accept(travel), level::fail);
  }

  @Override
  public void playerLoaded(Player player) {
    world.onPlayerLoaded.fire(listener -> listener.accept(PlayerController.of(player)), report);
  }

  @Override
  public boolean isController(NetType<?> type) {
    return PlayerController.class.isAssignableFrom(type.javaClass());
  }

  @Override
  public boolean isActor(NetType<?> type) {
    return Actor.class.isAssignableFrom(type.javaClass());
  }

  @Override
  public boolean includes(Object audience, Player player) {
    return ((Audience) audience).includes(PlayerController.of(player));
  }

  @Override
  public Object context(@Nullable Player caller, long serverMicros) {
    return new RpcContext(
        caller == null ? null : PlayerController.of(caller), (double) serverMicros / 1e6);
  }
}
