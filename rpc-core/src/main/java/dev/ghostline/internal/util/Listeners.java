package dev.ghostline.internal.util;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Listeners in the order of their registration. One may add or remove any of them while it runs.
 */
public final class Listeners<L> {
  private static final class Entry<L> {
    /** Null once it is removed. */
    @Nullable L listener;

    Entry(L listener) {
      this.listener = listener;
    }
  }

  /**
   * Only ever appended to, or replaced by a copy, so that a loop over it is safe from listeners.
   */
  private List<Entry<L>> entries = new ArrayList<>(0);

  private int removed;

  /** Adds a listener, and returns what removes it. Both take constant time, amortized. */
  public Runnable add(L listener) {
    Entry<L> entry = new Entry<>(requireNonNull(listener));
    entries.add(entry);
    return () -> remove(entry);
  }

  private void remove(Entry<L> entry) {
    if (entry.listener == null) {
      return;
    }
    entry.listener = null;
    if (++removed > entries.size() / 2) {
      entries = new ArrayList<>(entries);
      entries.removeIf(each -> each.listener == null);
      removed = 0;
    }
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Calls each listener; one that throws is reported, and the rest still run. */
  public void fire(Consumer<L> call, Consumer<Throwable> onError) {
    List<Entry<L>> current = entries;
    for (int i = 0, count = current.size(); i < count; i++) {
      L listener = current.get(i).listener;
      try {
        if (listener != null) {
          call.accept(listener);
        }
      } catch (Throwable error) {
        onError.accept(error);
      }
    }
  }
}
