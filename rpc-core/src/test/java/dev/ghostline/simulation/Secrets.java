package dev.ghostline.simulation;

import dev.ghostline.internal.io.BitReader;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Random;
import java.util.function.LongConsumer;

/**
 * Makes values that can be recognized anywhere, and looks for them at every bit of what the server
 * sends.
 */
final class Secrets {
  private static final int BYTES = 16;
  private static final int MARK_AT = 5;
  private static final int MARK_BITS = 48;

  private final LongOpenHashSet marks = new LongOpenHashSet();
  private final BitReader reader = new BitReader();

  byte[] make(Random random) {
    byte[] secret = new byte[BYTES];
    random.nextBytes(secret);
    marks.add(markOf(secret));
    return secret;
  }

  /** The middle of a secret, since a difference may leave out the ends. */
  static long markOf(byte[] secret) {
    return new BitReader().wrap(secret, MARK_AT, BYTES - MARK_AT).read(MARK_BITS);
  }

  void scan(byte[] datagram, LongConsumer onFound) {
    for (int bit = 0; bit + MARK_BITS <= datagram.length * 8; bit++) {
      long candidate = reader.wrapBits(datagram, bit, MARK_BITS).read(MARK_BITS);
      if (marks.contains(candidate)) {
        onFound.accept(candidate);
      }
    }
  }
}
