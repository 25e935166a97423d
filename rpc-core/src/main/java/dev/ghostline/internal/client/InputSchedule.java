package dev.ghostline.internal.client;

import dev.ghostline.internal.util.Nanos;

/**
 * Picks one of a client's ticks for each of the server's, in which the game sends its inputs. While
 * the game keeps asking, acknowledgements and pings wait for those ticks, and share their packet.
 */
final class InputSchedule {
  /** A client that is less than a quarter faster may only seem so, from the jitter of its ticks. */
  private static final double FASTER = 1.25;

  private long askedAtNs = Nanos.LONG_AGO;
  private long nextAtNs = Nanos.LONG_AGO;
  private long holdUntilNs = Nanos.LONG_AGO;
  private boolean due;
  private boolean sentSinceAsked = true;

  /** Whether the inputs go in this tick. The answer stands until {@link #onSend}. */
  boolean isDue(long nowNs, long serverTickNs) {
    if (sentSinceAsked) {
      sentSinceAsked = false;
      decide(nowNs, nowNs - askedAtNs, serverTickNs);
      askedAtNs = nowNs;
    }
    return due;
  }

  private void decide(long nowNs, long ownTickNs, long serverTickNs) {
    boolean onSchedule =
        ownTickNs >= 0
            && (double) serverTickNs > FASTER * (double) ownTickNs
            && nextAtNs - nowNs <= 2 * serverTickNs;
    // The tick that is nearest to the planned time takes the turn.
    due = !onSchedule || nowNs + ownTickNs / 2 >= nextAtNs;
    if (due) {
      nextAtNs = (onSchedule && nowNs - nextAtNs < serverTickNs ? nextAtNs : nowNs) + serverTickNs;
    }
    holdUntilNs = due ? Nanos.LONG_AGO : nextAtNs;
  }

  /** Ends a tick, and returns whether a packet with no data should wait for the inputs. */
  boolean onSend(long nowNs) {
    sentSinceAsked = true;
    return nowNs < holdUntilNs && nowNs >= askedAtNs;
  }
}
