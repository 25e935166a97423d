package dev.ghostline.spi;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * An enum constant, numbered in the order of the names so that reordering the source is harmless.
 */
@SuppressWarnings("EnumOrdinal") // The ordinal only indexes a table; it is never sent.
final class EnumCodec<E extends Enum<E>> extends Codec<E> {
  private final List<E> byCode;
  private final int[] codeByOrdinal;
  private final int width;

  EnumCodec(E[] constants) {
    byCode = Stream.of(constants).sorted(Comparator.comparing(Enum::name)).toList();
    codeByOrdinal = Stream.of(constants).mapToInt(byCode::indexOf).toArray();
    width = Codecs.choiceWidth(constants.length);
  }

  @Override
  void writeValue(E value, WireWriter out) {
    out.putBits(codeByOrdinal[value.ordinal()], width);
  }

  @Override
  public E read(WireReader in) {
    return byCode.get(in.readChoice(byCode.size()));
  }

  @Override
  void describe(Shape shape) {
    shape.text("enum" + byCode.stream().map(Enum::name).toList()).slot(width);
  }
}
