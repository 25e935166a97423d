package dev.ghostline.internal.state.receive;

/**
 * Tells "this actor has not changed" from "I have not heard". A complete section says that every
 * change up to its tick has been sent, and which packets may still be on their way. What that
 * proves depends on the unbroken run of packets which ends in it:
 *
 * <ul>
 *   <li>if the run covers those packets, the client has every change of every actor;
 *   <li>else it has every change of the actors whose version is from within the run.
 * </ul>
 */
final class Confirmations {
  /** The packets whose state was all taken, as bits from the highest number down. */
  private long taken;

  private long highest = -1;

  /** For each of them, by its number, the tick of its section; the largest long if it had none. */
  private final long[] ticks = new long[Long.SIZE];

  /** The newest complete section. */
  private long claimNumber = -1;

  private long claimMicros;
  private long claimPackets;

  private long allMicros;
  private long runMicros;
  private long runStartTick = Long.MAX_VALUE;

  void onClaim(long number, long micros, long packetsInFlight) {
    if (number > claimNumber) {
      claimNumber = number;
      claimMicros = micros;
      claimPackets = packetsInFlight;
    }
  }

  /** Takes a packet whose state was all taken. */
  void onPacket(long number, long tick) {
    if (number > highest) {
      taken = number - highest >= Long.SIZE ? 0 : taken << (number - highest);
      highest = number;
    }
    if (highest - number < Long.SIZE) {
      taken |= 1L << (highest - number);
      ticks[(int) (number % Long.SIZE)] = tick;
    }
  }

  /** Draws the conclusions. Every message in the packets so far must have been handled. */
  void conclude() {
    long age = highest - claimNumber;
    if (claimMicros <= allMicros || age < 0 || age >= Long.SIZE) {
      return;
    }
    int run = Long.numberOfTrailingZeros(~(taken >>> age));
    if (run > claimPackets) {
      allMicros = claimMicros;
    } else if (run > 0) {
      runMicros = claimMicros;
      runStartTick = Long.MAX_VALUE;
      for (int back = 0; back < run; back++) {
        runStartTick = Math.min(runStartTick, ticks[(int) ((claimNumber - back) % Long.SIZE)]);
      }
    }
  }

  /** The latest time at which the server surely had nothing newer than a version; 0 if none. */
  long confirmedMicros(long versionTick) {
    return versionTick >= runStartTick ? Math.max(allMicros, runMicros) : allMicros;
  }
}
