package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.platform.Backports;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An enum constant, numbered in the order of the names so that reordering the source is harmless.
 */
@SuppressWarnings("EnumOrdinal") // The ordinal only indexes a table; it is never sent.
final class EnumCodec<E extends Enum<E>> extends Codec<E> {
  private final E[] byCode;
  private final ValueType type;
  private final int[] codeByOrdinal;
  private final int width;

  /** Takes all the constants, their names and any fallbacks, in the order of the names. */
  EnumCodec(E[] byCode, String[] names, @Nullable String[] fallbacks) {
    this.byCode = byCode;
    type =
        new ValueType.Enumeration(
            IntStream.range(0, names.length)
                .mapToObj(code -> new ValueType.Constant(names[code], fallbacks[code]))
                .collect(Backports.toList()));
    codeByOrdinal = new int[byCode.length];
    for (int code = 0; code < byCode.length; code++) {
      codeByOrdinal[byCode[code].ordinal()] = code;
    }
    width = Bits.choiceWidth(byCode.length);
  }

  @Override
  void writeValue(E value, WireWriter out) {
    out.putBits(codeByOrdinal[value.ordinal()], width);
  }

  @Override
  public E read(WireReader in) {
    return byCode[in.readChoice(byCode.length)];
  }

  @Override
  ValueType describe(Shape shape) {
    return type;
  }
}
