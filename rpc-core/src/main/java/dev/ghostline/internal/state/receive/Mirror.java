package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.store.Store;
import dev.ghostline.internal.world.Entity;

/** Keeps a client's collection equal to what has been received, and tells its listeners. */
interface Mirror {
  /** Makes the edits that have arrived, and returns whether anything changed. */
  boolean apply();

  void tellListeners();

  /** Has the next {@link #apply} go back to what the constructor put in it. */
  void revert();

  /** Notes which actors the contents that it started with name. */
  default void followReferences() {}

  default void release() {}

  /** Has a collection refuse the game's edits for as long as its actor replicates. */
  static void guard(Store store, PartBinding.Member member) {
    Entity entity = member.owner().part.entity();
    store.guard(
        () -> {
          entity.checkedScene();
          if (!entity.hasAuthority()) {
            throw new UnsupportedOperationException(
                member.field.property() + " replicates, so only the server may edit it");
          }
        });
  }
}
