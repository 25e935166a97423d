package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Prefetch;
import java.util.ArrayList;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All the entities of a scene, oldest first, in an array: a walk over it chases no pointer. */
public final class SpawnOrder {
  private final Prefetch prefetch = new Prefetch();

  /** With a gap where one has left, until half are gaps. */
  private final ArrayList<@Nullable Entity> entities = new ArrayList<>();

  private int gaps;

  void add(Entity entity) {
    entity.placeInOrder = entities.size();
    entities.add(entity);
  }

  void remove(Entity entity) {
    entities.set(entity.placeInOrder, null);
    if (++gaps > entities.size() / 2) {
      entities.removeIf(Objects::isNull);
      gaps = 0;
      for (int i = 0; i < entities.size(); i++) {
        requireNonNull(entities.get(i)).placeInOrder = i;
      }
    }
  }

  /** The action must not spawn or end any. */
  public void forEach(Consumer<Entity> action) {
    for (int i = 0; i < entities.size(); i++) {
      if (i % Prefetch.GROUP == 0) {
        prefetch(i, Math.min(entities.size(), i + Prefetch.GROUP));
      }
      Entity entity = entities.get(i);
      if (entity != null) {
        action.accept(entity);
      }
    }
  }

  private void prefetch(int from, int to) {
    long loaded = 0;
    for (int i = from; i < to; i++) {
      Entity entity = entities.get(i);
      loaded +=
          entity == null
              ? 0
              : entity.root.id + entity.exposure.changed + Prefetch.touch(entity.root.instance);
    }
    prefetch.keep(loaded);
  }
}
