package dev.ghostline.internal.replication;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Codec;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireWriter;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the game's properties and quantizes them into a version. */
final class Capturer extends WireWriter {
  private final Scene scene;
  private final BitsWriter blobWriter;
  private final Held held = new Held();
  private final ValueRules rules;

  /** Each is reported once, since it would fail again on every tick. */
  private final Set<Property> reported = new HashSet<>();

  private long[] slots = {};
  private int next;

  Capturer(Scene scene, int nesting) {
    this.scene = scene;
    blobWriter = new BitsWriter(scene);
    rules = new ValueRules(false, Integer.MAX_VALUE, nesting);
  }

  /**
   * Fills a version. A property that cannot be written is reported, and keeps its previous value.
   */
  void capture(Layout layout, List<Part> parts, Version previous, Version into) {
    for (Field field : layout.fields) {
      try {
        capture(field, parts.get(field.part()), previous, into);
      } catch (OutOfMemoryError fatal) {
        field.copy(previous, field, into);
        scene.errors().reportLater(fatal);
      } catch (Throwable e) {
        field.copy(previous, field, into);
        report(
            field.property(),
            "cannot be sent, and clients keep its last value: " + e.getMessage(),
            e);
      }
    }
  }

  void report(Property property, String problem, @Nullable Throwable cause) {
    if (reported.add(property)) {
      scene.errors().reportLater(new IllegalStateException(property + " " + problem, cause));
    }
  }

  /** Captures one property. A blob that equals the previous one is shared with it. */
  void capture(Field field, Part part, Version previous, Version into) {
    if (!field.isBlob()) {
      restart(rules);
      slots = into.slots;
      next = field.at();
      field.property().write(part.instance, this);
    } else if (field.isCollection()) {
      into.blobs[field.at()] = snapshot(Stores.of(part, field.property(), held), field.property());
    } else {
      field.property().write(part.instance, blobWriter.start(rules));
      into.blobs[field.at()] =
          previous.blobs[field.at()] instanceof Blob same && same.holds(blobWriter.bits)
              ? same
              : Blob.of(0, blobWriter.bits);
    }
  }

  Snapshot snapshot(EntryStore store, Property property) {
    if (store.snapshot == null) {
      if (store.size() > property.maxLength()) {
        throw new IllegalArgumentException(
            "Its " + store.size() + " elements are over its @MaxLength of " + property.maxLength());
      }
      Blob[] elements = new Blob[store.size()];
      for (int i = 0; i < elements.length; i++) {
        EntryStore.Entry entry = store.get(i);
        if (entry.encoded == null) {
          entry.encoded = encode(entry, store, property);
        }
        elements[i] = (Blob) entry.encoded;
      }
      store.snapshot = elements.length == 0 ? Snapshot.EMPTY : new Snapshot(elements);
    }
    return (Snapshot) store.snapshot;
  }

  private Blob encode(EntryStore.Entry entry, EntryStore store, Property property) {
    blobWriter.start(rules);
    Codec<?> keys = property.keyCodec();
    if (keys != null) {
      keys.writeObject(entry.key, blobWriter);
    }
    property.codec().writeObject(store.hasKeysOnly() ? entry.key : entry.value, blobWriter);
    return Blob.of(entry.id, blobWriter.bits);
  }

  @Override
  protected void putBits(long value, int width) {
    slots[next++] = value;
  }

  @Override
  protected void putVarying(long value) {
    slots[next++] = value;
  }

  @Override
  protected void putBytes(byte[] bytes) {
    throw new IllegalStateException("A value of fixed shape has no bytes");
  }

  @Override
  protected void putAbsent(int count) {
    Arrays.fill(slots, next, next + count, 0);
    next += count;
  }

  @Override
  protected void putReference(@Nullable NetObject target) {
    slots[next++] = target == null ? 0 : BitsWriter.partIn(scene, target).id();
  }
}
