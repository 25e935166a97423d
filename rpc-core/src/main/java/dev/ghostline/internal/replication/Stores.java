package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNull;

import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import dev.ghostline.internal.graph.Part;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.Property;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;

/** Reaches the store inside a replicated collection, which the public classes do not show. */
final class Stores {
  private static final Map<Class<?>, VarHandle> FIELDS =
      Map.of(
          NetList.class,
          fieldOf(NetList.class),
          NetSet.class,
          fieldOf(NetSet.class),
          NetMap.class,
          fieldOf(NetMap.class));

  private Stores() {}

  private static VarHandle fieldOf(Class<?> collection) {
    try {
      return MethodHandles.privateLookupIn(collection, MethodHandles.lookup())
          .findVarHandle(collection, "store", EntryStore.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(collection + " has no store", e);
    }
  }

  static EntryStore of(Part part, Property property, Held scratch) {
    property.save(part.instance, scratch);
    Object collection = scratch.object;
    scratch.object = null;
    if (collection == null) {
      throw new IllegalStateException(
          property + " is null; give it a collection where it is declared");
    }
    return (EntryStore) requireNonNull(FIELDS.get(collection.getClass())).get(collection);
  }
}
