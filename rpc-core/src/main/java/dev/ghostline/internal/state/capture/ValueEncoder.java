package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.store.Store;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Codec;
import dev.ghostline.spi.Held;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.ValueRules;

/** Runs the generated code that turns a game's values into slots and bits. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
public final class ValueEncoder {
  private final ValueRules rules;
  private final SlotWriter slots;
  private final BitsWriter blob;
  private final Held held = new Held();

  public ValueEncoder(Scene scene, int nesting) {
    rules = new ValueRules(false, Integer.MAX_VALUE, nesting);
    slots = new SlotWriter(scene, rules);
    blob = new BitsWriter(scene);
  }

  /** An array that starts with a field's present slots, and is reused. */
  public long[] slotsOf(Field field, Part part) {
    return slots.write(field, part);
  }

  /** A writer that holds a field's present bits, and is reused. */
  public BitWriter bitsOf(Field field, Part part) {
    field.property().write(part.instance, blob.start(rules));
    return blob.bits;
  }

  public Store storeOf(Field field, Part part) {
    return field.storeIn(part, held);
  }

  public Element encode(EntryStore.Entry entry, EntryStore store, Property property) {
    blob.start(rules);
    Codec<?> keys = property.keyCodec();
    if (keys != null) {
      keys.writeObject(entry.key, blob);
    }
    property.codec().writeObject(store.hasKeysOnly() ? entry.key : entry.value, blob);
    return new Element(blob.bits.toByteArray(), blob.bits.bitLength());
  }
}
