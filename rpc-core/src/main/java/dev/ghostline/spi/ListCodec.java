package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;

/** A list. */
final class ListCodec<E> extends ContainerCodec<List<E>> {
  private final Codec<E> element;

  ListCodec(Codec<E> element, int maxLength) {
    super(maxLength);
    this.element = element;
  }

  @Override
  int size(List<E> list) {
    return list.size();
  }

  @Override
  void writeElements(List<E> list, WireWriter out) {
    if (list instanceof RandomAccess) {
      for (int i = 0; i < list.size(); i++) {
        element.write(list.get(i), out);
      }
    } else {
      for (E value : list) {
        element.write(value, out);
      }
    }
  }

  @Override
  List<E> readElements(int count, WireReader in) {
    List<E> list = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      list.add(element.read(in));
    }
    return list;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Container("list", List.of(shape.typeOf(element)), maxLength);
  }
}
