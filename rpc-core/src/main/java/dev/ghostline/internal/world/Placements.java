package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.Hashing;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The names under which a level's actors are placed. Both sides derive an id from the name, so
 * nothing is sent for an actor that has not changed.
 */
public final class Placements {
  /** Keeps what has changed in a placed actor while that is not loaded. */
  public interface Keeper {
    /** The level has set it up. It gets back what was kept, before its hooks run. */
    Runnable onSetUp(Entity entity);

    /** They are about to be unloaded. If this throws, none is. */
    void keep(List<Entity> entities);

    void forget(long id);

    void forgetAll();
  }

  /** Marks the ids that come from a name rather than the counter. */
  private static final long PLACED = 1L << 62;

  /** Stands in such an id where a component has its class and its ordinal. */
  public static final String ACTOR_PART = "0";

  /** A placed actor that was destroyed. A client may not know its name or its class. */
  public record Gone(String name, boolean isSaved) {}

  private final Scene scene;
  private final Long2ObjectLinkedOpenHashMap<Gone> gone = new Long2ObjectLinkedOpenHashMap<>();

  /** Those of them that the level may place again, since their region is not loaded. */
  private final LongOpenHashSet goneAndUnloaded = new LongOpenHashSet();

  /** Objects that references hold already, and that come to life when their names are placed. */
  private final Map<String, Entity> standIns = new HashMap<>();

  private @Nullable Keeper keeper;

  Placements(Scene scene) {
    this.scene = scene;
  }

  public void setKeeper(Keeper keeper) {
    this.keeper = keeper;
  }

  public static boolean isPlacedId(long id) {
    return (id & PLACED) != 0;
  }

  /** With the epoch in it, so that a late call cannot reach its namesake in the next level. */
  public long idOf(String name, String part) {
    return Hashing.of(scene.itinerary().level().epoch + " " + part + " " + name) >>> 2 | PLACED;
  }

  /** What tells a part from the others that its level gives an actor. */
  public static String keyOf(Part part) {
    return part.serial == 0
        ? ACTOR_PART
        : GeneratedTypes.factsOf(part.type()).wireName() + "#" + part.ordinal;
  }

  /** Adds an actor that the other side adds under the same name. */
  public Entity place(NetType<?> type, String name, Consumer<Entity> init) {
    scene.checkMutable();
    Lifecycle lifecycle = scene.lifecycle();
    long id = idOf(name, ACTOR_PART);
    scene.listener().onPlacing(id, () -> place(type, name, init));
    Part existing = scene.find(id);
    if (existing != null && !existing.entity().isPlaced() && existing.type() == type) {
      // The server's changes to it arrived before this client had loaded its level.
      existing.entity().placedName = name;
      return existing.entity();
    }
    if (existing != null && !existing.entity().isPlaced() && scene.followsOtherBuild) {
      // The server's level has another class there, which has the id already.
      Entity superseded = lifecycle.start(lifecycle.constructActor(type, true), init);
      lifecycle.end(superseded, Ending.DESTROYED);
      return superseded;
    }
    boolean isGone = gone.containsKey(id);
    if (existing != null || (isGone && !scene.isClient() && !goneAndUnloaded.contains(id))) {
      throw new IllegalArgumentException(
          "An actor has already been placed under the name \"" + name + "\"");
    }
    if (isGone && !scene.isClient()) {
      Entity remains = constructEnded(type, name);
      goneAndUnloaded.remove(id);
      return remains;
    }
    Entity entity = start(construct(type, name), init);
    if (isGone) {
      lifecycle.end(entity, Ending.DESTROYED);
    }
    return entity;
  }

  private Entity start(Entity entity, Consumer<Entity> init) {
    Runnable[] afterBegin = {() -> {}};
    scene
        .lifecycle()
        .start(
            entity,
            placed -> {
              init.accept(placed);
              placed.exposure.changed = 0;
              afterBegin[0] = requireNonNull(keeper).onSetUp(placed);
              placed.listener().onPlaced(placed);
            });
    afterBegin[0].run();
    return entity;
  }

  private Entity construct(NetType<?> type, String name) {
    scene.itinerary().checkMaySpawn();
    Entity entity = standIns.remove(name);
    if (entity == null || entity.root.type() != type) {
      entity = scene.lifecycle().constructActor(type, false);
      entity.placedName = name;
    } else {
      entity.keeping().unloadedFrom = null;
      setEnded(entity, false);
    }
    return entity;
  }

