package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.io.BitReader;

/**
 * What a {@link Link} leaves of a packet for the layers above it. The next packet overwrites it.
 */
public final class IncomingPacket {
  public final BitReader unreliable = new BitReader();
  public final BitReader state = new BitReader();
  public long number;
  public long arrival;

  /** The server's time in microseconds as it sent this. Only on a client. */
  public long serverMicros;

  /**
   * When the packet that this one newly acknowledges left, or -1; and how long the peer held it.
   */
  public long echoSentAt;

  public long echoDelay;

  /** Where its last chunk of lane 0 ends, or -1. */
  public long mainEnd;

  /**
   * Set if some of it was discarded. It is then not acknowledged, and the sender treats it as lost.
   */
  public boolean spoiled;

  public boolean wantsAck;

  public void reset(long number, long arrival) {
    this.number = number;
    this.arrival = arrival;
    unreliable.skip(unreliable.remaining());
    state.skip(state.remaining());
    echoSentAt = -1;
    mainEnd = -1;
    spoiled = false;
    wantsAck = false;
  }
}
