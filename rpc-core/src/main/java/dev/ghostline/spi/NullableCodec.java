package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import org.jspecify.annotations.Nullable;

/** A bit that says whether a value follows. */
final class NullableCodec<T> extends Codec<T> {
  private final Codec<T> present;

  /** Found on first use, when the codecs of a recursive type all exist. Racing threads agree. */
  private int slots = -1;

  NullableCodec(Codec<T> present) {
    this.present = present;
  }

  @Override
  void writeValue(T value, WireWriter out) {
    out.writeBoolean(true);
    present.writeValue(value, out);
  }

  @Override
  void writeNull(WireWriter out) {
    out.writeBoolean(false);
    out.putAbsent(slots());
  }

  @Override
  public @Nullable T read(WireReader in) {
    if (in.readBoolean()) {
      return present.read(in);
    }
    in.takeAbsent(slots());
    return null;
  }

  private int slots() {
    int count = slots;
    if (count < 0) {
      int[] widths = Shape.of(present).slotWidths();
      count = widths == null ? 0 : widths.length;
      slots = count;
    }
    return count;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.OrNull(shape.typeOf(present));
  }
}
