package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A set. An actor that the reader lacks is left out. */
final class SetCodec<E> extends ContainerCodec<Set<E>> {
  private final Codec<E> element;

  SetCodec(Codec<E> element, int maxLength) {
    super(maxLength);
    this.element = element;
  }

  @Override
  int size(Set<E> set) {
    return set.size();
  }

  @Override
  void writeElements(Set<E> set, WireWriter out) {
    CollisionGuard guard = CollisionGuard.of(set.size(), out.rules);
    for (E value : set) {
      guard.count(value);
      element.write(value, out);
    }
  }

  @Override
  Set<E> readElements(int count, WireReader in) {
    CollisionGuard guard = CollisionGuard.of(count, in.rules);
    Set<E> set = new LinkedHashSet<>();
    for (int i = 0; i < count; i++) {
      E value = element.read(in);
      if (!ReferenceCodec.isUnresolved(element, value) && set.add(value)) {
        guard.count(value);
      }
    }
    return set;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Container("set", List.of(shape.typeOf(element)), maxLength);
  }
}
