package dev.ghostline.sessions;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.platform.Log;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.Predicate;

/** Answers LAN queries on a thread of its own, so a loading host is still found. */
final class LanResponder {
  private static final Log LOG = Log.of(LanProvider.class);

  private final DatagramSocket socket;
  private final InetSocketAddress address;
  private final NavigableMap<String, Session> sessions;
  private final Thread thread;
  private final Predicate<InetAddress> mayAsk;

  /** Takes the first of the addresses that is free. */
  LanResponder(
      List<InetSocketAddress> candidates,
      NavigableMap<String, Session> sessions,
      Predicate<InetAddress> mayAsk) {
    this.mayAsk = mayAsk;
    this.sessions = sessions;
    socket = bindFirst(candidates);
    address = (InetSocketAddress) socket.getLocalSocketAddress();
    thread = Threads.daemon("lan-host", this::serve);
    thread.start();
  }

  private static DatagramSocket bindFirst(List<InetSocketAddress> candidates) {
    SocketException last = null;
    for (InetSocketAddress candidate : candidates) {
      try {
        return new DatagramSocket(candidate);
      } catch (SocketException e) {
        last = e;
      }
    }
    throw new SessionException(
        SessionException.Kind.UNAVAILABLE,
        "Cannot answer LAN searches at any of "
            + candidates.stream().map(PeerText::address).collect(Backports.toList())
            + ": "
            + last,
        last);
  }

  InetSocketAddress address() {
    return address;
  }

  private void serve() {
    // One byte more than a query, so that a longer datagram is not taken for one.
    byte[] buffer = new byte[LanWire.QUERY_BYTES + 1];
    DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
    boolean hasWarned = false;
    while (!socket.isClosed()) {
      try {
        packet.setLength(buffer.length);
        socket.receive(packet);
        LanWire.Query query = LanWire.readQuery(ByteBuffer.wrap(buffer, 0, packet.getLength()));
        if (query != null && mayAsk.test(packet.getAddress())) {
          answer(query, packet);
        }
      } catch (IOException | RuntimeException | Error e) {
        // The searcher asks again. Only the first is logged, or a stranger could fill the log.
        if (!hasWarned && !socket.isClosed()) {
          hasWarned = true;
          LOG.warn("Cannot answer a LAN search: {}", e.toString());
        }
      }
    }
  }

  private void answer(LanWire.Query query, DatagramPacket asked) throws IOException {
    boolean sameMachine = asked.getAddress().isLoopbackAddress();
    List<Session> next =
        sessions.tailMap(query.after(), false).values().stream()
            .filter(session -> session.accepts(query.schemaHash()))
            .filter(session -> sameMachine || !session.address().getAddress().isLoopbackAddress())
            .limit(2)
            .collect(Backports.toList());
    if (!next.isEmpty()) {
      Session session = LanWire.forBuild(next.get(0), query.schemaHash());
      byte[] reply = LanWire.write(new LanWire.Reply(query.nonce(), session, next.size() > 1));
      socket.send(new DatagramPacket(reply, reply.length, asked.getSocketAddress()));
    }
  }

  /** The port is free again when this returns. */
  void close() {
    socket.close();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
