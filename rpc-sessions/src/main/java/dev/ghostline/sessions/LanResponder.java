package dev.ghostline.sessions;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers LAN queries on a thread of its own, so a loading host is still found. */
final class LanResponder {
  private static final long NETWORKS_LAST = TimeUnit.SECONDS.toNanos(5);

  private final DatagramSocket socket;
  private final InetSocketAddress address;
  private final NavigableMap<String, Session> sessions;
  private final Thread thread;
  private @Nullable LocalNetworks networks;
  private long networksReadAt;

  /** Takes the first of the addresses that is free. */
  LanResponder(List<InetSocketAddress> candidates, NavigableMap<String, Session> sessions) {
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
        "Cannot answer LAN searches at any of " + candidates + ": " + last,
        last);
  }

  InetSocketAddress address() {
    return address;
  }

  private void serve() {
    // One byte more than a query, so that a longer datagram is not taken for one.
    byte[] buffer = new byte[LanWire.QUERY_BYTES + 1];
    DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
    while (!socket.isClosed()) {
      try {
        packet.setLength(buffer.length);
        socket.receive(packet);
        LanWire.Query query = LanWire.readQuery(ByteBuffer.wrap(buffer, 0, packet.getLength()));
        if (query != null && isNear(packet.getAddress())) {
          answer(query, packet);
        }
      } catch (IOException lostDatagram) {
        // The searcher asks again.
      }
    }
  }

  private void answer(LanWire.Query query, DatagramPacket asked) throws IOException {
    boolean sameMachine = asked.getAddress().isLoopbackAddress();
    List<Session> next =
        sessions.tailMap(query.after(), false).values().stream()
            .filter(session -> session.schemaHash() == query.schemaHash())
            .filter(session -> sameMachine || !session.address().getAddress().isLoopbackAddress())
            .limit(2)
            .toList();
    if (!next.isEmpty()) {
      byte[] reply = LanWire.write(new LanWire.Reply(query.nonce(), next.get(0), next.size() > 1));
      socket.send(new DatagramPacket(reply, reply.length, asked.getSocketAddress()));
    }
  }

  private boolean isNear(InetAddress sender) throws SocketException {
    if (networks == null || System.nanoTime() - networksReadAt > NETWORKS_LAST) {
      networks = new LocalNetworks();
      networksReadAt = System.nanoTime();
    }
    return networks.isNear(sender);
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
