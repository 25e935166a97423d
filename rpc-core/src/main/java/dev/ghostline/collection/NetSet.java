package dev.ghostline.collection;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Stored;
import dev.ghostline.net.Registration;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A set, in the order of insertion, that replicates only the elements that changed. Declare it as a
 * {@code final} replicated field. Only the server may edit it. On a client, an actor is in the set
 * while that client has it. Game thread.
 *
 * <p>The listeners run on clients, after all fields of an update are set and before {@code onRep}.
 *
 * @param <E> any wire type
 */
@SuppressWarnings("exports") // Its base class is only the engine's way in.
public final class NetSet<E> extends Stored.AsSet<E> {

  /** An empty set. */
  public NetSet() {}

  /** Listens for added elements. */
  public Registration onAdd(Consumer<E> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.ADDED,
        (change, index, key, previous, value) -> listener.accept(Elements.cast(key)));
  }

  /** Listens for removed elements. */
  public Registration onRemove(Consumer<E> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.REMOVED,
        (change, index, key, previous, value) -> listener.accept(Elements.cast(key)));
  }

  @Override
  public int size() {
    return store.size();
  }

  @Override
  public boolean contains(@Nullable Object element) {
    return store.find(element) != null;
  }

  @Override
  public boolean add(E element) {
    store.checkEditable();
    if (contains(requireNonNull(element, "A NetSet cannot hold null"))) {
      return false;
    }
    store.add(size(), element, null);
    return true;
  }

  @Override
  public boolean remove(@Nullable Object element) {
    store.checkEditable();
    return store.remove(element) != null;
  }

  @Override
  public void clear() {
    store.checkEditable();
    store.clear();
  }

  @Override
  public Iterator<E> iterator() {
    return store.iterator(entry -> Elements.cast(entry.key));
  }
}
