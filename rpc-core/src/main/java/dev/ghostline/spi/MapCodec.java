package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A map. An entry whose key is an actor that the reader lacks is left out. */
final class MapCodec<K, V> extends ContainerCodec<Map<K, V>> {
  private final Codec<K> keys;
  private final Codec<V> values;

  MapCodec(Codec<K> keys, Codec<V> values, int maxLength) {
    super(maxLength);
    this.keys = keys;
    this.values = values;
  }

  @Override
  int size(Map<K, V> map) {
    return map.size();
  }

  @Override
  void writeElements(Map<K, V> map, WireWriter out) {
    CollisionGuard guard = CollisionGuard.of(map.size(), out.rules);
    for (Map.Entry<K, V> entry : map.entrySet()) {
      guard.count(entry.getKey());
      keys.write(entry.getKey(), out);
      values.write(entry.getValue(), out);
    }
  }

  @Override
  Map<K, V> readElements(int count, WireReader in) {
    CollisionGuard guard = CollisionGuard.of(count, in.rules);
    Map<K, V> map = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      K key = keys.read(in);
      V value = values.read(in);
      if (!ReferenceCodec.isUnresolved(keys, key) && map.put(key, value) == null) {
        guard.count(key);
      }
    }
    return map;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Container(
        "map", List.of(shape.typeOf(keys), shape.typeOf(values)), maxLength);
  }
}
