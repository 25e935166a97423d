package dev.ghostline.collection;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.net.Registration;
import org.jspecify.annotations.Nullable;

/** Connects the typed collections with their untyped store. */
final class Elements {
  private Elements() {}

  /** A store holds only what its collection, or the codec of its elements, put there. */
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  static <T extends @Nullable Object> T cast(@Nullable Object stored) {
    return (T) stored;
  }

  /** Registers a listener for one kind of change. */
  static Registration watch(
      EntryStore store, EntryStore.Change wanted, EntryStore.Watcher watcher) {
    return store
            .watchers()
            .add(
                (change, index, key, previous, value) -> {
                  if (change == wanted) {
                    watcher.onChange(change, index, key, previous, value);
                  }
                })
        ::run;
  }
}
