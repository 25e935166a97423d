package dev.ghostline.sessions.internal.stun;

import dev.ghostline.internal.util.Nanos;
import java.util.Arrays;
import java.util.Random;

/**
 * The timing of a request that is made again and again, as a keepalive is. It is never given up:
 * during a stall of the game thread no answer is read, and yet the requests must go on.
 */
final class Request {
  private static final long FIRST_RETRY_NS = 250 * Nanos.MILLISECOND;
  private static final long LONGEST_RETRY_NS = 8 * Nanos.SECOND;

  /** A server may answer a repeated transaction from its cache, which refreshes nothing. */
  private static final int SENDS_PER_TRANSACTION = 7;

  private static final int SENDS_UNTIL_IGNORED = 5;

  final byte[] transaction = new byte[Stun.TRANSACTION_BYTES];

  private final Random random;
  private long dueAtNs = Nanos.LONG_AGO;
  private long sentAtNs = Nanos.LONG_AGO;
  private long retryNs = FIRST_RETRY_NS;
  private int sends;

  Request(Random random) {
    this.random = random;
  }

  /** Whether to send it now, with {@link #transaction}. */
  boolean takeTurn(long nowNs) {
    if (nowNs < dueAtNs) {
      return false;
    }
    if (sends++ % SENDS_PER_TRANSACTION == 0) {
      random.nextBytes(transaction);
    }
    sentAtNs = nowNs;
    dueAtNs = nowNs + retryNs;
    retryNs = Math.min(LONGEST_RETRY_NS, 2 * retryNs);
    return true;
  }

  boolean isUnderWay() {
    return sends > 0;
  }

  /** Whether it has been sent for some seconds with no answer. */
  boolean isIgnored() {
    return sends > SENDS_UNTIL_IGNORED;
  }

  boolean isAnsweredBy(StunMessage response) {
    return isUnderWay() && Arrays.equals(transaction, response.transaction());
  }

  /** Ends this transaction, and starts the next at that time. */
  void repeatAt(long timeNs) {
    dueAtNs = timeNs;
    retryNs = FIRST_RETRY_NS;
    sends = 0;
  }

  /** Brings the next send forward, but no nearer to the last than a first retry. */
  void hurry() {
    dueAtNs = Math.min(dueAtNs, sentAtNs + FIRST_RETRY_NS);
    retryNs = FIRST_RETRY_NS;
  }
}
