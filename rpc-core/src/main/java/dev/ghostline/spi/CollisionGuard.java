package dev.ghostline.spi;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a set or map from a client in which many keys share a hash code. Records are not
 * comparable, so filling a hash table with such keys would take quadratic time on the server.
 */
final class CollisionGuard {
  private static final int MOST_ALIKE = 64;
  private static final CollisionGuard OFF = new CollisionGuard(null);

  private final @Nullable Map<Integer, Integer> keysByHash;

  private CollisionGuard(@Nullable Map<Integer, Integer> keysByHash) {
    this.keysByHash = keysByHash;
  }

  static CollisionGuard of(int size, ValueRules rules) {
    return rules.fromClient() && size > MOST_ALIKE ? new CollisionGuard(new HashMap<>()) : OFF;
  }

  void count(@Nullable Object key) {
    if (keysByHash != null
        && key != null
        && !(key instanceof Comparable)
        && keysByHash.merge(key.hashCode(), 1, Integer::sum) > MOST_ALIKE) {
      throw new IllegalArgumentException(
          "More than "
              + MOST_ALIKE
              + " keys from a client share one hash code; send them as a list");
    }
  }
}
