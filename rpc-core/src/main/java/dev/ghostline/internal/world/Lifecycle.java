package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.Hashing;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.net.Registration;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How entities and their components come into a scene and leave it, and the order of their hooks.
 */
public final class Lifecycle {
  /** Marks the ids that come from a name rather than the counter. */
  private static final long PLACED = 1L << 62;

  /** Stands in such an id where a component has its class and its ordinal. */
  private static final String ACTOR_PART = "0";

  private final Scene scene;
  private final LongOpenHashSet destroyedPlaced = new LongOpenHashSet();
  private long nextId = 1;
  private boolean over;

  Lifecycle(Scene scene) {
    this.scene = scene;
  }

  public static boolean isPlacedId(long id) {
    return (id & PLACED) != 0;
  }

  /** With the epoch in it, so that a late call cannot reach its namesake in the next level. */
  private long idOfName(String name, String part) {
    return Hashing.of(scene.itinerary().level().epoch + " " + part + " " + name) >>> 2 | PLACED;
  }

  public Entity spawn(
      NetType<?> type, @Nullable Entity owner, boolean local, Consumer<Entity> init) {
    scene.checkMutable();
    if (scene.isClient() && !local) {
      throw new IllegalStateException(
          "Only the server spawns actors that replicate; ask it with a @Server call, or use"
              + " spawnLocal");
    }
    Entity entity = constructActor(type, local);
    Ownership.check(entity, owner);
    Ownership.link(entity, owner);
    return start(entity, init);
  }

  /** Constructs a controller, which is not in the world until {@link #enterController}. */
  public Entity constructController(NetType<?> type) {
    return construct(type, false);
  }

  /** Gives a player their controller. Its hooks wait for {@link #announce} and {@link #begin}. */
  public void enterController(Entity entity, Player player) {
    player.controller = entity;
    entity.owningPlayer = player;
    enter(entity);
  }

  /** Adds an actor that the other side adds under the same name. */
  public Entity place(NetType<?> type, String name, Consumer<Entity> init) {
    scene.checkMutable();
    long id = idOfName(name, ACTOR_PART);
    scene.listener().onPlacing(id, () -> place(type, name, init));
    Part existing = scene.find(id);
    if (existing != null && !existing.entity().isPlaced() && existing.type() == type) {
      // The server's changes to it arrived before this client had loaded its level.
      existing.entity().placedName = name;
      return existing.entity();
    }
    if (existing != null && !existing.entity().isPlaced() && scene.followsOtherBuild) {
      // The server's level has another class there, which has the id already.
      Entity superseded = start(constructActor(type, true), init);
      end(superseded, Ending.DESTROYED);
      return superseded;
    }
    if (existing != null || (!scene.isClient() && destroyedPlaced.contains(id))) {
      throw new IllegalArgumentException(
          "An actor has already been placed under the name \"" + name + "\"");
    }
    Entity entity = constructActor(type, false);
    entity.placedName = name;
    start(entity, init.andThen(placed -> placed.listener().onPlaced(placed)));
    if (destroyedPlaced.contains(id)) {
      end(entity, Ending.DESTROYED);
    }
    return entity;
  }

  /** Notes, on a client, that a placed actor is gone, perhaps before it is placed here. */
  public void notePlacedGone(long id) {
    destroyedPlaced.add(id);
  }

  /** The ids of this level's placed actors that are gone. Only a replay changes the set. */
  public LongOpenHashSet placedGone() {
    return destroyedPlaced;
  }

  void forgetPlaced() {
    destroyedPlaced.clear();
  }

  private Entity constructActor(NetType<?> type, boolean local) {
    scene.itinerary().checkMaySpawn();
    if (scene.hooks().isController(type)) {
      throw new IllegalArgumentException(
          "The server spawns a controller for each player who joins; a game cannot");
    }
    return construct(type, local);
  }

  private Entity construct(NetType<?> type, boolean local) {
    if (over) {
      throw new IllegalStateException("This world is closed");
    }
    Entity entity = Part.construct(type).entity();
    if (!local) {
      checkReplicable(
          entity, entity.parts().stream().<NetType<?>>map(Part::type).collect(Backports.toList()));
    }
    entity.local = local;
    entity.scene = scene;
    return entity;
  }

