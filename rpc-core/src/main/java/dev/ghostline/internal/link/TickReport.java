package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.util.Nanos;

/**
 * Tells a client how often the server ticks. The server measures that, and repeats it in each
 * header from a change until one of those packets has arrived.
 *
 * <pre>
 * 0 | 1 tenths of a millisecond:10
 * </pre>
 */
public final class TickReport {
  private static final int BITS = 10;
  private static final long UNIT_NS = 100 * Nanos.MICROSECOND;

  /** About 0.1 s. Inputs that waited longer for a slower server would outgrow their batch. */
  private static final long LONGEST_NS = ((1 << BITS) - 1) * UNIT_NS;

  /** The weight of TCP's smoothed round trip (RFC 6298): it follows within about 20 ticks. */
  private static final int SMOOTHING = 8;

  /** A tick counts as at most twice the usual and this much, so that a stall hardly shows. */
  private static final long RISE_NS = 8 * Nanos.MILLISECOND;

  /** A change of less than one part in this many is not worth telling. */
  private static final int TOLERANCE = 64;

  private long smoothedNs;
  private long statedNs;
  private boolean changed;
  private boolean delivered = true;

  /** The first packet that stated the value; on a client, the newest that did. */
  private long statedIn = -1;

  /** On a client, the time between the server's ticks, or 0 until it has heard. */
  long intervalNs() {
    return statedNs;
  }

  /** The usual time between ticks, given what it was and the latest. The first one counts whole. */
  public static long smooth(long usualNs, long intervalNs) {
    return usualNs == 0
        ? Math.min(intervalNs, LONGEST_NS)
        : usualNs + (Math.min(intervalNs, 2 * usualNs + RISE_NS) - usualNs) / SMOOTHING;
  }

  void onTick(long intervalNs) {
    smoothedNs = smooth(smoothedNs, intervalNs);
    long wantedNs = Math.min(LONGEST_NS, smoothedNs);
    if (Math.abs(wantedNs - statedNs) > Math.max(UNIT_NS, statedNs / TOLERANCE)) {
      statedNs = wantedNs / UNIT_NS * UNIT_NS;
      changed = true;
      delivered = false;
    }
  }

  void write(BitWriter out, long packetNumber) {
    if (changed) {
      changed = false;
      statedIn = packetNumber;
    }
    out.writeBit(!delivered);
    if (!delivered) {
      out.write(statedNs / UNIT_NS, BITS);
    }
  }

  void onArrived(long packetNumber) {
    delivered |= !changed && packetNumber >= statedIn;
  }

  void read(BitReader in, long packetNumber) {
    if (in.readBit()) {
      long intervalNs = in.read(BITS) * UNIT_NS;
      if (packetNumber > statedIn) {
        statedIn = packetNumber;
        statedNs = intervalNs;
      }
    }
  }
}
