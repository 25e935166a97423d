package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.TotalBacklog;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;

/** One endpoint's transport, clock and totals, shared by all its connections. Game thread. */
public final class Port {
  private final Transport transport;
  private final long origin;
  private final byte[] datagram = new byte[Transport.MAX_DATAGRAM];
  private long datagramsSent;
  private long bytesSent;

  public final TotalBacklog backlog = new TotalBacklog();

  public Port(Transport transport) {
    this.transport = transport;
    origin = transport.nanoTime();
  }

  /** Another endpoint has the transport, so it must be left open. */
  public static final class TransportInUseException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    TransportInUseException(IllegalStateException cause) {
      super(cause.getMessage(), cause);
    }
  }

  public void start(Runnable heartbeat) {
    try {
      transport.start(heartbeat);
    } catch (IllegalStateException e) {
      throw new TransportInUseException(e);
    }
  }

  public Transport transport() {
    return transport;
  }

  /** Nanoseconds since this endpoint started. Any thread. */
  public long now() {
    return sinceStart(transport.nanoTime());
  }

  public long sinceStart(long transportNanos) {
    return transportNanos - origin;
  }

  public long datagramsSent() {
    return datagramsSent;
  }

  public long bytesSent() {
    return bytesSent;
  }

  /** Seals and sends a packet under the session's next number. */
  public void send(Session session, BitWriter packet, SocketAddress recipient) {
    send(session, session.takeNumber(), packet, recipient);
  }

  void send(Session session, long number, BitWriter packet, SocketAddress recipient) {
    session.seal(number, packet, datagram);
    int length = packet.byteLength() + session.tagBytes();
    transport.send(datagram, length, recipient);
    datagramsSent++;
    bytesSent += length;
  }
}
