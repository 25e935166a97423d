package dev.ghostline.internal.store;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Listeners;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ordered entries of a replicated collection. An entry keeps its id for life and never moves
 * past another, so two states of a store can be compared in one pass. In a keyed store the ids
 * ascend.
 */
public final class EntryStore {
  /** What became of an entry on a client. */
  public enum Change {
    ADDED,
    CHANGED,
    REMOVED
  }

  /**
   * Hears of one change on a client. {@code index} is the entry's place when the change was made.
   */
  public interface Watcher {
    void onChange(
        Change change,
        int index,
        @Nullable Object key,
        @Nullable Object previous,
        @Nullable Object value);
  }

  /** One element. A list uses its value alone, and a set its key. */
  public static final class Entry {
    public final long id;
    public final @Nullable Object key;
    public @Nullable Object value;

    /** The engine's encoding of it, or null since it changed. */
    public @Nullable Object encoded;

    public Entry(long id, @Nullable Object key, @Nullable Object value) {
      this.id = id;
      this.key = key;
      this.value = value;
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final @Nullable Map<@Nullable Object, Entry> byKey;
  private final boolean keysOnly;
  private final Listeners<Watcher> watchers = new Listeners<>();
  private Runnable beforeEdit = () -> {};
  private long nextId = 1;

  /** The engine's encoding of the whole, or null since anything changed. */
  public @Nullable Object snapshot;

  private EntryStore(boolean keyed, boolean keysOnly) {
    byKey = keyed ? new HashMap<>() : null;
    this.keysOnly = keysOnly;
  }

  public static EntryStore forList() {
    return new EntryStore(false, false);
  }

  public static EntryStore forSet() {
    return new EntryStore(true, true);
  }

  public static EntryStore forMap() {
    return new EntryStore(true, false);
  }

  public boolean isKeyed() {
    return byKey != null;
  }

  public boolean hasKeysOnly() {
    return keysOnly;
  }

  public Listeners<Watcher> watchers() {
    return watchers;
  }

  /** Sets what runs before each edit by the game. It throws where the game may not edit. */
  public void guard(Runnable beforeEdit) {
    this.beforeEdit = beforeEdit;
  }

  public int size() {
    return entries.size();
  }

  public Entry get(int index) {
    return entries.get(index);
  }

  public @Nullable Entry find(@Nullable Object key) {
    return requireNonNull(byKey).get(key);
  }

  /** The index of the entry with this id in a keyed store, or -1 minus where it would go. */
  public int search(long id) {
    int low = 0;
    int high = entries.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      long found = entries.get(middle).id;
      if (found == id) {
        return middle;
      }
      if (found < id) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1 - low;
  }

  /** Comes before every edit by the game, even one that turns out to change nothing. */
  public void checkEditable() {
    beforeEdit.run();
  }

  public void add(int index, @Nullable Object key, @Nullable Object value) {
    insert(index, new Entry(nextId++, key, value));
  }

  public void insert(int index, Entry entry) {
    // The map first: a key's own code may throw there, and then nothing has changed.
    if (byKey != null) {
      byKey.put(entry.key, entry);
    }
    entries.add(index, entry);
    nextId = Math.max(nextId, entry.id + 1);
    snapshot = null;
  }

  /** Returns the previous value. */
  public @Nullable Object set(Entry entry, @Nullable Object value) {
    Object previous = entry.value;
    entry.value = value;
    entry.encoded = null;
    snapshot = null;
    return previous;
  }

  public Entry removeAt(int index) {
    Entry entry = entries.get(index);
    if (byKey != null) {
      byKey.remove(entry.key);
    }
    entries.remove(index);
    snapshot = null;
    return entry;
  }

  /** Removes a key, and returns its entry if it had one. */
  public @Nullable Entry remove(@Nullable Object key) {
    Entry entry = find(key);
    return entry == null ? null : removeAt(search(entry.id));
  }

  public void clear() {
    entries.clear();
    if (byKey != null) {
      byKey.clear();
    }
    snapshot = null;
  }

  /**
   * Iterates over a view of each entry. It supports removal, and fails on any other change of size.
   */
  public <T extends @Nullable Object> Iterator<T> iterator(Function<Entry, T> view) {
    return new Iterator<>() {
      private int next;
      private int expectedSize = size();
      private boolean removable;

      @Override
      public boolean hasNext() {
        return next < expectedSize;
      }

      @Override
      public T next() {
        if (expectedSize != size()) {
          throw new ConcurrentModificationException();
        }
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        removable = true;
        return view.apply(get(next++));
      }

      @Override
      public void remove() {
        checkEditable();
        if (!removable) {
          throw new IllegalStateException("next() has not returned an element to remove");
        }
        removable = false;
        removeAt(--next);
        expectedSize--;
      }
    };
  }
}
