package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.net.Limits;
import dev.ghostline.net.PeerAddress;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;

/**
 * What one end tells the other of its limits during the handshake.
 *
 * @param receiveBytes the largest reliable message that it takes
 * @param sendBytes the largest that it sends
 * @param features a bit for each optional feature of the protocol that it has
 */
public record Terms(
    int datagramBytes,
    int unreliableBytes,
    int receiveBytes,
    int sendBytes,
    int collectionElements,
    int nesting,
    int propagateBytes,
    long features) {
  public static final int MOST_NESTING = 256;
  private static final int MOST_BYTES = 64 << 20;

  private static final int LEAST_BYTES = 1024;

  /** What a message takes of a backlog beside its arguments: its header and its envelope. */
  private static final int MESSAGE_OVERHEAD_BYTES = 2 * Message.ENVELOPE_BYTES;

  public static Terms ofServer(Limits limits) {
    return ofServer(limits, 0);
  }

  public static Terms ofServer(Limits limits, long features) {
    long backlogBytes = Math.min(limits.backlogBytes(), limits.serverBacklogBytes());
    return of(
        limits,
        limits.clientMessageBytes(),
        fitting(limits.serverMessageBytes(), backlogBytes),
        features);
  }

  public static Terms ofClient(Limits limits) {
    return of(
        limits,
        limits.serverMessageBytes(),
        fitting(limits.clientMessageBytes(), limits.backlogBytes()),
        Wire.OTHER_BUILDS);
  }

  /** A call that would overflow an empty backlog must throw, rather than end the connection. */
  private static int fitting(int messageBytes, long backlogBytes) {
    return (int) Math.min(messageBytes, effectiveBacklog(backlogBytes) - MESSAGE_OVERHEAD_BYTES);
  }

  /** A limit on a backlog, raised if it would not hold one message of the least limit. */
  public static long effectiveBacklog(long backlogBytes) {
    return Math.max(backlogBytes, LEAST_BYTES + MESSAGE_OVERHEAD_BYTES);
  }

  private static Terms of(Limits limits, int receiveBytes, int sendBytes, long features) {
    return new Terms(
        limits.datagramBytes(),
        Math.min(limits.unreliableCallBytes(), limits.datagramBytes() - Limits.DATAGRAM_OVERHEAD),
        receiveBytes,
        sendBytes,
        limits.collectionElements(),
        limits.nesting(),
        limits.propagateBytesPerSecond(),
        features);
  }

  /**
   * The limits that hold for this end, given the other's. The rules for values are the server's.
   */
  public Terms agreeWith(Terms peer, boolean peerIsServer) {
    Terms server = peerIsServer ? peer : this;
    return new Terms(
        Math.min(datagramBytes, peer.datagramBytes),
        Math.min(unreliableBytes, peer.unreliableBytes),
        Math.min(receiveBytes, peer.sendBytes),
        Math.min(sendBytes, peer.receiveBytes),
        server.collectionElements,
        server.nesting,
        server.propagateBytes,
        features & peer.features);
  }

  /** These terms, on a path to that peer. */
  public Terms toward(SocketAddress address) {
    int most =
        address instanceof PeerAddress peer
            ? Math.min(datagramBytes, peer.maxDatagramBytes())
            : datagramBytes;
    return new Terms(
        most,
        Math.min(unreliableBytes, most - Limits.DATAGRAM_OVERHEAD),
        receiveBytes,
        sendBytes,
        collectionElements,
        nesting,
        propagateBytes,
        features);
  }

  /** These terms in the words of {@link Limits}. */
  public ConnectionLimits toLimits(boolean ofClient) {
    return new ConnectionLimits(
        datagramBytes,
        unreliableBytes,
        ofClient ? receiveBytes : sendBytes,
        ofClient ? sendBytes : receiveBytes,
        collectionElements,
        nesting,
        propagateBytes);
  }

  public void write(BitWriter out) {
    for (int value :
        new int[] {
          datagramBytes,
          unreliableBytes,
          receiveBytes,
          sendBytes,
          collectionElements,
          nesting,
          propagateBytes
        }) {
      out.writeVar(value);
    }
    out.writeVar(features);
  }

  public static Terms read(BitReader in) {
    int datagram = in.readVar(Transport.MAX_DATAGRAM);
    MalformedException.check(datagram >= Limits.MIN_DATAGRAM, "the datagram limit is too small");
    Terms terms =
        new Terms(
            datagram,
            in.readVar(datagram - Limits.DATAGRAM_OVERHEAD),
            in.readVar(MOST_BYTES),
            in.readVar(MOST_BYTES),
            in.readVar(Integer.MAX_VALUE),
            in.readVar(MOST_NESTING),
            in.readVar(Integer.MAX_VALUE),
            in.readVar());
    MalformedException.check(
        terms.unreliableBytes >= 16
            && terms.receiveBytes >= LEAST_BYTES
            && terms.sendBytes >= LEAST_BYTES,
        "a size limit is too small");
    return terms;
  }
}