  /** Throws before anything has changed, if an actor could not be sent with these parts added. */
  private void checkReplicable(Entity entity, List<NetType<?>> types) {
    types.forEach(scene.types()::require);
    scene.listener().checkParts(entity, types);
  }

  private Entity start(Entity entity, Consumer<Entity> init) {
    enter(entity);
    announce(entity);
    try {
      init.accept(entity);
    } catch (Throwable e) {
      end(entity, Ending.DESTROYED);
      throw e;
    }
    begin(entity);
    return entity;
  }

  private void enter(Entity entity) {
    entity.parts().forEach(this::identify);
    scene.add(entity);
    entity.listener().onSpawn(entity);
  }

  private void identify(Part part) {
    Entity entity = part.entity();
    if (!entity.local) {
      scene.identify(
          part,
          entity.placedName != null && !entity.root.begun
              ? idOfName(
                  entity.placedName,
                  part.serial == 0
                      ? ACTOR_PART
                      : GeneratedTypes.wireNameOf(part.type()) + "#" + part.ordinal)
              : nextId++);
    }
  }

  /**
   * Constructs a client's copy of a server's actor. Its hooks wait for {@link #announce} and {@link
   * #begin}.
   */
  public Entity constructReplica(NetType<?> type, long id, @Nullable Player ifController) {
    Entity entity = construct(type, false);
    scene.identify(entity.root, id);
    scene.add(entity);
    if (ifController != null) {
      ifController.controller = entity;
    }
    return entity;
  }

  /** Gives a replica's component its id: the default one that a test picks, or else a new one. */
  public Part replicaComponent(
      Entity entity, NetType<?> type, long id, @Nullable Predicate<Part> isThatDefault) {
    Part part = isThatDefault == null ? null : entity.root.next;
    while (part != null
        && !(part.id == 0 && part.type() == type && requireNonNull(isThatDefault).test(part))) {
      part = part.next;
    }
    if (part == null) {
      part = Part.construct(type);
      entity.append(part);
    }
    scene.identify(part, id);
    return part;
  }

  /** Shows an actor to the {@code onConstruct} listeners. */
  public void announce(Entity entity) {
    scene.guarded(() -> scene.hooks().constructed(entity));
  }

  /** Runs {@code beginPlay} on whichever of an entity's parts have not begun, the actor first. */
  public void begin(Entity entity) {
    boolean first = !entity.root.begun;
    for (Part part : entity.partsNotBegun()) {
      if (!part.begun && !part.ending && !part.inInit) {
        entity.markBegun(part);
        if (part.type().overridesTick()) {
          scene.startTicking(entity);
        }
        scene.guarded(() -> scene.hooks().beginPlay(part));
      }
    }
    if (first && entity.root.begun && !entity.root.ending) {
      entity.listenersTold = true;
      scene.guarded(() -> scene.hooks().spawned(entity));
    }
  }

  public void ownerChanged(Entity entity) {
    for (Part part : entity.parts()) {
      if (part.begun && !part.ending) {
        scene.guarded(() -> scene.hooks().ownerChanged(part));
      }
    }
  }

  /** Adds a component. Before the entity is in a scene, that makes a default component. */
  public static Part addComponent(Entity entity, NetType<?> type, Consumer<Part> init) {
    if (!entity.isSpawned()) {
      Part part = Part.construct(type);
      part.isDefault = true;
      entity.append(part);
      init.accept(part);
      return part;
    }
    Scene scene =
        entity.isPlaced() && !entity.root.begun
            ? entity.checkedScene()
            : entity.requireAuthority("add a component to");
    if (entity.root.ending) {
      throw new IllegalStateException(entity + " is destroyed");
    }
    if (!entity.local) {
      scene.lifecycle().checkReplicable(entity, List.of(type));
    }
    Part part = Part.construct(type);
    entity.listener().beforePartsChange(entity);
    entity.append(part);
    scene.lifecycle().identify(part);
    entity.listener().onPartAdded(part);
    part.inInit = true;
    try {
      init.accept(part);
    } catch (Throwable e) {
      scene.lifecycle().endComponent(part);
      throw e;
    }
    part.inInit = false;
    if (entity.root.begun) {
      scene.lifecycle().begin(entity);
    }
    return part;
  }

