package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.ElementCopy;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Sequence;
import dev.ghostline.internal.world.Errors;
import dev.ghostline.spi.Codec;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.WireReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The mirror of a list, set or map. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
final class CollectionMirror implements Mirror {
  private record Event(
      EntryStore.Change change,
      int index,
      @Nullable Object key,
      @Nullable Object previous,
      @Nullable Object value) {}

  private record Decoded(@Nullable Object key, @Nullable Object value) {}

  /** One of the server's elements. A set or a map may lack its entry. */
  private static final class Item extends Sequence.Node {
    final long order;
    Element element;
    EntryStore.@Nullable Entry entry;
    @Nullable Naming naming;

    Item(long order, Element element) {
      this.order = order;
      this.element = element;
    }
  }

  /** An element that names actors. */
  private final class Naming extends References.Holder {
    final Item item;

    Naming(Item item) {
      this.item = item;
    }

    @Override
    void onTargetChanged(boolean left) {
      toReread.add(item);
      member.onTargetChanged(left);
    }
  }

  private final PartBinding.Member member;
  private final EntryStore store;
  private final ElementCopy copy;
  private final StateReader reader;
  private final Errors errors;
  private final Sequence<Item> items = new Sequence<>();
  private final List<Element> original;
  private final ArrayList<Event> events = new ArrayList<>(0);

  /** In the order of their coming, and emptied by replacing, since a clear costs their capacity. */
  private Set<Item> toReread = new LinkedHashSet<>();

  /** Items whose key reads the same here as another's, as when both name an absent actor. */
  private final TreeMap<Long, Item> shadowed = new TreeMap<>();

  private long nextOrder;

  /** {@code original} is the encoding of what the store holds now. */
  CollectionMirror(
      PartBinding.Member member,
      EntryStore store,
      ElementCopy copy,
      List<Element> original,
      StateReader reader,
      Errors errors) {
    this.member = member;
    this.store = store;
    this.copy = copy;
    this.reader = reader;
    this.errors = errors;
    this.original = !member.field.isConditional() ? List.of() : original;
    copy.appendsOnly = store.isKeyed();
    copy.become(original);
    copy.unseen.clear();
    for (int i = 0; i < original.size(); i++) {
      Item item = new Item(nextOrder++, original.get(i));
      item.entry = store.get(i);
      item.entry.order = item.order;
      items.add(i, item);
    }
    Mirror.guard(store, member);
  }

  @Override
  public void revert() {
    copy.become(original);
  }

  @Override
  public void followReferences() {
    for (int i = 0; i < items.size(); i++) {
      decode(items.get(i));
    }
  }

  @Override
  public boolean apply() {
    for (int i = 0; i < copy.unseen.size(); i++) {
      make(copy.unseen.get(i));
    }
    copy.unseen.clear();
    copy.unseen.trimToSize();
    if (!toReread.isEmpty()) {
      Set<Item> due = toReread;
      toReread = new LinkedHashSet<>();
      due.stream().filter(Item::isListed).forEach(item -> put(item, items.indexOf(item)));
    }
    if (!shadowed.isEmpty() && !events.isEmpty()) {
      List.copyOf(shadowed.values()).forEach(item -> put(item, items.indexOf(item)));
    }
    return !events.isEmpty();
  }

  private void make(ElementEdit edit) {
    Element element = edit.element();
    if (element == null) {
      remove(items.remove(edit.index()), edit.index());
      return;
    }
    if (edit.kind() == EntryStore.Change.ADDED) {
      items.add(edit.index(), new Item(nextOrder++, element));
    }
    Item item = items.get(edit.index());
    item.element = element;
    put(item, edit.index());
  }

  private void remove(Item item, int index) {
    forgetNames(item);
    unshadow(item);
    try {
      removeEntry(item, index);
    } catch (Throwable keyThrew) {
      errors.report(keyThrew);
    }
  }

