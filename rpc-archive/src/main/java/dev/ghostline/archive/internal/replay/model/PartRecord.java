package dev.ghostline.archive.internal.replay.model;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.codec.ElementCopy;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Sequence;
import dev.ghostline.internal.world.Ending;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The recorded values of an actor or component, and which of them changed in this frame. */
public final class PartRecord {
  public static final Element EMPTY = new Element(new byte[0], 0);

  /** About what the heap holds for each, with the game's own object that a replay makes of it. */
  private static final int PART_BYTES = 2048;

  private static final int SLOT_BYTES = 64;
  private static final int PROPERTY_BYTES = 256;
  private static final int ELEMENT_BYTES = 256;

  /** A value is held as recorded, as received and as decoded. */
  private static final int COPIES = 4;

  public final long id;
  public final ClassLayout layout;
  public final ActorRecord actor;
  public final boolean isDefault;
  public final int ordinal;

  /** Only to read. What is not known has zeros, no bytes and no elements. */
  public final long[] slots;

  /** By property: whether the recording has its value, and whether that or the value changed. */
  public final BitSet known = new BitSet();

  public final BitSet changed = new BitSet();

  /** Of this frame. */
  public boolean isNew = true;

  public @Nullable Ending ending;

  /** Only the server knows this: the part's mask for each player who has it, if it has one. */
  public @Nullable Long2LongOpenHashMap sights;

  /** In a filtered view, the mask under which it was last copied. */
  public long copiedMask;

  private final ReplayState state;
  private final Element[] bytes;
  private final @Nullable ElementCopy[] collections;
  private long weightBytes;

  PartRecord(
      ReplayState state,
      long id,
      ClassLayout layout,
      ActorRecord actor,
      boolean isDefault,
      int ordinal) {
    this.state = state;
    this.id = id;
    this.layout = layout;
    this.actor = actor;
    this.isDefault = isDefault;
    this.ordinal = ordinal;
    charge(
        PART_BYTES
            + (long) SLOT_BYTES * layout.widths.length
            + (long) PROPERTY_BYTES * layout.propertyCount());
    slots = new long[layout.widths.length];
    int variableCount = layout.variable.length == 0 ? 0 : layout.propertyCount();
    bytes = new Element[variableCount];
    collections = new ElementCopy[variableCount];
    Arrays.fill(bytes, EMPTY);
  }

  public Element bytesOf(int property) {
    return bytes[property];
  }

  /** Only to read. Its unseen edits are those of this frame. */
  public ElementCopy collectionOf(int property) {
    ElementCopy collection = collections[property];
    if (collection == null) {
      collection = new ElementCopy();
      collection.appendsOnly = layout.storageOf(property) == ClassLayout.Storage.KEYED;
      collections[property] = collection;
    }
    return collection;
  }

  /** A new list. */
  public List<Element> elementsOf(int property) {
    Sequence<Element> elements = collectionOf(property).elements();
    List<Element> all = new ArrayList<>(elements.size());
    for (int i = 0; i < elements.size(); i++) {
      all.add(elements.get(i));
    }
    return all;
  }

  public long maskFor(long player) {
    return sights == null ? 0 : sights.get(player);
  }

  public void show(int property) {
    if (!known.get(property)) {
      known.set(property);
      onChanged(property);
    }
  }

  public void hide(int property) {
    if (!known.get(property)) {
      return;
    }
    switch (layout.storageOf(property)) {
      case SLOTS ->
          Arrays.fill(slots, layout.firstSlot(property), layout.firstSlot(property + 1), 0);
      case BYTES -> setBytes(property, EMPTY);
      case LIST, KEYED -> setElements(property, List.of());
    }
    known.clear(property);
    onChanged(property);
  }

  public void setSlot(int slot, long value) {
    if (slots[slot] != value) {
      slots[slot] = value;
      onChanged(layout.propertyOfSlot[slot]);
    }
  }

  public void setBytes(int property, Element value) {
    if (!value.equals(bytes[property])) {
      charge(COPIES * ((long) value.bytes.length - bytes[property].bytes.length));
      bytes[property] = value;
      onChanged(property);
    }
  }

  public void setElements(int property, List<Element> wanted) {
    ElementCopy collection = collectionOf(property);
    int editsBefore = collection.unseen.size();
    charge(weightOf(wanted) - weightOf(elementsOf(property)));
    collection.become(wanted);
    if (collection.unseen.size() > editsBefore) {
      onChanged(property);
    }
  }

  /** Throws {@link MalformedException} if the collection has no such place. */
  public void edit(int property, EntryStore.Change kind, long index, @Nullable Element element) {
    ElementCopy collection = collectionOf(property);
    int size = collection.elements().size();
    boolean adds = kind == EntryStore.Change.ADDED;
    MalformedException.check(
        index >= 0
            && ((adds && index == size) || (index < size && !(adds && collection.appendsOnly))),
        "an edit has no place in its collection");
    Element previous = adds ? null : collection.elements().get((int) index);
    charge(weightOf(element) - weightOf(previous));
    state.chargeFrame(weightOf(previous));
    collection.make(
        new ElementEdit(kind, (int) index, element == null ? null : element.unlisted()));
    onChanged(property);
  }

  /** Takes one value of another recording of this part. */
  public void copy(PartRecord source, int property) {
    show(property);
    switch (layout.storageOf(property)) {
      case SLOTS -> {
        for (int slot = layout.firstSlot(property); slot < layout.firstSlot(property + 1); slot++) {
          setSlot(slot, source.slots[slot]);
        }
      }
      case BYTES -> setBytes(property, source.bytes[property]);
      case LIST, KEYED -> setElements(property, source.elementsOf(property));
    }
  }

  private static long weightOf(List<Element> elements) {
    return elements.stream().mapToLong(PartRecord::weightOf).sum();
  }

  private static long weightOf(@Nullable Element element) {
    return element == null ? 0 : ELEMENT_BYTES + (long) COPIES * element.bytes.length;
  }

  private void onChanged(int property) {
    changed.set(property);
    state.onValues(actor);
  }

  private void charge(long moreBytes) {
    state.memory.charge(moreBytes);
    weightBytes += moreBytes;
  }

  void endFrame() {
    isNew = false;
    for (int property : layout.variable) {
      ElementCopy collection = collections[property];
      if (collection != null && !collection.unseen.isEmpty()) {
        collection.unseen.clear();
        collection.unseen.trimToSize();
      }
    }
    changed.clear();
  }

  void release() {
    charge(-weightBytes);
  }
}
