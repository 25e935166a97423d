package dev.ghostline.internal.store;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import org.jspecify.annotations.Nullable;

/**
 * The bases of the replicated collections. Through them the engine reaches a collection's store,
 * without reflection, and without a public method on the collection.
 */
public final class Stored {
  private Stored() {}

  /** The store of a {@code NetList}, {@code NetSet}, {@code NetMap} or {@code NetBytes}. */
  public static Store storeOf(Object collection) {
    if (collection instanceof AsBytes bytes) {
      return bytes.store;
    }
    if (collection instanceof AsList<?> list) {
      return list.store;
    }
    return collection instanceof AsSet<?> set ? set.store : ((AsMap<?, ?>) collection).store;
  }

  /** An array of bytes. */
  public abstract static class AsBytes {
    protected final ByteStore store;

    protected AsBytes(int length) {
      store = new ByteStore(length);
    }
  }

  /** A list of a store's values. */
  public abstract static class AsList<E extends @Nullable Object> extends AbstractList<E> {
    protected final EntryStore store = EntryStore.forList();
  }

  /** A set of a store's keys. */
  public abstract static class AsSet<E> extends AbstractSet<E> {
    protected final EntryStore store = EntryStore.forSet();
  }

  /** A map of a store's entries. */
  public abstract static class AsMap<K, V extends @Nullable Object> extends AbstractMap<K, V> {
    protected final EntryStore store = EntryStore.forMap();
  }
}
