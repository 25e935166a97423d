package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.io.BitWriter;

/**
 * Writes a header field that rises from packet to packet, as its low bits where that is safe.
 *
 * <pre>
 * 0 low bits | 1 var
 * </pre>
 *
 * <p>The low bits go alone only while the value {@code v} is less than {@code 2^bits} above the
 * value {@code a} of a packet that the peer has acknowledged. {@link CounterReader} expands them
 * upward from the value {@code f} of the nearest earlier packet that it has read. That is the
 * acknowledged packet or a later one, so {@code a <= f <= v < f + 2^bits}, and only {@code v} has
 * those low bits, whatever was lost, late or reordered.
 */
public final class CounterWriter {
  private static final long NONE = -1;

  private final int bits;
  private long acknowledged = NONE;
  private long previous;

  /** The values have not fallen since the packet with this number. */
  private long risingSince;

  public CounterWriter(int bits) {
    this.bits = bits;
  }

  public void write(BitWriter out, long packetNumber, long value) {
    if (value < previous) {
      // A clock that stepped back: the proof holds again among the packets from here on.
      acknowledged = NONE;
      risingSince = packetNumber;
    }
    previous = value;
    if (acknowledged != NONE && value - acknowledged < 1L << bits) {
      out.write(value << 1, bits + 1);
    } else {
      out.writeBit(true);
      out.writeVar(value);
    }
  }

  /** The peer has read the packet that carried this value. */
  public void onArrived(long packetNumber, long value) {
    if (packetNumber >= risingSince) {
      acknowledged = Math.max(acknowledged, value);
    }
  }
}
