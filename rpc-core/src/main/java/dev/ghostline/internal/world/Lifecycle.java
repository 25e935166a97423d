package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.net.Registration;
import dev.ghostline.spi.NetType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How entities and their components come into a scene and leave it, and the order of their hooks.
 */
public final class Lifecycle {
  private final Scene scene;

  private long nextId = 1;
  private boolean over;
  private int linkingDepth;

  Lifecycle(Scene scene) {
    this.scene = scene;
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

  /** Constructs an actor, which is not in the world until {@link #enter}. */
  public Entity constructActor(NetType<?> type, boolean local) {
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
  public void checkReplicable(Entity entity, List<NetType<?>> types) {
    types.forEach(scene.types()::require);
    scene.listener().checkParts(entity, types);
  }

  Entity start(Entity entity, Consumer<Entity> init) {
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

  /** Gives an entity its ids. Its hooks wait for {@link #announce} and {@link #begin}. */
  public void enter(Entity entity) {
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
              ? scene.placements().idOf(entity.placedName, Placements.keyOf(part))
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

  /** Adds a component that a save has and the level has not. Its hooks wait for {@link #begin}. */
  public void addRestored(Entity entity, Part part) {
    entity.listener().beforePartsChange(entity);
    entity.append(part);
    if (!entity.local) {
      scene.identify(part, nextId++);
    }
    entity.listener().onPartAdded(part);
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
    if (part.isBuiltIn()) {
      entity.keeping().removedParts.add(part);
    }
    retire(part, Ending.DESTROYED);
    entity.listener().onPartRemoved(part);
  }

  /** Ends an entity. Its hooks may still make calls, which reach clients before the despawn. */
  public void end(Entity entity, Ending ending) {
    if (entity.root.ending) {
      return;
    }
    if (ending == Ending.DESTROYED || ending == Ending.IRRELEVANT) {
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
    scene.placements().onEnded(entity, ending);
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
    scene.placements().onEnded(entity, Ending.TORN_OFF);
    entity.keeping().wasTornOff = true;
    entity.local = true;
    // In two passes, so that an observer of a component still finds its actor's id.
    entity.parts().forEach(part -> scene.forget(part, Ending.TORN_OFF));
    entity.parts().forEach(part -> part.id = 0);
  }

  /** Runs the part of a restore in which actors are in the world and still lack their values. */
  public void whileLinking(Runnable step) {
    linkingDepth++;
    try {
      step.run();
    } finally {
      linkingDepth--;
    }
  }

  /** Throws during that, since what is kept or left behind then would lose them. */
  void checkLinked() {
    if (linkingDepth > 0) {
      throw new IllegalStateException(
          "actors are being restored, and lack their values: wait for beginPlay");
    }
  }

  /** Throws while a save would hold only a part of the world. */
  public void checkWhole() {
    checkLinked();
    if (over || scene.itinerary().isSweeping()) {
      throw new IllegalStateException("the world has closed, or is leaving its level");
    }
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
