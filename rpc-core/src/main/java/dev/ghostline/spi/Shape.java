package dev.ghostline.spi;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects what codecs say of themselves: text for the schema hash, and a layout of integers. One
 * thread at a time.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class Shape {
  /** The width of an integer that is sent in as many bits as its value needs. */
  public static final int VARYING = 0;

  private final StringBuilder text = new StringBuilder();
  private final IntArrayList widths = new IntArrayList();
  private final List<Codec<?>> open = new ArrayList<>();
  private boolean fixed = true;
  private boolean hasReference;

  Shape() {}

  static int @Nullable [] slotWidthsOf(Codec<?> codec) {
    Shape shape = new Shape().add(codec);
    return shape.fixed ? shape.widths.toIntArray() : null;
  }

  static boolean hasReference(Codec<?> codec) {
    return new Shape().add(codec).hasReference;
  }

  Shape add(Codec<?> codec) {
    if (open.contains(codec)) {
      return variable().text("recursion " + (open.size() - open.indexOf(codec)));
    }
    hasReference |= codec instanceof ReferenceCodec;
    open.add(codec);
    codec.describe(this);
    open.remove(open.size() - 1);
    return this;
  }

  Shape text(String more) {
    text.append(more);
    return this;
  }

  Shape slot(int width) {
    widths.add(width);
    return this;
  }

  Shape variable() {
    fixed = false;
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
