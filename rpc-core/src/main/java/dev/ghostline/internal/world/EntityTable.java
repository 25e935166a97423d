package dev.ghostline.internal.world;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a layer above the world keeps for each of its entities, found without hashing. */
public final class EntityTable<T> {
  private final List<@Nullable T> byIndex = new ArrayList<>();

  public @Nullable T get(Entity entity) {
    return entity.index >= 0 && entity.index < byIndex.size() ? byIndex.get(entity.index) : null;
  }

  /** The entity must be in the world, and be removed here before it leaves that. */
  public void put(Entity entity, T value) {
    while (byIndex.size() <= entity.index) {
      byIndex.add(null);
    }
    byIndex.set(entity.index, value);
  }

  public void remove(Entity entity) {
    byIndex.set(entity.index, null);
  }
}