  public static void destroy(Part part) {
    Entity entity = part.entity();
    if (part.ending) {
      entity.checkedScene();
      return;
    }
    Lifecycle lifecycle = entity.requireAuthority("destroy").lifecycle();
    Player player = entity.owningPlayer;
    if (part != entity.root) {
      lifecycle.endComponent(part);
    } else if (player != null && entity.isController() && !player.left) {
      player.kick("the player's controller was destroyed");
    } else {
      lifecycle.end(entity, Ending.DESTROYED);
    }
  }

  public void endComponent(Part part) {
    Entity entity = part.entity();
    if (part.ending) {
      return;
    }
    part.ending = true;
    removeRegistrations(part);
    endPlay(part, Ending.DESTROYED);
    entity.listener().beforePartsChange(entity);
    entity.detach(part);
    retire(part, Ending.DESTROYED);
    entity.listener().onPartRemoved(part);
  }

  /** Ends an entity. Its hooks may still make calls, which reach clients before the despawn. */
  public void end(Entity entity, Ending ending) {
    if (entity.root.ending) {
      return;
    }
    if (ending == Ending.DESTROYED) {
      entity.listener().beforeDestroyed(entity);
    }
    List<Part> parts =
        entity.parts().stream().filter(part -> !part.ending).collect(Backports.toList());
    parts.forEach(part -> part.ending = true);
    scene.dropListingsOf(entity);
    parts.forEach(this::removeRegistrations);
    parts.forEach(part -> endPlay(part, ending));
    if (entity.listenersTold) {
      scene.guarded(() -> scene.hooks().despawned(entity));
    }
    if (entity.firstOwned != null) {
      Ownership.dependents(entity).forEach(each -> end(each, Ending.DESTROYED));
    }
    SceneListener listener = entity.listener();
    List<Entity> freed = Ownership.releaseOwned(entity, false);
    Ownership.endPossession(entity);
    listener.onRemove(entity, ending);
    if (entity.owner != null) {
      Ownership.link(entity, null);
    }
    if (entity.isPlaced() && !entity.local) {
      destroyedPlaced.add(entity.id());
    }
    entity.parts().forEach(part -> retire(part, ending));
    scene.remove(entity);
    Ownership.runHooks(freed);
  }

  /** Stops replicating an entity, which lives on as a local one on each side. */
  public static void tearOff(Entity entity) {
    Scene scene = entity.requireAuthority("tear off");
    if (entity.isController()) {
      throw new IllegalStateException("A player's controller cannot be torn off");
    }
    if (!entity.local && !entity.root.ending) {
      List<Entity> freed = Ownership.releaseOwned(entity, true);
      Ownership.endPossession(entity);
      entity.listener().onRemove(entity, Ending.TORN_OFF);
      scene.lifecycle().makeLocal(entity);
      Ownership.runHooks(freed);
    }
  }

  public void makeLocal(Entity entity) {
    if (entity.isPlaced()) {
      destroyedPlaced.add(entity.id());
    }
    entity.local = true;
    // In two passes, so that an observer of a component still finds its actor's id.
    entity.parts().forEach(part -> scene.forget(part, Ending.TORN_OFF));
    entity.parts().forEach(part -> part.id = 0);
  }

  /** Ends everything, newest first, because the endpoint has closed. */
  public void endAll() {
    over = true;
    List<Entity> entities = scene.entities(Object.class);
    for (int i = entities.size() - 1; i >= 0; i--) {
      end(entities.get(i), Ending.DISCONNECTED);
    }
  }

  private void removeRegistrations(Part part) {
    if (part.registrations != null) {
      part.registrations.fire(Registration::remove, scene.errors()::report);
      part.registrations = null;
    }
  }

  private void endPlay(Part part, Ending ending) {
    if (part.begun) {
      scene.guarded(() -> scene.hooks().endPlay(part, ending));
    }
  }

  private void retire(Part part, Ending ending) {
    part.removed = true;
    scene.forget(part, ending);
  }
}
