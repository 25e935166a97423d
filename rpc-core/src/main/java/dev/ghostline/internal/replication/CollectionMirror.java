package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Codec;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.WireReader;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a client's collection equal to the server's snapshot, and remembers what to tell its
 * listeners.
 */
final class CollectionMirror implements Snapshot.Edits {
  private record Event(
      EntryStore.Change change,
      int index,
      @Nullable Object key,
      @Nullable Object previous,
      @Nullable Object value) {}

  /** An element that names actors. */
  private final class Naming extends References.Holder {
    final Blob element;

    Naming(Blob element) {
      this.element = element;
    }

    @Override
    void onTargetChanged(boolean left) {
      toReread.add(this);
      slot.onTargetChanged(left);
    }
  }

  private final Received.Slot slot;
  private final EntryStore store;
  private final StateReader reader;
  private final References references;
  private final Scene scene;
  private final Snapshot original;
  private final Long2ObjectOpenHashMap<Naming> namings = new Long2ObjectOpenHashMap<>(0);
  private final Set<Naming> toReread = new LinkedHashSet<>();

  /** Entries whose key reads the same here as another's, as when both name an absent actor. */
  private final Map<Long, Blob> shadowed = new TreeMap<>();

  private final List<Event> events = new ArrayList<>();
  private Snapshot applied;

  /** In a list, the place that the edits have reached. */
  private int index;

  CollectionMirror(
      Received.Slot slot,
      EntryStore store,
      Snapshot original,
      StateReader reader,
      References references,
      Scene scene) {
    this.slot = slot;
    this.store = store;
    this.original = original;
    this.reader = reader;
    this.references = references;
    this.scene = scene;
    applied = original;
    Entity entity = slot.owner().part.entity();
    store.guard(
        () -> {
          entity.checkedScene();
          if (!entity.hasAuthority()) {
            throw new UnsupportedOperationException(
                slot.field.property() + " replicates, so only the server may edit it");
          }
        });
  }

  /**
   * Moves to a snapshot, or with null back to the constructor's, and returns whether anything
   * changed.
   */
  boolean apply(@Nullable Snapshot snapshot) {
    Snapshot before = applied;
    applied = requireNonNullElse(snapshot, original);
    index = 0;
    if (before != applied) {
      before.editsTo(applied, this);
    }
    for (Naming naming : List.copyOf(toReread)) {
      if (namings.get(naming.element.id) == naming) {
        index = store.isKeyed() ? 0 : indexInList(naming.element.id);
        put(naming.element, true);
      }
    }
    toReread.clear();
    if (!shadowed.isEmpty() && !events.isEmpty()) {
      for (Blob element : List.copyOf(shadowed.values())) {
        put(element, true);
      }
    }
    return !events.isEmpty();
  }

  /** Notes which actors the elements that it started with name. */
  void followReferences() {
    for (Blob element : original.elements) {
      decode(element);
    }
  }

  private int indexInList(long id) {
    int found = 0;
    while (store.get(found).id != id) {
      found++;
    }
    return found;
  }

  @Override
  public void keep(int count) {
    index += count;
  }

  @Override
  public void remove(Blob element) {
    forgetNames(element.id);
    if (!shadowed.isEmpty()) {
      shadowed.remove(element.id);
    }
    int at = store.isKeyed() ? store.search(element.id) : index;
    try {
      if (at >= 0) {
        removeAt(at);
      }
    } catch (Throwable keyThrew) {
      scene.errors().report(keyThrew);
    }
  }

  @Override
  public void insert(Blob element) {
    put(element, false);
  }

  @Override
  public void change(Blob element) {
    put(element, true);
  }

  private void removeAt(int at) {
    EntryStore.Entry entry = store.removeAt(at);
    events.add(new Event(EntryStore.Change.REMOVED, at, entry.key, entry.value, null));
  }

  private void put(Blob element, boolean replaces) {
    EntryStore.Entry entry = decode(element);
    if (store.isKeyed()) {
      try {
        putKeyed(element, entry);
      } catch (Throwable keyThrew) {
        // The other edits still apply, and this one is tried again with the next.
        shadowed.put(element.id, element);
        scene.errors().report(keyThrew);
      }
    } else {
      putAt(index++, replaces, entry);
    }
  }

  /** Reads an element, and notes which actors it names. */
  private EntryStore.Entry decode(Blob element) {
    Property property = slot.field.property();
    WireReader in = reader.over(element);
    Object key = null;
    Object value = null;
    try {
      Codec<?> keys = store.hasKeysOnly() ? property.codec() : property.keyCodec();
      Object readKey = keys == null ? null : keys.read(in);
      value = store.hasKeysOnly() ? null : property.codec().read(in);
      key = readKey;
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      scene.errors().report(e);
    }
    forgetNames(element.id);
    if (references.readAny()) {
      Naming naming = new Naming(element);
      namings.put(element.id, naming);
      references.assign(naming);
    }
    return new EntryStore.Entry(element.id, key, value);
  }

  /** An entry whose key does not resolve, or is taken, is left out until that changes. */
  private void putKeyed(Blob element, EntryStore.Entry entry) {
    int at = store.search(entry.id);
    if (at >= 0 && !Objects.equals(store.get(at).key, entry.key)) {
      removeAt(at);
      at = -1 - at;
    }
    if (!shadowed.isEmpty()) {
      shadowed.remove(entry.id);
    }
    if (at < 0 && store.find(entry.key) != null) {
      shadowed.put(entry.id, element);
    } else if (entry.key != null) {
      putAt(at < 0 ? -1 - at : at, at >= 0, entry);
    }
  }

  private void putAt(int at, boolean replaces, EntryStore.Entry entry) {
    if (!replaces) {
      store.insert(at, entry);
      events.add(new Event(EntryStore.Change.ADDED, at, entry.key, null, entry.value));
    } else if (!isSame(store.get(at).value, entry.value)) {
      Object previous = store.set(store.get(at), entry.value);
      events.add(new Event(EntryStore.Change.CHANGED, at, entry.key, previous, entry.value));
    }
  }

  private boolean isSame(@Nullable Object value, @Nullable Object other) {
    try {
      return Objects.deepEquals(value, other);
    } catch (Throwable equalsThrew) {
      scene.errors().report(equalsThrew);
      return false;
    }
  }

  private void forgetNames(long id) {
    Naming naming = namings.remove(id);
    if (naming != null) {
      references.release(naming);
    }
  }

  void tellListeners() {
    for (int i = 0; i < events.size() && !store.watchers().isEmpty(); i++) {
      Event event = events.get(i);
      store
          .watchers()
          .fire(
              watcher ->
                  watcher.onChange(
                      event.change(), event.index(), event.key(), event.previous(), event.value()),
              scene.errors()::report);
    }
    events.clear();
  }

  void release() {
    namings.values().forEach(references::release);
    namings.clear();
  }
}
