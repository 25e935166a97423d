package dev.ghostline.internal.link.packet;

import dev.ghostline.internal.util.Nanos;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** What a packet carried, kept until it is acknowledged or lost. Pooled. */
public final class SentPacket {
  /** Notes of the state section, which only its writer understands. */
  public final LongArrayList stateNotes = new LongArrayList();

  /** The tick of that section; 0 if it has none. */
  public long stateTick;

  /** Lane, start and end of each piece of a reliable lane. */
  public final LongArrayList chunks = new LongArrayList();

  public long number;
  public long sentAt;
  public int bytes;

  /** The flow-control credit that it announced, or 0. */
  public long credit;

  /** The largest number that it acknowledged, or -1. */
  public long largestAck = -1;

  /** How many bytes of earlier packets had met their fate when it left. */
  public long resolvedBefore;

  public long arrivedBefore;

  public boolean resolved;

  /** The time that the packet states as its own. */
  public long sentMicros() {
    return sentAt / Nanos.MICROSECOND;
  }

  public SentPacket reset() {
    stateNotes.clear();
    stateTick = 0;
    chunks.clear();
    credit = 0;
    largestAck = -1;
    resolved = false;
    return this;
  }
}
