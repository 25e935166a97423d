package dev.ghostline.gameplay.internal;

import static java.util.Objects.requireNonNull;

import dev.ghostline.net.Registration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;

/** Listeners in the order of their registration. One may add or remove any while it runs. */
public final class Listeners<A, B> {
  /** Each registration has a key of its own, so that two of one listener end by themselves. */
  private final Map<Object, BiConsumer<A, B>> byKey = new LinkedHashMap<>();

  public Registration add(BiConsumer<A, B> listener) {
    Object key = new Object();
    byKey.put(key, requireNonNull(listener));
    return () -> byKey.remove(key);
  }

  /**
   * Gives an executor one task for each. A listener that is removed before its turn is left out.
   */
  public void tell(A first, B second, Executor executor) {
    for (Object key : List.copyOf(byKey.keySet())) {
      executor.execute(
          () -> {
            BiConsumer<A, B> listener = byKey.get(key);
            if (listener != null) {
              listener.accept(first, second);
            }
          });
    }
  }
}
