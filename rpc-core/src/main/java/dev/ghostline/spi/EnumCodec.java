package dev.ghostline.spi;

import java.util.Arrays;

/**
 * An enum constant, numbered in the order of the names so that reordering the source is harmless.
 */
@SuppressWarnings("EnumOrdinal") // The ordinal only indexes a table; it is never sent.
final class EnumCodec<E extends Enum<E>> extends Codec<E> {
  private final E[] byCode;
  private final String[] names;
  private final int[] codeByOrdinal;
  private final int width;

  /** Takes all the constants and their names, both in the order of the names. */
  EnumCodec(E[] byCode, String[] names) {
    this.byCode = byCode;
    this.names = names;
    codeByOrdinal = new int[byCode.length];
    for (int code = 0; code < byCode.length; code++) {
      codeByOrdinal[byCode[code].ordinal()] = code;
    }
    width = Codecs.choiceWidth(byCode.length);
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
  void describe(Shape shape) {
    shape.text("enum" + Arrays.toString(names)).slot(width);
  }
}