  private Entity constructEnded(NetType<?> type, String name) {
    Entity entity = scene.lifecycle().constructActor(type, false);
    entity.placedName = name;
    entity.parts().forEach(part -> part.id = idOf(name, keyOf(part)));
    setEnded(entity, true);
    return entity;
  }

  private static void setEnded(Entity entity, boolean ended) {
    for (Part part : entity.parts()) {
      part.ending = ended;
      part.removed = ended;
    }
  }

  /** What a reference holds while that name is not placed. It counts as destroyed until then. */
  public Entity standInFor(NetType<?> type, String name) {
    Entity entity = standIns.get(name);
    if (entity == null) {
      entity = constructEnded(type, name);
      entity.keeping().unloadedFrom = scene.itinerary().level();
    }
    return entity;
  }

  /** Has the next placing of its name bring this very object to life. */
  public void adopt(Entity standIn) {
    standIns.put(requireNonNull(standIn.placedName), standIn);
  }

  /** Whether an entity that has ended will be back under its name. */
  public boolean isUnloaded(Entity entity) {
    return entity.keeping != null
        && entity.keeping.unloadedFrom == scene.itinerary().level()
        && !gone.containsKey(entity.id());
  }

  /** Ends placed actors so that their names can be placed again, with what has changed. */
  public void unload(List<Entity> entities) {
    scene.checkMutable();
    scene.lifecycle().checkLinked();
    List<Entity> leaving = new ArrayList<>();
    for (Entity entity : new LinkedHashSet<>(entities)) {
      if (!entity.isPlaced() && !isPlacedId(entity.id()) && !entity.root.ending) {
        throw new IllegalArgumentException(entity + " was not placed, so it cannot be unloaded");
      }
      if (!entity.root.ending && !entity.local && !scene.listener().isSent(entity)) {
        leaving.add(entity);
      }
    }
    requireNonNull(keeper).keep(leaving);
    for (Entity entity : entities) {
      if (entity.placedName != null) {
        scene.listener().onUnloading(idOf(entity.placedName, ACTOR_PART));
      }
      if (!entity.root.ending && scene.listener().isSent(entity)) {
        // It stays as any actor that the server sends, until it is no longer relevant.
        entity.placedName = null;
      }
    }
    leaving.forEach(entity -> entity.keeping().unloadedFrom = scene.itinerary().level());
    leaving.forEach(entity -> scene.lifecycle().end(entity, Ending.IRRELEVANT));
    // Last, since the hooks of one may have destroyed another.
    for (Entity entity : entities) {
      long id = entity.placedName == null ? 0 : idOf(entity.placedName, ACTOR_PART);
      if (gone.containsKey(id)) {
        goneAndUnloaded.add(id);
      }
    }
  }

  /** On a client, an actor of a region that is not loaded is about to go out of sight. */
  public void beforeOutOfSight(Entity entity) {
    if (isPlacedId(entity.id())) {
      scene.guarded(() -> requireNonNull(keeper).keep(List.of(entity)));
    }
  }

  void onEnded(Entity entity, Ending ending) {
    if (entity.placedName != null && !entity.local && ending != Ending.IRRELEVANT) {
      Boolean isSaved = GeneratedTypes.factsOf(entity.root.type()).isSaved();
      gone.put(entity.id(), new Gone(entity.placedName, isSaved != null && isSaved));
      requireNonNull(keeper).forget(entity.id());
    }
  }

  /** Notes, on a client, that a placed actor is gone, perhaps before it is placed here. */
  public void noteGone(long id) {
    gone.putIfAbsent(id, new Gone("", false));
    requireNonNull(keeper).forget(id);
  }

  /** On a server, takes away an actor that a save says was destroyed. */
  public void restoreGone(String name) {
    long id = idOf(name, ACTOR_PART);
    Part placed = scene.find(id);
    if (placed != null) {
      // Not as destroyed again: the loot that it dropped then is in the save.
      scene.lifecycle().end(placed.entity(), Ending.IRRELEVANT);
    }
    if (gone.put(id, new Gone(name, true)) == null) {
      goneAndUnloaded.add(id);
      requireNonNull(keeper).forget(id);
      scene.listener().onPlacedGone(id);
    }
  }

  public boolean isGone(long id) {
    return gone.containsKey(id);
  }

  public Collection<Gone> gone() {
    return gone.values();
  }

  /** A live view. Only a replay that seeks takes any out. */
  public LongSet goneIds() {
    return gone.keySet();
  }

  void forgetAll() {
    gone.clear();
    goneAndUnloaded.clear();
    standIns.clear();
    requireNonNull(keeper).forgetAll();
  }
}
