package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.List;
import java.util.function.IntFunction;

/** An array of objects. */
final class ArrayCodec<E> extends ContainerCodec<E[]> {
  private final Codec<E> element;
  private final IntFunction<E[]> newArray;

  ArrayCodec(Codec<E> element, IntFunction<E[]> newArray, int maxLength) {
    super(maxLength);
    this.element = element;
    this.newArray = newArray;
  }

  @Override
  int size(E[] array) {
    return array.length;
  }

  @Override
  void writeElements(E[] array, WireWriter out) {
    for (E value : array) {
      element.write(value, out);
    }
  }

  @Override
  E[] readElements(int count, WireReader in) {
    E[] array = newArray.apply(count);
    for (int i = 0; i < count; i++) {
      array[i] = element.read(in);
    }
    return array;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Container("array", List.of(shape.typeOf(element)), maxLength);
  }
}
