package dev.ghostline.internal.link.recovery;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.NumberWindow;
import dev.ghostline.internal.util.Nanos;

/**
 * Tells the peer which of its packets arrived. Each one is reported in several acknowledgements, so
 * that losing some of those costs nothing.
 *
 * <pre>
 * var largest | var microseconds since it arrived | small(run - 1) | {1 small(gap - 1) small(run - 1)} 0
 * </pre>
 */
public final class AckTracker {
  private static final int REPEATS = 8;
  private static final int MOST_RANGE_BITS = 400;

  /**
   * A peer that ticks freely gets one acknowledgement for many packets; at 250 Hz or less, one a
   * tick.
   */
  private static final long SPACING = 4 * Nanos.MILLISECOND;

  private static final int MOST_UNREPORTED = 32;

  private final NumberWindow accepted = new NumberWindow();

  /** For each of the last acknowledgements, the lowest number that it was the first to report. */
  private final long[] lowestNew = new long[REPEATS];

  private int generation;
  private long largestArrival;
  private long writtenAt = Nanos.LONG_AGO;
  private int awaited;
  private int repeatsLeft;

  public void accept(long number, long arrival, boolean wantsAck) {
    if (number > accepted.highest()) {
      largestArrival = arrival;
    }
    accepted.add(number);
    lowestNew[generation] = Math.min(lowestNew[generation], number);
    repeatsLeft = REPEATS;
    if (wantsAck) {
      awaited++;
    }
  }

  /** Whether a packet should go out for the acknowledgement alone. */
  public boolean isDue(long now) {
    return awaited >= MOST_UNREPORTED || (awaited > 0 && now - writtenAt >= SPACING);
  }

  public boolean hasNews() {
    return repeatsLeft > 0;
  }

  public void write(BitWriter out, long now) {
    long largest = accepted.highest();
    long floor = largest;
    for (long lowest : lowestNew) {
      floor = Math.min(floor, lowest);
    }
    out.writeVar(largest);
    out.writeVar(Math.max(0, now - largestArrival) / Nanos.MICROSECOND);
    int limit = out.bitLength() + MOST_RANGE_BITS;
    long top = largest;
    while (true) {
      long bottom = top;
      while (bottom > floor && accepted.contains(bottom - 1)) {
        bottom--;
      }
      out.writeSmall(top - bottom);
      top = bottom - 1;
      while (top >= floor && !accepted.isTooOld(top) && !accepted.contains(top)) {
        top--;
      }
      boolean more = top >= floor && accepted.contains(top) && out.bitLength() < limit;
      out.writeBit(more);
      if (!more) {
        break;
      }
      out.writeSmall(bottom - top - 2);
    }
    generation = (generation + 1) % REPEATS;
    lowestNew[generation] = Long.MAX_VALUE;
    writtenAt = now;
    awaited = 0;
    repeatsLeft--;
  }
}
