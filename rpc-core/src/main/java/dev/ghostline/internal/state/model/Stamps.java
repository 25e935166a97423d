package dev.ghostline.internal.state.model;

/**
 * A stamp orders the captures of an actor: its tick, and then a count. Most actors are captured
 * only at the end of a tick, but one is also captured just before a client loses sight of it.
 */
public final class Stamps {
  /** Before every capture. */
  public static final long NEVER = 0;

  private static final int COUNT_BITS = 24;

  private Stamps() {}

  public static long endOf(long tick) {
    return ((tick + 1) << COUNT_BITS) - 1;
  }

  /** The stamp for a capture in the middle of a tick, given that of the actor's last capture. */
  public static long within(long tick, long previous) {
    return Math.max(tick << COUNT_BITS, Math.min(previous + 1, endOf(tick) - 1));
  }
}
