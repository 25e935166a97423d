package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.TotalBacklog;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One endpoint's transport, clock and totals, shared by all its connections. Game thread. */
public final class Port {
  private final Transport transport;
  private final long origin;
  private final byte[] datagram = new byte[Transport.MAX_DATAGRAM];
  private @Nullable SendQueue queue;
  private Predicate<SocketAddress> isLocal = address -> false;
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

  /**
   * From now on the transport's thread seals and sends.
   *
   * @param isLocal the recipients in this process. Theirs still leave at once, so that a listen
   *     server's host has a tick's packets when the tick ends.
   * @param errors hears, on the game thread, what failed on the other
   */
  public void offloadSending(Predicate<SocketAddress> isLocal, Consumer<Throwable> errors) {
    this.isLocal = isLocal;
    queue = new SendQueue(transport, errors);
  }

  /** Seals and sends a packet under the session's next number. It does not wait for a flush. */
  public void send(Session session, BitWriter packet, SocketAddress recipient) {
    send(session, session.takeNumber(), packet, recipient);
    if (queue != null) {
      queue.handOver();
    }
  }

  void send(Session session, long number, BitWriter packet, SocketAddress recipient) {
    if (queue == null || isLocal.test(recipient)) {
      transport.send(datagram, session.seal(number, packet, datagram), recipient);
    } else {
      queue.add(session, number, packet, recipient);
    }
    datagramsSent++;
    bytesSent += packet.byteLength() + session.tagBytes();
  }

  /** Starts the tick's last packets on their way. */
  public void flush() {
    if (queue != null) {
      queue.handOver();
      queue.reportFailure();
    }
    transport.flush();
  }

  /** Sends what is still queued, goodbyes included, and closes the transport. */
  public void close() {
    try {
      if (queue != null) {
        queue.sendQueued();
        queue.reportFailure();
      }
    } finally {
      transport.close();
    }
  }
}
