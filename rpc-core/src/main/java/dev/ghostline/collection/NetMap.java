package dev.ghostline.collection;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Stored;
import dev.ghostline.net.Registration;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A map, in the order of insertion, that replicates only the entries that changed. Declare it as a
 * {@code final} replicated field. Only the server may edit it. A change inside a mutable value is
 * sent when the value is {@link #put} again. On a client, an entry whose key is an actor is in the
 * map while that client has the actor. Game thread.
 *
 * <p>The listeners run on clients, after all fields of an update are set and before {@code onRep}.
 *
 * @param <K> any wire type
 * @param <V> any wire type
 */
@SuppressWarnings("exports") // Its base class is only the engine's way in.
public final class NetMap<K, V extends @Nullable Object> extends Stored.AsMap<K, V> {
  /**
   * Hears of a value that was replaced.
   *
   * @param <K> the keys
   * @param <V> the values
   */
  @FunctionalInterface
  public interface ChangeListener<K, V extends @Nullable Object> {
    /** Takes the key, and what was and is its value. */
    void accept(K key, V previous, V value);
  }

  /** An empty map. */
  public NetMap() {}

  /** Listens for added entries. */
  public Registration onAdd(BiConsumer<K, V> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.ADDED,
        (change, index, key, previous, value) ->
            listener.accept(Elements.cast(key), Elements.cast(value)));
  }

  /** Listens for replaced values, and for those in which a reference resolved or turned null. */
  public Registration onChange(ChangeListener<K, V> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.CHANGED,
        (change, index, key, previous, value) ->
            listener.accept(Elements.cast(key), Elements.cast(previous), Elements.cast(value)));
  }

  /** Listens for removed entries. */
  public Registration onRemove(BiConsumer<K, V> listener) {
    return Elements.watch(
        store,
        EntryStore.Change.REMOVED,
        (change, index, key, previous, value) ->
            listener.accept(Elements.cast(key), Elements.cast(previous)));
  }

  @Override
  public int size() {
    return store.size();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return store.find(key) != null;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    return valueOf(store.find(key));
  }

  @Override
  public @Nullable V put(K key, V value) {
    store.checkEditable();
    EntryStore.Entry entry = store.find(requireNonNull(key, "A NetMap cannot have null as a key"));
    if (entry != null) {
      return Elements.cast(store.set(entry, value));
    }
    store.add(size(), key, value);
    return null;
  }

  @Override
  public @Nullable V remove(@Nullable Object key) {
    store.checkEditable();
    return valueOf(store.remove(key));
  }

  @Override
  public void clear() {
    store.checkEditable();
    store.clear();
  }

  @Override
  public Set<Map.Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return store.size();
      }

      @Override
      public Iterator<Map.Entry<K, V>> iterator() {
        return store.iterator(entry -> new WriteThrough(entry));
      }
    };
  }

  private @Nullable V valueOf(EntryStore.@Nullable Entry entry) {
    return entry == null ? null : Elements.cast(entry.value);
  }

  @SuppressWarnings("serial") // It is Serializable only by inheritance.
  private final class WriteThrough extends SimpleEntry<K, V> {
    WriteThrough(EntryStore.Entry entry) {
      super(Elements.cast(entry.key), Elements.cast(entry.value));
    }

    @Override
    public V setValue(V value) {
      put(getKey(), value);
      return super.setValue(value);
    }
  }
}
