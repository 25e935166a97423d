package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Keeping;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a world keeps beside its living actors: the changes to placed actors that are not loaded,
 * and the ids by which saves name the rest.
 */
public final class Shelf implements Placements.Keeper {
  /**
   * What is kept of one placed actor. It has no record if only clients remember a change.
   *
   * @param keptAtOrder the scene's {@link Scene#nextOrder} when it was kept
   */
  private record Entry(@Nullable ActorRecord record, long keptAtOrder) {}

  public final Scene scene;

  /** Tells a part that it came from a save. */
  public BiConsumer<Part, Origin> onRestored = (part, origin) -> {};

  private final IdentityHashMap<NetType<?>, KeptClass> classes = new IdentityHashMap<>();
  private final Map<String, NetType<?>> typesByName = new HashMap<>();
  private final Long2ObjectLinkedOpenHashMap<Entry> entries = new Long2ObjectLinkedOpenHashMap<>(0);
  private final Map<String, List<Entity>> awaitingOwner = new HashMap<>();
  private @Nullable Capture levelHasher;

  /**
   * Saved ids count up from here, and those of local actors down. Two runs or two servers are then
   * as unlikely to share one as two random numbers are to lie that close.
   */
  private final long firstId;

  private long localIds;

  public Shelf(Scene scene) {
    this.scene = scene;
    firstId = new SecureRandom().nextLong();
    scene.placements().setKeeper(this);
  }

  public KeptClass classOf(NetType<?> type) {
    KeptClass kept = classes.get(type);
    if (kept == null) {
      scene.types().require(type);
      kept = new KeptClass(type, scene, classes.size());
      classes.put(type, kept);
    }
    return kept;
  }

  /** The schema's class of that name on the wire, if it can be constructed. */
  public @Nullable KeptClass classNamed(String name) {
    if (typesByName.isEmpty()) {
      scene
          .types()
          .sets()
          .forEach(
              set ->
                  set.forEach(
                      type -> typesByName.put(GeneratedTypes.factsOf(type).wireName(), type)));
    }
    NetType<?> type = typesByName.get(name);
    return type == null || !type.isSpawnable() ? null : classOf(type);
  }

  KeptClass classOf(PartRecord record) {
    return requireNonNull(classNamed(record.type().name()));
  }

  /** Whether it is a class of actor, and no controller. */
  public boolean isPlainActor(NetType<?> type) {
    return scene.hooks().isActor(type) && !scene.hooks().isController(type);
  }

  /** Whether a save holds an entity. One that was torn off or packed is only finishing. */
  public static boolean isSaved(Entity entity) {
    Keeping keeping = entity.keepingIfAny();
    return isSaved(entity.root.type())
        && !entity.root.isEnding()
        && (keeping == null || !(keeping.wasTornOff || keeping.isPacked));
  }

  private static boolean isSaved(NetType<?> type) {
    return Boolean.TRUE.equals(GeneratedTypes.factsOf(type).isSaved());
  }

  /** Whether an entity, and all below it, is the world's even while a player owns it. */
  public static boolean staysInWorld(Entity entity) {
    return isSaved(entity)
        && (entity.isPlaced() || GeneratedTypes.factsOf(entity.root.type()).staysInWorld());
  }

  /** What a controller owns that is its player's own, and the nearest below that is not. */
  public static List<Entity> reachOf(Entity controller) {
    return Ownership.below(controller, entity -> !staysInWorld(entity));
  }

  /** 0 for a part of the level. */
  long savedIdOf(Part part) {
    if (part.savedId != 0 || Placements.isPlacedId(part.id())) {
      return part.savedId;
    }
    if (part.id() == 0) {
      adoptSavedId(part, firstId - ++localIds);
      return part.savedId;
    }
    return firstId + part.id();
  }

  /** One that is taken, as when a save is restored beside its original, is not adopted. */
  void adoptSavedId(Part part, long savedId) {
    if (savedId != 0
        && !Placements.isPlacedId(part.id())
        && !part.isEnding()
        && find(savedId) == null) {
      scene.bySavedId.remove(part.savedId);
      part.savedId = savedId;
      scene.bySavedId.put(savedId, part);
    }
  }

  @Nullable Part find(long savedId) {
    Part part = scene.bySavedId.get(savedId);
    part = part != null ? part : scene.find(savedId - firstId);
    return part == null || part.isEnding() ? null : part;
  }

  /** Null for what has ended for good. */
  @Nullable Target targetOf(Part part) {
    Entity actor = part.entity();
    if (part.isEnding()
        && !(scene.placements().isUnloaded(actor) && Placements.isPlacedId(part.id()))) {
      return null;
    }
    if (!Placements.isPlacedId(part.id())) {
      return new Target.Spawned(savedIdOf(part));
    }
    String name = actor.placedName();
    return name == null || scene.isClient()
        ? new Target.Spawned(firstId + part.id())
        : new Target.Placed(
            name, GeneratedTypes.factsOf(actor.root.type()).wireName(), Placements.keyOf(part));
  }

  @Nullable Target ownerOf(Entity entity) {
    Entity owner = entity.owner();
    Keeping keeping = entity.keepingIfAny();
    if (owner != null) {
      return targetOf(owner.root);
    }
    return keeping != null && keeping.awaitedOwner instanceof Target awaited ? awaited : null;
  }

