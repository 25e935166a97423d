package dev.ghostline.internal.util;

/**
 * Group prefetching. Between two ticks the game evicts the engine's data, and a loop with a long
 * body then waits for memory once in every turn. A short loop before it, which only reads what the
 * long one will need, lets the processor wait for all of that at once.
 *
 * <p>Java has no prefetch instruction, so these are real loads, and their sum must seem to be used.
 */
public final class Prefetch {
  @SuppressWarnings("UnusedVariable") // Storing it keeps the compiler from dropping the loads.
  private long sum;

  /** Enough to keep the memory busy, and few enough to stay in the first cache. */
  public static final int GROUP = 16;

  /** Loads the start of an object whose fields are unknown, such as one of the game's. */
  public static int touch(Object object) {
    // No declared type settles a test for an interface, so the compiler must keep the load.
    return object instanceof Cloneable ? 1 : 0;
  }

  public void keep(long loaded) {
    sum = loaded;
  }
}
