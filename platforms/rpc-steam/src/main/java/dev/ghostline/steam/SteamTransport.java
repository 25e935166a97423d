package dev.ghostline.steam;

import dev.ghostline.net.NetPath;
import dev.ghostline.net.Transport;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Steam's peer-to-peer packets. A server and a client read different channels, so that one process
 * can be both. Steam tells no arrival times, so a round trip includes the wait for a poll. The
 * threading rules are those of {@link Transport}.
 */
final class SteamTransport implements Transport {
  private static final Logger LOG = LoggerFactory.getLogger(SteamProvider.class);

  /** Games that use Steam's packets themselves mostly take the lowest channels. */
  private static final int TO_SERVER = 71;

  private static final int TO_CLIENT = 72;
  private static final long HEARTBEAT_MILLIS = 100;
  private static final int MOST_PER_POLL = 8192;
  private static final int MOST_PEERS = 4096;

  /** Steam keeps a session until it is closed, and reopens one when the peer sends again. */
  private static final long IDLE_NS = TimeUnit.SECONDS.toNanos(120);

  private static final long SWEEP_NS = TimeUnit.SECONDS.toNanos(10);

  private final boolean isServer;
  private final SteamCalls steam;
  private final Runnable afterClose;
  private final int inbound;
  private final int outbound;
  private final SteamAddress self;
  private final SteamCalls.Packet packet = new SteamCalls.Packet();
  private final byte[] datagram = new byte[SteamCalls.MOST_PACKET_BYTES];
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, SteamTransport::daemon);

  // Guarded by this. Once it is closed, Steam is not called: it may have been shut down.
  private final Long2ObjectOpenHashMap<SteamAddress> peers = new Long2ObjectOpenHashMap<>();
  private final ByteBuffer outgoing = ByteBuffer.allocateDirect(SteamCalls.MOST_PACKET_BYTES);
  private long sweptAtNs = System.nanoTime();
  private boolean started;
  private boolean closed;
  private boolean hasWarned;

  SteamTransport(SteamCalls steam, boolean isServer, Runnable afterClose) {
    this.steam = steam;
    this.isServer = isServer;
    this.afterClose = afterClose;
    inbound = isServer ? TO_SERVER : TO_CLIENT;
    outbound = isServer ? TO_CLIENT : TO_SERVER;
    self = addressOf(steam.ownId());
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "ghostline-steam");
    thread.setDaemon(true);
    return thread;
  }

  SteamAddress addressOf(long user) {
    return new SteamAddress(this, user);
  }

  /** A client needs none of this: by sending first, it accepts its host. */
  synchronized void onSessionRequest(long user) {
    if (!closed && isServer && peers.size() < MOST_PEERS) {
      peerOf(user);
      steam.acceptSession(user);
    }
  }

  synchronized NetPath pathTo(long user) {
    return closed ? NetPath.NONE : steam.isRelayed(user) ? NetPath.RELAYED : NetPath.DIRECT;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void start(Runnable heartbeat) {
    if (started) {
      throw new IllegalStateException("Another endpoint has this transport already");
    }
    started = true;
    if (!closed) {
      var unused =
          timer.scheduleWithFixedDelay(
              () -> beat(heartbeat), HEARTBEAT_MILLIS, HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private static void beat(Runnable heartbeat) {
    try {
      heartbeat.run();
    } catch (RuntimeException | Error e) {
      LOG.error("The heartbeat threw", e);
    }
  }

  @Override
  public SocketAddress localAddress() {
    return self;
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void poll(Receiver receiver) {
    for (int i = 0; i < MOST_PER_POLL; i++) {
      SteamAddress sender;
      synchronized (this) {
        if (closed || !steam.read(packet, inbound)) {
          break;
        }
        sender = peerOf(packet.sender);
      }
      if (packet.length <= datagram.length) {
        packet.data.get(0, datagram, 0, packet.length);
        receiver.onDatagram(datagram, packet.length, sender, nanoTime());
      }
    }
    closeIdleSessions();
  }

  @Override
  public synchronized void send(byte[] data, int length, SocketAddress recipient) {
    if (closed || !(recipient instanceof SteamAddress user)) {
      return;
    }
    if (length <= outgoing.capacity()) {
      peerOf(user.steamId());
      steam.send(user.steamId(), outgoing.clear().put(data, 0, length).flip(), outbound);
    } else if (!hasWarned) {
      hasWarned = true;
      LOG.warn("Steam drops packets of {} bytes: it carries at most 1,200", length);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void idle(long nanos) {
    LockSupport.parkNanos(this, nanos);
  }

  /** Its sessions stay open: closing one could drop the goodbye that is still queued on it. */
  @Override
  public void close() {
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
    }
    timer.shutdown();
    afterClose.run();
  }

  private SteamAddress peerOf(long user) {
    SteamAddress peer = peers.get(user);
    if (peer == null) {
      peer = addressOf(user);
      peers.put(user, peer);
    }
    peer.usedAtNs = nanoTime();
    return peer;
  }

  private synchronized void closeIdleSessions() {
    long nowNs = nanoTime();
    if (closed || nowNs - sweptAtNs < SWEEP_NS) {
      return;
    }
    sweptAtNs = nowNs;
    for (SteamAddress peer : peers.values().toArray(new SteamAddress[0])) {
      if (nowNs - peer.usedAtNs > IDLE_NS) {
        peers.remove(peer.steamId());
        steam.closeChannel(peer.steamId(), inbound);
        steam.closeChannel(peer.steamId(), outbound);
      }
    }
  }
}
