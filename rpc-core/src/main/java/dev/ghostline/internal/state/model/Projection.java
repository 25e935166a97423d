package dev.ghostline.internal.state.model;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one visibility mask shows of a part. Nothing else ever reaches the codec. */
public final class Projection {
  public final PartLayout layout;
  public final long mask;
  public final int[] slots;
  public final Field[] journals;

  Projection(PartLayout layout, long mask) {
    this.layout = layout;
    this.mask = mask;
    slots =
        IntStream.range(0, layout.widths.length)
            .filter(slot -> layout.fieldsBySlot[slot].isShownBy(mask))
            .toArray();
    journals =
        Stream.of(layout.fields)
            .filter(field -> field.slots() == 0 && field.isShownBy(mask))
            .toArray(Field[]::new);
  }
}
