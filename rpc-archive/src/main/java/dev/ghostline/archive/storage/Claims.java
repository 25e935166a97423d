package dev.ghostline.archive.storage;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The one place at which servers decide who has a moving player's things: values by key, with an
 * atomic exchange. {@code rpc-fleet} has one on Redis. The methods may block, and run on other
 * threads than the game's, several at once. One that throws may or may not have had its effect.
 *
 * <p>It may forget a value, but must never go back to an earlier one.
 */
public interface Claims {
  /** The value of a key, or null. */
  byte @Nullable [] get(String key) throws IOException;

  /**
   * Sets a key to a value for a time, if it has the expected one now; null stands for none.
   *
   * @return what it has afterwards
   */
  byte @Nullable [] exchange(String key, byte @Nullable [] expected, byte[] value, Duration keep)
      throws IOException;

  /** For servers in one process. When that ends, moves that were under way are left frozen. */
  static Claims inMemory() {
    return new MemoryClaims(System::nanoTime);
  }
}