  /** A list's entry is at its item's index. In a set or a map some before it may be left out. */
  private void removeEntry(Item item, int index) {
    EntryStore.Entry entry = item.entry;
    if (entry != null) {
      int at = store.isKeyed() ? store.indexOf(entry) : index;
      store.removeAt(at);
      item.entry = null;
      events.add(new Event(EntryStore.Change.REMOVED, at, entry.key, entry.value, null));
    }
  }

  private void put(Item item, int index) {
    Decoded decoded = decode(item);
    if (!store.isKeyed()) {
      putAt(index, item, decoded);
      return;
    }
    try {
      putKeyed(item, index, decoded);
    } catch (Throwable keyThrew) {
      // The other edits still apply, and this one is tried again with the next.
      shadowed.put(item.order, item);
      errors.report(keyThrew);
    }
  }

  /** Reads an element, and notes which actors it names. */
  private Decoded decode(Item item) {
    Property property = member.field.property();
    WireReader in = reader.overBits(item.element.bytes, item.element.bits);
    Decoded decoded = new Decoded(null, null);
    try {
      Codec<?> keys = store.hasKeysOnly() ? property.codec() : property.keyCodec();
      decoded =
          new Decoded(
              keys == null ? null : keys.read(in),
              store.hasKeysOnly() ? null : property.codec().read(in));
    } catch (MalformedException e) {
      throw e;
    } catch (Throwable e) {
      errors.report(e);
    }
    if (reader.references.readAny()) {
      item.naming = item.naming == null ? new Naming(item) : item.naming;
      reader.references.assign(item.naming);
    } else {
      forgetNames(item);
    }
    return decoded;
  }

  /** An entry whose key does not resolve, or is taken, is left out until that changes. */
  private void putKeyed(Item item, int index, Decoded decoded) {
    if (item.entry != null && !Objects.equals(item.entry.key, decoded.key())) {
      removeEntry(item, index);
    }
    unshadow(item);
    if (item.entry != null) {
      putAt(store.indexOf(item.entry), item, decoded);
    } else if (store.find(decoded.key()) != null) {
      shadowed.put(item.order, item);
    } else if (decoded.key() != null) {
      putAt(placeFor(item.order), item, decoded);
    }
  }

  /** How many of the store's entries come before an item, by binary search. */
  private int placeFor(long order) {
    int high = store.size();
    if (high == 0 || store.get(high - 1).order < order) {
      return high;
    }
    int low = 0;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (store.get(middle).order < order) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void putAt(int at, Item item, Decoded decoded) {
    EntryStore.Entry entry = item.entry;
    if (entry == null) {
      item.entry = store.add(at, decoded.key(), decoded.value());
      item.entry.order = item.order;
      events.add(new Event(EntryStore.Change.ADDED, at, decoded.key(), null, decoded.value()));
    } else if (!isSame(entry.value, decoded.value())) {
      Object previous = store.set(entry, decoded.value());
      events.add(new Event(EntryStore.Change.CHANGED, at, entry.key, previous, decoded.value()));
    }
  }

  private boolean isSame(@Nullable Object value, @Nullable Object other) {
    try {
      return Objects.deepEquals(value, other);
    } catch (Throwable equalsThrew) {
      errors.report(equalsThrew);
      return false;
    }
  }

  private void unshadow(Item item) {
    if (!shadowed.isEmpty()) {
      shadowed.remove(item.order);
    }
  }

  private void forgetNames(Item item) {
    if (item.naming != null) {
      reader.references.release(item.naming);
      item.naming = null;
    }
  }

  @Override
  public void tellListeners() {
    for (int i = 0; i < events.size() && !store.watchers().isEmpty(); i++) {
      Event event = events.get(i);
      store
          .watchers()
          .fire(
              watcher ->
                  watcher.onChange(
                      event.change(), event.index(), event.key(), event.previous(), event.value()),
              errors::report);
    }
    events.clear();
    events.trimToSize();
  }

  @Override
  public void release() {
    for (int i = 0; member.field.property().mayNameActors() && i < items.size(); i++) {
      forgetNames(items.get(i));
    }
  }
}
