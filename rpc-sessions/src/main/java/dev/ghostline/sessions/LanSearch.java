package dev.ghostline.sessions;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Log;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One search: asks a few times, since datagrams get lost, and collects the replies. */
final class LanSearch {
  private static final Log LOG = Log.of(LanProvider.class);
  private static final int ROUNDS = 3;

  /** These bound what a flood of replies can make a search keep and send. */
  private static final int MOST_SESSIONS = 4096;

  private static final int MOST_QUERIES = 4 * MOST_SESSIONS;

  private static final long LAST_WAIT = TimeUnit.MILLISECONDS.toNanos(1);

  private final SecureRandom random = new SecureRandom();
  private final Map<Long, Long> sentAt = new HashMap<>();
  private final NavigableMap<String, Session> found = new TreeMap<>();
  private final Map<String, Duration> pings = new HashMap<>();
  private final byte[] buffer = new byte[LanWire.QUERY_BYTES + 1];
  private final DatagramSocket socket;
  private final long schemaHash;

  /** Whether any query has left this machine, and why the last one that could not was refused. */
  private boolean reachedNetwork;

  private @Nullable IOException refusal;

  LanSearch(DatagramSocket socket, long schemaHash) {
    this.socket = socket;
    this.schemaHash = schemaHash;
  }

  /** The sessions by id, when the window has passed or they are enough. */
  NavigableMap<String, Session> run(
      List<InetSocketAddress> targets, Duration window, Predicate<Map<String, Session>> enough)
      throws IOException {
    socket.setBroadcast(true);
    for (int round = 0; round < ROUNDS && !enough.test(found); round++) {
      askAll(targets);
      long end = System.nanoTime() + window.toNanos() / ROUNDS;
      for (long left; (left = end - System.nanoTime()) > 0 && !enough.test(found); ) {
        receive(left);
      }
    }
    // A process that was paused reads what is waiting before it concludes that nobody is there.
    for (int left = MOST_SESSIONS; left > 0 && !enough.test(found) && receive(LAST_WAIT); ) {
      left--;
    }
    checkNetworkWasReached();
    return found;
  }

  /** This machine can always be asked, so an empty list would hide that nobody else was. */
  private void checkNetworkWasReached() throws IOException {
    if (refusal == null || reachedNetwork) {
      return;
    }
    String why =
        refusal.getMessage() + "; a firewall or the permission for local networks may forbid it";
    if (found.isEmpty()) {
      throw new IOException(why, refusal);
    }
    LOG.warn("Only this machine was searched: {}", why);
  }

  /** One network that is down must not hide the others. */
  private void askAll(List<InetSocketAddress> targets) throws IOException {
    int failures = 0;
    for (InetSocketAddress target : targets) {
      boolean isRemote = !target.getAddress().isLoopbackAddress();
      try {
        ask(target, "");
        reachedNetwork |= isRemote;
      } catch (IOException e) {
        IOException named =
            new IOException(
                "cannot send to " + PeerText.address(target) + ": " + e.getMessage(), e);
        if (++failures == targets.size()) {
          throw named;
        }
        if (isRemote) {
          refusal = named;
        }
      }
    }
  }

  private void ask(SocketAddress target, String after) throws IOException {
    if (sentAt.size() < MOST_QUERIES) {
      long nonce = random.nextLong();
      byte[] query = LanWire.write(new LanWire.Query(nonce, schemaHash, after));
      sentAt.put(nonce, System.nanoTime());
      socket.send(new DatagramPacket(query, query.length, target));
    }
  }

  /** Returns false if nothing came. */
  private boolean receive(long nanos) throws IOException {
    DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
    socket.setSoTimeout((int) Math.max(1, TimeUnit.NANOSECONDS.toMillis(nanos)));
    try {
      socket.receive(packet);
    } catch (SocketTimeoutException silence) {
      return false;
    }
    take(packet);
    return true;
  }

  private void take(DatagramPacket packet) {
    long now = System.nanoTime();
    LanWire.Reply reply =
        packet.getLength() > LanWire.QUERY_BYTES
            ? null
            : LanWire.readReply(
                ByteBuffer.wrap(buffer, 0, packet.getLength()), packet.getAddress());
    Long askedAt = reply == null ? null : sentAt.get(reply.nonce());
    if (reply == null || askedAt == null || !reply.session().accepts(schemaHash)) {
      return;
    }
    String id = reply.session().id();
    if (found.size() < MOST_SESSIONS || found.containsKey(id)) {
      Duration ping =
          pings.merge(id, Duration.ofNanos(now - askedAt), (a, b) -> a.compareTo(b) < 0 ? a : b);
      found.put(id, LanWire.withPing(reply.session(), ping));
      if (reply.more()) {
        askForMore(packet.getSocketAddress(), id);
      }
    }
  }

  /** One host that cannot be reached must not hide the others. */
  private void askForMore(SocketAddress host, String after) {
    try {
      ask(host, after);
    } catch (IOException e) {
      LOG.debug("Cannot ask {} for its other sessions", PeerText.address(host), e);
    }
  }
}
