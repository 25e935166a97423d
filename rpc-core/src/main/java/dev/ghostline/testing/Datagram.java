package dev.ghostline.testing;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;

/** A datagram under way, in a buffer that is used again. */
final class Datagram implements Comparable<Datagram> {
  final byte[] data = new byte[Transport.MAX_DATAGRAM];
  int length;
  SocketAddress sender;
  SocketAddress recipient;

  /** When it is due; in an inbox, when it arrived. */
  long nanos;

  /** Keeps datagrams that are due together in the order in which they were sent. */
  long sequence;

  Datagram(SocketAddress sender, SocketAddress recipient) {
    this.sender = sender;
    this.recipient = recipient;
  }

  @Override
  public int compareTo(Datagram other) {
    return nanos != other.nanos
        ? Long.compare(nanos, other.nanos)
        : Long.compare(sequence, other.sequence);
  }
}
