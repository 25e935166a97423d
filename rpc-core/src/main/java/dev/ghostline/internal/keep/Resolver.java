package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the references of one restore name: first among its own parts, and then in the world.
 */
final class Resolver {
  final Long2ObjectOpenHashMap<Part> restored = new Long2ObjectOpenHashMap<>();
  private final Map<String, Entity> standIns = new HashMap<>();
  private final Shelf shelf;
  private final boolean isSameLevel;

  Resolver(Shelf shelf, boolean isSameLevel) {
    this.shelf = shelf;
    this.isSameLevel = isSameLevel;
  }

  boolean isRestored(Target target) {
    return target instanceof Target.Spawned spawned && restored.containsKey(spawned.savedId());
  }

  @Nullable Part resolve(Target target) {
    if (target instanceof Target.Spawned spawned) {
      Part part = restored.get(spawned.savedId());
      return part != null ? part : shelf.find(spawned.savedId());
    }
    return isSameLevel ? resolve((Target.Placed) target) : null;
  }

  private @Nullable Part resolve(Target.Placed target) {
    Placements placements = shelf.scene.placements();
    long id = placements.idOf(target.name(), Placements.ACTOR_PART);
    Part loaded = shelf.scene.find(id);
    KeptClass type = shelf.classNamed(target.className());
    if (loaded != null
        ? loaded.isEnding()
        : placements.isGone(id) || type == null || !shelf.isPlainActor(type.type)) {
      return null;
    }
    Entity actor =
        loaded != null
            ? loaded.entity()
            : standIns.computeIfAbsent(
                target.name(), name -> placements.standInFor(requireNonNull(type).type, name));
    for (Part part = actor.root; part != null; part = part.next()) {
      if ((part == actor.root || part.isBuiltIn())
          && Placements.keyOf(part).equals(target.part())) {
        return part;
      }
    }
    return null;
  }

  /** From now on the references that were resolved are the world's. */
  void commit() {
    standIns.values().forEach(shelf.scene.placements()::adopt);
    standIns.clear();
  }
}
