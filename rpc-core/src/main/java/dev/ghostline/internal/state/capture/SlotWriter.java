package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Quantizes a value of fixed shape into integers. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
public final class SlotWriter extends WireWriter {
  private final Scene scene;
  private final ValueRules rules;
  private long[] slots = {};
  private int next;

  public SlotWriter(Scene scene, ValueRules rules) {
    this.scene = scene;
    this.rules = rules;
  }

  /** Returns an array that starts with the field's present slots, and is reused. */
  public long[] write(Field field, Part part) {
    if (slots.length < field.slots()) {
      slots = new long[field.slots()];
    }
    restart(rules);
    next = 0;
    field.property().write(part.instance, this);
    return slots;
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
