package dev.ghostline.internal.replication;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Stored;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.Property;

/** Finds the store of a property that is a replicated collection. */
final class Stores {
  private Stores() {}

  static EntryStore of(Part part, Property property, Held scratch) {
    property.save(part.instance, scratch);
    Object collection = scratch.object;
    scratch.object = null;
    if (collection == null) {
      throw new IllegalStateException(
          property + " is null; give it a collection where it is declared");
    }
    return Stored.storeOf(collection);
  }
}
