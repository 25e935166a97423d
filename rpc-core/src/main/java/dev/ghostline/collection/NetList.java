package dev.ghostline.collection;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Stored;
import dev.ghostline.net.Registration;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A list that replicates only the elements that changed. Declare it as a {@code final} replicated
 * field. Only the server may edit it. A change inside a mutable element is sent when the element is
 * {@link #set} again. Game thread.
 *
 * <p>The listeners run on clients, after all fields of an update are set and before {@code onRep}.
 * Their indexes are such that replaying them in order on the old list gives the new one.
 *
 * @param <E> any wire type
 */
@SuppressWarnings("exports") // Its base class is only the engine's way in.
public final class NetList<E extends @Nullable Object> extends Stored.AsList<E>
    implements RandomAccess {
  /**
   * Hears of an element that was added or removed.
   *
   * @param <E> the elements
   */
  @FunctionalInterface
  public interface ElementListener<E extends @Nullable Object> {
    /** Takes the element and its place. */
    void accept(int index, E element);
  }

  /**
   * Hears of an element that was replaced.
   *
   * @param <E> the elements
   */
  @FunctionalInterface
  public interface ChangeListener<E extends @Nullable Object> {
    /** Takes the place, and what was and is there. */
    void accept(int index, E previous, E element);
  }

  /** An empty list. */
  public NetList() {}

  /** Listens for added elements. */
  public Registration onAdd(ElementListener<E> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.ADDED,
        (change, index, key, previous, value) -> listener.accept(index, Elements.cast(value)));
  }

  /** Listens for replaced elements, and for those in which a reference resolved or turned null. */
  public Registration onChange(ChangeListener<E> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.CHANGED,
        (change, index, key, previous, value) ->
            listener.accept(index, Elements.cast(previous), Elements.cast(value)));
  }

  /** Listens for removed elements. */
  public Registration onRemove(ElementListener<E> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.REMOVED,
        (change, index, key, previous, value) -> listener.accept(index, Elements.cast(previous)));
  }

  @Override
  public int size() {
    return store.size();
  }

  @Override
  public E get(int index) {
    return Elements.cast(store.get(index).value);
  }

  @Override
  public E set(int index, E element) {
    store.checkEditable();
    return Elements.cast(store.set(store.get(index), element));
  }

  @Override
  public void add(int index, E element) {
    store.checkEditable();
    store.add(index, null, element);
    modCount++;
  }

  @Override
  public E remove(int index) {
    store.checkEditable();
    modCount++;
    return Elements.cast(store.removeAt(index).value);
  }

  @Override
  public void clear() {
    store.checkEditable();
    modCount++;
    store.clear();
  }
}
