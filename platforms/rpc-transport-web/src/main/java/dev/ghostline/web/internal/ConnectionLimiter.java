package dev.ghostline.web.internal;

import dev.ghostline.internal.handshake.Sources;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.util.TokenBucket;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may connect, for how long, and how much they may send. A peer is pending until the
 * server has agreed on keys with it, which shows in the first sealed packet that it is sent.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close that fails.
final class ConnectionLimiter {
  /** For TLS and the request together. */
  static final long REQUEST_NS = 5 * Nanos.SECOND;

  static final long KEYS_NS = 10 * Nanos.SECOND;
  static final long DOWNLOAD_NS = 60 * Nanos.SECOND;

  /** A server sends to each of its connections far more often, so it has given this one up. */
  static final long IDLE_NS = 15 * Nanos.SECOND;

  /** A page's files and sockets come all at once. */
  private static final int BURST_SECONDS = 4;

  private static final int MOST_ADDRESSES = 50_000;
  private static final WriteBufferWaterMark BEFORE_KEYS = new WriteBufferWaterMark(2048, 4096);
  private static final WriteBufferWaterMark AFTER_KEYS =
      new WriteBufferWaterMark(64 << 10, 128 << 10);

  private final Settings settings;
  private final LongSupplier clock;
  private final Map<String, Quota> quotas = new HashMap<>();
  private final Set<Peer> peers = new HashSet<>();

  /** The oldest first. */
  private final Set<Peer> pending = new LinkedHashSet<>();

  private long admitted;

  /** What an IPv4 address, or an IPv6 /64, has in use. */
  final class Quota {
    final TokenBucket openings;
    final TokenBucket frames;
    int connections;
    long usedAtNs;

    Quota(long nowNs) {
      double openingRate = settings.connectionsPerAddress();
      double frameRate = (double) settings.framesPerSecondPerAddress();
      openings = new TokenBucket(openingRate, BURST_SECONDS * openingRate, nowNs);
      frames = new TokenBucket(frameRate, frameRate, nowNs);
    }
  }

  ConnectionLimiter(Settings settings, LongSupplier clock) {
    this.settings = settings;
    this.clock = clock;
  }

  /** Whether a connection would be let in now, to be asked before any work is spent on it. */
  boolean hasRoomFor(InetAddress address) {
    if (peers.size() >= settings.connections() && pending.isEmpty()) {
      return false;
    }
    Quota quota = quotas.get(keyOf(address));
    if (quota == null) {
      return true;
    }
    if (quota.connections >= settings.connectionsPerAddress()
        || !quota.openings.take(1, clock.getAsLong())) {
      return false;
    }
    quota.openings.charge(-1);
    return true;
  }

  /** Returns null if there is no room. When all is full, the oldest pending peer makes way. */
  @Nullable Peer admit(Channel channel, boolean isWebSocket, InetAddress address) {
    Peer peer = new Peer(channel, isWebSocket, ++admitted, address);
    boolean isProxy = isWebSocket && settings.proxies().include(address);
    if ((peers.size() >= settings.connections() && pending.isEmpty())
        || (!isProxy && !countAgainst(peer, address))) {
      return null;
    }
    if (peers.size() >= settings.connections()) {
      close(pending.iterator().next());
    }
    peers.add(peer);
    pending.add(peer);
    setTimeout(peer, REQUEST_NS);
    channel.config().setWriteBufferWaterMark(BEFORE_KEYS);
    channel.closeFuture().addListener(closed -> forget(peer));
    return peer;
  }

  /** Returns false if that address has too many connections, or opens them too quickly. */
  boolean countAgainst(Peer peer, InetAddress address) {
    if (!hasRoomFor(address)) {
      return false;
    }
    long nowNs = clock.getAsLong();
    Quota quota = quotas.computeIfAbsent(keyOf(address), key -> new Quota(nowNs));
    quota.openings.charge(1);
    quota.connections++;
    peer.quota = quota;
    peer.source = address;
    return true;
  }

  private static String keyOf(InetAddress address) {
    return Sources.of(new InetSocketAddress(address, 0));
  }

  /** Closes the peer after that long, unless it gets further. */
  void setTimeout(Peer peer, long nanos) {
    peer.deadlineNs = clock.getAsLong() + nanos;
  }

  void onSealedPacketTo(Peer peer) {
    setTimeout(peer, IDLE_NS);
    if (pending.remove(peer)) {
      peer.channel.config().setWriteBufferWaterMark(AFTER_KEYS);
    }
  }

  boolean takesFrame(Peer peer, long nowNs) {
    return peer.quota != null && peer.quota.frames.take(1, nowNs);
  }

  /** Closes whoever is late, and forgets the addresses whose allowances are whole again. */
  void sweep() {
    long nowNs = clock.getAsLong();
    peers.stream().filter(peer -> nowNs - peer.deadlineNs > 0).toList().forEach(this::close);
    long keptNs = quotas.size() > MOST_ADDRESSES ? 0 : BURST_SECONDS * Nanos.SECOND;
    quotas.values().removeIf(each -> each.connections == 0 && nowNs - each.usedAtNs >= keptNs);
  }

  void closeAll() {
    List.copyOf(peers).forEach(this::close);
  }

  private void close(Peer peer) {
    // At once, since Netty may finish closing later.
    forget(peer);
    peer.channel.close();
  }

  private void forget(Peer peer) {
    peers.remove(peer);
    pending.remove(peer);
    if (peer.quota != null) {
      peer.quota.connections--;
      peer.quota.usedAtNs = clock.getAsLong();
      peer.quota = null;
    }
  }
}
