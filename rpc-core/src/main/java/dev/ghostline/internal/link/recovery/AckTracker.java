package dev.ghostline.internal.link.recovery;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.CounterWriter;
import dev.ghostline.internal.link.packet.NumberWindow;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.util.Nanos;

/**
 * Tells the peer which of its packets arrived. Each one is reported in several acknowledgements, so
 * that losing some of those costs nothing.
 *
 * <pre>
 * counter(largest) | delay | small(run - 1) | {1 small(gap - 1) small(run - 1)} 0
 * delay = 0 units since it arrived:11 | 1 var units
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

  private final CounterWriter largestField = new CounterWriter(Wire.ACK_BITS);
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
    return isUrgent() || (awaited > 0 && now - writtenAt >= SPACING);
  }

  /** Whether so many packets wait that the acknowledgement must not be put off. */
  public boolean isUrgent() {
    return awaited >= MOST_UNREPORTED;
  }

  /** One of our packets has arrived, so the peer has read the acknowledgement in it. */
  public void onArrived(SentPacket packet) {
    if (packet.largestAck >= 0) {
      largestField.onArrived(packet.number, packet.largestAck);
    }
  }

  public boolean hasNews() {
    return repeatsLeft > 0;
  }

  /** Writes the acknowledgement of a packet that has its number and time, and notes it there. */
  public void write(BitWriter out, SentPacket carrier) {
    long largest = accepted.highest();
    long floor = largest;
    for (long lowest : lowestNew) {
      floor = Math.min(floor, lowest);
    }
    carrier.largestAck = largest;
    largestField.write(out, carrier.number, largest);
    writeDelay(out, Math.max(0, carrier.sentAt - largestArrival) / Wire.ACK_DELAY_UNIT_NS);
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
    writtenAt = carrier.sentAt;
    awaited = 0;
    repeatsLeft--;
  }

  private static void writeDelay(BitWriter out, long units) {
    if (units < 1 << Wire.ACK_DELAY_BITS) {
      out.write(units << 1, Wire.ACK_DELAY_BITS + 1);
    } else {
      out.writeBit(true);
      out.writeVar(units);
    }
  }
}
