package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.state.codec.ByteJournal;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.state.codec.ElementJournal;
import dev.ghostline.internal.state.codec.Journal;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.store.ByteStore;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Store;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.Property;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings the journal of a value of variable size up to date, wholly or not at all. */
@SuppressWarnings("deprecation") // Property is deprecated for games.
final class JournalCapturer {
  /** A value has outgrown the room that the limit on its actor's state leaves it. */
  static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final long excessBytes;

    TooLargeException(long excessBits) {
      super(null, null, false, false);
      excessBytes = (excessBits + Byte.SIZE - 1) / Byte.SIZE;
    }
  }

  private final ValueEncoder encoder;

  JournalCapturer(ValueEncoder encoder) {
    this.encoder = encoder;
  }

  /** Returns whether the value had changed. It may grow by {@code roomBits}. */
  boolean capture(Field field, Part part, Journal<?> journal, long stamp, long roomBits) {
    if (field.storage() == Field.Storage.BLOB) {
      BitWriter bits = encoder.bitsOf(field, part);
      return replace((ByteJournal) journal, bits.array(), bits.bitLength(), stamp, roomBits);
    }
    Store store = encoder.storeOf(field, part);
    if (store.editCount() == journal.editsSeen) {
      return false;
    }
    boolean changed =
        store instanceof ByteStore bytes
            ? captureBytes(field.property(), bytes, (ByteJournal) journal, stamp, roomBits)
            : captureEntries(
                field.property(), (EntryStore) store, (ElementJournal) journal, stamp, roomBits);
    journal.editsSeen = store.editCount();
    store.onReadBy(journal);
    return changed;
  }

  /** Whether a capture would find a change, as far as that can be told without making one. */
  boolean differs(Field field, Part part, Journal<?> journal) {
    if (field.storage() != Field.Storage.BLOB) {
      return encoder.storeOf(field, part).editCount() != journal.editsSeen;
    }
    BitWriter bits = encoder.bitsOf(field, part);
    return !((ByteJournal) journal).holds(bits.array(), bits.bitLength());
  }

  private static boolean replace(
      ByteJournal journal, byte[] bytes, int bits, long stamp, long roomBits) {
    if (journal.holds(bytes, bits)) {
      return false;
    }
    checkRoom(ByteJournal.wholeBitsOf(Bits.bytes(bits)) - journal.wholeBits(), roomBits);
    journal.set(bytes, bits, stamp);
    return true;
  }

  private static boolean captureBytes(
      Property property, ByteStore store, ByteJournal journal, long stamp, long roomBits) {
    if (store.wasLastReadBy(journal)) {
      return journal.overwrite(store.bytes, store.written, stamp);
    }
    checkLength(store.bytes.length, property);
    checkRoom(ByteJournal.wholeBitsOf(store.bytes.length) - journal.wholeBits(), roomBits);
    return replace(journal, store.bytes, store.bytes.length * Byte.SIZE, stamp, roomBits);
  }

  private boolean captureEntries(
      Property property, EntryStore store, ElementJournal journal, long stamp, long roomBits) {
    checkLength(store.size(), property);
    if (!store.wasLastReadBy(journal)) {
      captureAll(property, store, journal, stamp, roomBits);
      return true;
    }
    // The game's code runs first and may throw, so nothing changes until all is encoded.
    IntArrayList written = new IntArrayList(store.written.size());
    long growthBits = 0;
    for (EntryStore.Entry entry : store.written) {
      if (entry.isListed() && !encoded(entry, store, property).equals(entry.captured)) {
        written.add(store.indexOf(entry));
        growthBits += bitsOf(entry.encoded) - bitsOf(entry.captured);
      } else {
        entry.encoded = entry.captured;
      }
    }
    IntArrayList removed = new IntArrayList(store.removed.size());
    for (Element element : store.removed) {
      removed.add(journal.indexOf(element));
      growthBits -= bitsOf(element);
    }
    checkRoom(growthBits, roomBits);
    if (written.isEmpty() && removed.isEmpty()) {
      return false;
    }
    journal.edit(frontToBack(store, written, removed), stamp);
    return true;
  }

  /** Merges the indexes of written entries in the new contents with those of removed in the old. */
  private static List<ElementEdit> frontToBack(
      EntryStore store, IntArrayList written, IntArrayList removed) {
    Arrays.sort(written.elements(), 0, written.size());
    Arrays.sort(removed.elements(), 0, removed.size());
    List<ElementEdit> edits = new ArrayList<>(written.size() + removed.size());
    int shift = 0;
    for (int w = 0, r = 0; w < written.size() || r < removed.size(); ) {
      if (r < removed.size()
          && (w == written.size() || removed.getInt(r) + shift <= written.getInt(w))) {
        edits.add(new ElementEdit(EntryStore.Change.REMOVED, removed.getInt(r++) + shift--, null));
      } else {
        EntryStore.Entry entry = store.get(written.getInt(w));
        boolean added = entry.captured == null;
        entry.captured = entry.encoded;
        edits.add(
            new ElementEdit(
                added ? EntryStore.Change.ADDED : EntryStore.Change.CHANGED,
                written.getInt(w++),
                entry.captured));
        shift += added ? 1 : 0;
      }
    }
    return edits;
  }

  private void captureAll(
      Property property, EntryStore store, ElementJournal journal, long stamp, long roomBits) {
    List<Element> all = new ArrayList<>(store.size());
    long growthBits = -journal.wholeBits();
    for (int i = 0; i < store.size(); i++) {
      // Not what another property made of it, since that may be quantized otherwise.
      all.add(encoder.encode(store.get(i), store, property));
      growthBits += bitsOf(all.get(i));
    }
    checkRoom(growthBits, roomBits);
    for (int i = 0; i < all.size(); i++) {
      store.get(i).encoded = all.get(i);
      store.get(i).captured = all.get(i);
    }
    journal.replace(all, stamp);
  }

  private Element encoded(EntryStore.Entry entry, EntryStore store, Property property) {
    if (entry.encoded == null) {
      entry.encoded = encoder.encode(entry, store, property);
    }
    return entry.encoded;
  }

  private static long bitsOf(@Nullable Element element) {
    return element == null ? 0 : ElementJournal.bitsOf(element);
  }

  private static void checkLength(int length, Property property) {
    if (length > property.maxLength()) {
      throw new IllegalArgumentException(
          "Its " + length + " elements are over its @MaxLength of " + property.maxLength());
    }
  }

  private static void checkRoom(long growthBits, long roomBits) {
    if (growthBits > Math.max(0, roomBits)) {
      throw new TooLargeException(growthBits - roomBits);
    }
  }
}