  void awaitOwner(Entity entity, Target.Placed owner) {
    entity.keeping().awaitedOwner = owner;
    awaitingOwner.computeIfAbsent(owner.name(), unused -> new ArrayList<>()).add(entity);
  }

  void shelve(ActorRecord record) {
    long id = scene.placements().idOf(requireNonNull(record.placedName()), Placements.ACTOR_PART);
    if (!scene.placements().isGone(id)) {
      entries.put(id, new Entry(record, scene.nextOrder()));
    }
  }

  /** The records of the saved placed actors that are not loaded. */
  public void addUnloadedTo(Capture capture) {
    entries.forEach(
        (id, entry) -> {
          // While a region unloads, some of its actors have an entry and are still there.
          Part living = scene.find(id);
          if (entry.record != null
              && classOf(entry.record.root()).isSaved
              && (living == null || living.isEnding())) {
            capture.add(entry.record);
          }
        });
  }

  @Override
  public void keep(List<Entity> entities) {
    Capture capture = new Capture(this, null);
    List<@Nullable ActorRecord> records = new ArrayList<>();
    for (Entity entity : entities) {
      records.add(
          scene.isClient() && entity.arrivals == 0 && !entity.keeping().leftLevelState
              ? null
              : capture.take(entity));
    }
    for (int i = 0; i < entities.size(); i++) {
      Entity entity = entities.get(i);
      if (records.get(i) != null || !(scene.isClient() || scene.listener().isPristine(entity))) {
        entries.put(entity.id(), new Entry(records.get(i), scene.nextOrder()));
      }
    }
    if (!scene.isClient()) {
      List<Entity> released = new ArrayList<>();
      entities.forEach(entity -> letOwnedWait(entity, released));
      Ownership.runHooks(released);
    }
  }

  /** What is saved or placed outlasts its owner's unloading, and is given back to it. */
  private void letOwnedWait(Entity owner, List<Entity> released) {
    for (Entity owned = owner.firstOwned(); owned != null; ) {
      Entity next = owned.nextSibling();
      if ((isSaved(owned) || owned.isPlaced())
          && targetOf(owner.root) instanceof Target.Placed target) {
        released.addAll(Ownership.restore(owned, null, false));
        awaitOwner(owned, target);
      }
      owned = next;
    }
  }

  @Override
  public Runnable onSetUp(Entity entity) {
    if (!scene.isClient()) {
      hashLevelValues(entity);
    }
    Entry entry = entries.remove(entity.id());
    entity.keeping().leftLevelState = entry != null;
    Runnable begin =
        entry == null || entry.record == null
            ? () -> {}
            : restore(entity, withoutReturnedOwner(entry.record, entry.keptAtOrder));
    List<Entity> reunited = new ArrayList<>(0);
    for (Entity owned :
        requireNonNullElse(awaitingOwner.remove(entity.placedName()), List.<Entity>of())) {
      if (!owned.root.isEnding()
          && owned.keeping().awaitedOwner instanceof Target.Placed awaited
          && awaited.name().equals(entity.placedName())) {
        scene.guarded(() -> reunited.addAll(Ownership.restore(owned, /* owner= */ entity, false)));
      }
    }
    return () -> {
      begin.run();
      Ownership.runHooks(reunited);
    };
  }

  /**
   * A spawned owner that entered the world after a record was kept is a player's controller or
   * thing, back from their save. The actor lost that owner when the player left.
   */
  private ActorRecord withoutReturnedOwner(ActorRecord record, long keptAtOrder) {
    Part owner = record.owner() instanceof Target.Spawned spawned ? find(spawned.savedId()) : null;
    return owner != null && owner.entity().order() >= keptAtOrder ? record.withoutOwner() : record;
  }

  private void hashLevelValues(Entity entity) {
    levelHasher = levelHasher == null ? new Capture(this, null) : levelHasher;
    List<Part> parts = entity.parts();
    long[][] hashes = new long[parts.get(parts.size() - 1).serial() + 1][];
    for (Part part : parts) {
      hashes[part.serial()] = levelHasher.hashValues(part);
    }
    entity.keeping().levelValues = hashes;
    entity.keeping().removedParts.clear();
  }

  private Runnable restore(Entity entity, ActorRecord record) {
    Restore restore = new Restore(this, null, true);
    try {
      restore.add(entity, record, false);
    } catch (RuntimeException e) {
      scene
          .errors()
          .report(
              new IllegalStateException(
                  "What was kept of a "
                      + record.root().type().name()
                      + " is dropped: "
                      + causeOf(e),
                  e));
      return () -> {};
    }
    restore.link();
    return restore::begin;
  }

  @Override
  public void forget(long id) {
    entries.remove(id);
  }

  @Override
  public void forgetAll() {
    entries.clear();
    awaitingOwner
        .values()
        .forEach(waiting -> waiting.forEach(entity -> entity.keeping().awaitedOwner = null));
    awaitingOwner.clear();
  }

  static String causeOf(Throwable error) {
    return requireNonNullElse(error.getMessage(), error.toString());
  }
}
