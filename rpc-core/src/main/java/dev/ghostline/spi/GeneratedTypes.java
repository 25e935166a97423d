package dev.ghostline.spi;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The generated types that have registered themselves, by the class that each describes. */
final class GeneratedTypes {
  static final GeneratedTypes ALL = new GeneratedTypes();

  /** Weak on both sides, so that a game's classes can be unloaded. Its stubs hold each type. */
  private final Map<Class<?>, WeakReference<NetType<?>>> types = new WeakHashMap<>();

  private GeneratedTypes() {}

  synchronized void put(Class<?> javaClass, NetType<?> type) {
    types.put(javaClass, new WeakReference<>(type));
  }

  synchronized @Nullable NetType<?> get(Class<?> javaClass) {
    WeakReference<NetType<?>> type = types.get(javaClass);
    return type == null ? null : type.get();
  }

  @Nullable NetType<?> nearestAbove(Class<?> javaClass) {
    for (Class<?> above = javaClass.getSuperclass(); above != null; above = above.getSuperclass()) {
      NetType<?> type = get(above);
      if (type != null) {
        return type;
      }
    }
    return null;
  }

  /** The type of a class, or of the class that this is the generated subclass of. */
  NetType<?> require(Class<?> javaClass) {
    NetType<?> type = get(javaClass);
    return type != null && type.accepted ? type : StubLoader.load(javaClass);
  }
}
