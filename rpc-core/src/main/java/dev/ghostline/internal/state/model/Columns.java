package dev.ghostline.internal.state.model;

import java.util.stream.IntStream;

/**
 * Parts a row's slots into those that vary, which a {@link History} keeps for each version, and
 * those that have never changed, which it keeps once. Both are in ascending order.
 */
final class Columns {
  final int[] varying;
  final int[] fixed;

  private Columns(boolean[] varies) {
    varying = IntStream.range(0, varies.length).filter(slot -> varies[slot]).toArray();
    fixed = IntStream.range(0, varies.length).filter(slot -> !varies[slot]).toArray();
  }

  static Columns allFixed(int slots) {
    return new Columns(new boolean[slots]);
  }

  /** Whether two arrays that start with a row's slots agree in the fixed ones. */
  boolean hold(long[] some, long[] others) {
    long differences = 0;
    for (int slot : fixed) {
      differences |= some[slot] ^ others[slot];
    }
    return differences == 0;
  }

  /** These columns, with the slots in which two such arrays differ varying too. */
  Columns widened(long[] some, long[] others) {
    if (hold(some, others)) {
      return this;
    }
    boolean[] varies = new boolean[varying.length + fixed.length];
    for (int slot = 0; slot < varies.length; slot++) {
      varies[slot] = some[slot] != others[slot];
    }
    for (int slot : varying) {
      varies[slot] = true;
    }
    return new Columns(varies);
  }
}
