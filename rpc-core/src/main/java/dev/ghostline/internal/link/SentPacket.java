package dev.ghostline.internal.link;

import dev.ghostline.internal.bits.Nanos;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** What a packet carried, kept until it is acknowledged or lost. Pooled. */
public final class SentPacket {
  /** Notes of the state section, which only its writer understands. */
  public final LongArrayList stateNotes = new LongArrayList();

  public long stateTick;

  /** Lane, start and end of each piece of a reliable lane. */
  final LongArrayList chunks = new LongArrayList();

  long number;
  long sentAt;
  int bytes;

  /** The flow-control credit that it announced, or 0. */
  long credit;

  /** How many bytes of earlier packets had met their fate when it left. */
  long resolvedBefore;

  long arrivedBefore;

  boolean resolved;

  /** The time that the packet states as its own. */
  public long sentMicros() {
    return sentAt / Nanos.MICROSECOND;
  }

  SentPacket reset() {
    stateNotes.clear();
    chunks.clear();
    credit = 0;
    resolved = false;
    return this;
  }
}
