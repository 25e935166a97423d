package dev.ghostline.internal.store;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Listeners;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ordered entries of a replicated list, set or map. An entry never moves past another, and a
 * set or a map grows only at its end.
 */
public final class EntryStore extends Store {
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
  public static final class Entry extends Sequence.Node {
    public final @Nullable Object key;
    public @Nullable Object value;

    /** On a server, its encoding at the last capture; null if it was added since. */
    public @Nullable Element captured;

    /** On a server, the encoding of its present value, once that has been made. */
    public @Nullable Element encoded;

    /** On a client, a number that ascends through a set or a map. */
    public long order;

    private boolean noted;

    Entry(@Nullable Object key, @Nullable Object value) {
      this.key = key;
      this.value = value;
    }
  }

  /** The entries that were added or set since the last capture. Some may be gone again. */
  public final ArrayList<Entry> written = new ArrayList<>(0);

  /** The captured elements whose entries have been removed since. */
  public final ArrayList<Element> removed = new ArrayList<>(0);

  private final Sequence<Entry> entries = new Sequence<>();
  private final @Nullable Map<@Nullable Object, Entry> byKey;
  private final boolean keysOnly;
  private final Listeners<Watcher> watchers = new Listeners<>();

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

  public int size() {
    return entries.size();
  }

  public Entry get(int index) {
    return entries.get(index);
  }

  public @Nullable Entry find(@Nullable Object key) {
    return requireNonNull(byKey).get(key);
  }

  public int indexOf(Entry entry) {
    return entries.indexOf(entry);
  }

  public Entry add(int index, @Nullable Object key, @Nullable Object value) {
    Entry entry = new Entry(key, value);
    // The map first: a key's own code may throw there, and then nothing has changed.
    if (byKey != null) {
      byKey.put(key, entry);
    }
    entries.add(index, entry);
    noteWritten(entry);
    return entry;
  }

  /** Returns the previous value. */
  public @Nullable Object set(Entry entry, @Nullable Object value) {
    Object previous = entry.value;
    entry.value = value;
    entry.encoded = null;
    noteWritten(entry);
    return previous;
  }

  public Entry removeAt(int index) {
    Entry entry = entries.get(index);
    if (byKey != null) {
      byKey.remove(entry.key);
    }
    entries.remove(index);
    noteRemoved(entry);
    return entry;
  }

  /** Removes a key, and returns its entry if it had one. */
  public @Nullable Entry remove(@Nullable Object key) {
    Entry entry = find(key);
    return entry == null ? null : removeAt(indexOf(entry));
  }

  public void clear() {
    for (int i = 0; i < size(); i++) {
      noteRemoved(get(i));
    }
    entries.clear();
    if (byKey != null) {
      byKey.clear();
    }
  }

  private void noteWritten(Entry entry) {
    onEdit();
    if (isRecorded() && !entry.noted) {
      // Nothing captures a dormant actor, whose entries may come and go for ever meanwhile.
      if (written.size() > 2 * size() + 16) {
        written.removeIf(earlier -> !earlier.isListed());
      }
      entry.noted = true;
      written.add(entry);
    }
  }

  private void noteRemoved(Entry entry) {
    onEdit();
    if (entry.captured != null) {
      removed.add(entry.captured);
    }
  }

  @Override
  void forgetEdits() {
    written.forEach(entry -> entry.noted = false);
    written.clear();
    written.trimToSize();
    removed.clear();
    removed.trimToSize();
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
