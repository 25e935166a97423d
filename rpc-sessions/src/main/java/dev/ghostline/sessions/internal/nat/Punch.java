package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;

/**
 * The timing of one round of hole punching: five probes in a second and a half. Few are enough,
 * since the first opens the sender's router, and a guest probes back whatever reaches it.
 */
final class Punch {
  private static final int PROBES = 5;
  private static final long FIRST_GAP_NS = 100 * Nanos.MILLISECOND;

  private int sent = PROBES;
  private long dueAtNs;

  void start(long nowNs) {
    sent = 0;
    dueAtNs = nowNs;
  }

  /** Whether to probe every candidate now. */
  boolean takeTurn(long nowNs) {
    if (sent == PROBES || nowNs < dueAtNs) {
      return false;
    }
    dueAtNs = nowNs + (FIRST_GAP_NS << sent++);
    return true;
  }
}
