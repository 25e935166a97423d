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
 * Decides who may connect, for how long, and how much they may send. A peer is a stranger until the
 * server has agreed on keys with it, which shows in the first sealed packet that it is sent.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close that fails.
final class Doorman {
  /** For TLS and the request together. */
  static final long REQUEST_NS = 5 * Nanos.SECOND;

  static final long KEYS_NS = 10 * Nanos.SECOND;
  static final long DOWNLOAD_NS = 60 * Nanos.SECOND;

  /** A server sends to each of its connections far more often, so this one is forgotten. */
  static final long FORGOTTEN_NS = 15 * Nanos.SECOND;

  /** A page's files and sockets come all at once. */
  private static final int BURST_SECONDS = 4;

  private static final int MOST_ADDRESSES = 50_000;
  private static final WriteBufferWaterMark OF_STRANGER = new WriteBufferWaterMark(2048, 4096);
  private static final WriteBufferWaterMark OF_PLAYER =
      new WriteBufferWaterMark(64 << 10, 128 << 10);

  private final Settings settings;
  private final LongSupplier clock;
  private final Map<String, Share> shares = new HashMap<>();
  private final Set<Peer> peers = new HashSet<>();

  /** The oldest first. */
  private final Set<Peer> strangers = new LinkedHashSet<>();

  private long admitted;

  /** What an IPv4 address, or an IPv6 /64, has in use. */
  final class Share {
    final TokenBucket openings;
    final TokenBucket frames;
    int connections;
    long usedAtNs;

    Share(long nowNs) {
      double openingRate = settings.connectionsPerAddress();
      double frameRate = settings.framesPerSecondPerAddress();
      openings = new TokenBucket(openingRate, BURST_SECONDS * openingRate, nowNs);
      frames = new TokenBucket(frameRate, frameRate, nowNs);
    }
  }

  Doorman(Settings settings, LongSupplier clock) {
    this.settings = settings;
    this.clock = clock;
  }

  /** Whether a connection would be let in now, to be asked before any work is spent on it. */
  boolean hasRoomFor(InetAddress address) {
    if (peers.size() >= settings.connections() && strangers.isEmpty()) {
      return false;
    }
    Share share = shares.get(keyOf(address));
    if (share == null) {
      return true;
    }
    if (share.connections >= settings.connectionsPerAddress()
        || !share.openings.take(1, clock.getAsLong())) {
      return false;
    }
    share.openings.charge(-1);
    return true;
  }

  /** Returns null if there is no room. When all is full, the oldest stranger makes way. */
  @Nullable Peer admit(Channel channel, boolean isWebSocket, InetAddress address) {
    Peer peer = new Peer(channel, isWebSocket, ++admitted, address);
    boolean isProxy = isWebSocket && settings.proxies().include(address);
    if ((peers.size() >= settings.connections() && strangers.isEmpty())
        || (!isProxy && !countAgainst(peer, address))) {
      return null;
    }
    if (peers.size() >= settings.connections()) {
      dismiss(strangers.iterator().next());
    }
    peers.add(peer);
    strangers.add(peer);
    allow(peer, REQUEST_NS);
    channel.config().setWriteBufferWaterMark(OF_STRANGER);
    channel.closeFuture().addListener(closed -> forget(peer));
    return peer;
  }

  /** Returns false if that address has too many connections, or opens them too quickly. */
  boolean countAgainst(Peer peer, InetAddress address) {
    if (!hasRoomFor(address)) {
      return false;
    }
    long nowNs = clock.getAsLong();
    Share share = shares.computeIfAbsent(keyOf(address), key -> new Share(nowNs));
    share.openings.charge(1);
    share.connections++;
    peer.share = share;
    peer.source = address;
    return true;
  }

  private static String keyOf(InetAddress address) {
    return Sources.of(new InetSocketAddress(address, 0));
  }

  /** Closes the peer after that long, unless it gets further. */
  void allow(Peer peer, long nanos) {
    peer.deadlineNs = clock.getAsLong() + nanos;
  }

  void onSealedPacketTo(Peer peer) {
    allow(peer, FORGOTTEN_NS);
    if (strangers.remove(peer)) {
      peer.channel.config().setWriteBufferWaterMark(OF_PLAYER);
    }
  }

  boolean takesFrame(Peer peer, long nowNs) {
    return peer.share != null && peer.share.frames.take(1, nowNs);
  }

  /** Closes whoever is late, and forgets the addresses whose allowances are whole again. */
  void sweep() {
    long nowNs = clock.getAsLong();
    peers.stream().filter(peer -> nowNs - peer.deadlineNs > 0).toList().forEach(this::dismiss);
    long keptNs = shares.size() > MOST_ADDRESSES ? 0 : BURST_SECONDS * Nanos.SECOND;
    shares.values().removeIf(each -> each.connections == 0 && nowNs - each.usedAtNs >= keptNs);
  }

  void dismissAll() {
    List.copyOf(peers).forEach(this::dismiss);
  }

  private void dismiss(Peer peer) {
    // At once, since TLS may take a while to close.
    forget(peer);
    peer.channel.close();
  }

  private void forget(Peer peer) {
    peers.remove(peer);
    strangers.remove(peer);
    if (peer.share != null) {
      peer.share.connections--;
      peer.share.usedAtNs = clock.getAsLong();
      peer.share = null;
    }
  }
}
