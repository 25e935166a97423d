package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sockets of one port. A reply must come from the address that was dialled, or the client's NAT
 * drops it. A wildcard socket sends from whichever address the routing table prefers, and neither
 * the JDK nor Netty can choose another for a datagram (IP_PKTINFO). So, as name servers long did, a
 * server on the wildcard address also binds each address of the host, on the same port.
 *
 * <p>The wildcard socket keeps the port, and takes what no other socket does. Such a datagram may
 * be for a new address, so it makes the event loop list the addresses again.
 */
final class SocketSet {
  static final int MAX_ADDRESSES = 64;

  private static final Logger LOG = LoggerFactory.getLogger(NettyTransport.class);
  private static final long MIN_SCAN_INTERVAL_NS = TimeUnit.SECONDS.toNanos(1);

  /** Keeps scans to a hundredth of the loop's time on a host with very many interfaces. */
  private static final int PAUSE_PER_SCAN_TIME = 100;

  private final IoThread thread;
  private final int bufferBytes;
  private final Intake intake;
  private final HostAddresses hostAddresses;
  private final UdpSocket main;

  // Changed by the event loop alone.
  private final Map<InetAddress, UdpSocket> byAddress = new ConcurrentHashMap<>();
  private volatile UdpSocket[] all;
  private volatile boolean scanning;
  private long nextScanNs;

  private volatile boolean closed;

  /** Leaves no socket open if it fails. */
  SocketSet(
      IoThread thread,
      InetSocketAddress address,
      int bufferBytes,
      Intake intake,
      HostAddresses hostAddresses) {
    this.thread = thread;
    this.bufferBytes = bufferBytes;
    this.intake = intake;
    this.hostAddresses = hostAddresses;
    main = UdpSocket.bind(thread, address, /* shared= */ false, bufferBytes, intake, this::onMain);
    all = new UdpSocket[] {main};
    if (address.getAddress().isAnyLocalAddress() && !hostAddresses.equals(HostAddresses.NONE)) {
      try {
        thread.run(this::startScanning);
      } catch (RuntimeException | Error e) {
        close();
        throw e;
      }
    }
  }

  InetSocketAddress localAddress() {
    return main.localAddress();
  }

  /** Any thread. */
  void send(byte[] data, int length, SocketAddress recipient) {
    UdpSocket socket =
        recipient instanceof DiallingPeer peer ? byAddress.getOrDefault(peer.dialled, main) : main;
    socket.send(data, length, recipient);
  }

  /** Game thread. */
  void poll(Transport.Receiver receiver) {
    for (UdpSocket socket : all) {
      socket.drain().beforePoll();
    }
    intake.queue.poll(receiver);
  }

  /** The game thread is about to wait for a datagram. */
  void beforeAwait() {
    for (UdpSocket socket : all) {
      socket.drain().beforeAwait();
    }
  }

  boolean isBatching() {
    return Arrays.stream(all).anyMatch(socket -> socket.drain().isBatching());
  }

  boolean hasLostASocket() {
    for (UdpSocket socket : all) {
      if (socket.isLost()) {
        return true;
      }
    }
    return false;
  }

  /** Waits until the port is free, unless called on the event loop. Any thread. */
  void close() {
    closed = true;
    // This waits for the event loop, and so for a scan that is under way.
    main.close();
    byAddress.values().forEach(UdpSocket::close);
  }

  private SocketAddress onMain(SocketAddress sender) {
    if (scanning && thread.loop.inEventLoop() && System.nanoTime() - nextScanNs >= 0) {
      scan();
    }
    return sender;
  }

  private void startScanning() {
    // A trial first, since a system may refuse to share a port, and a listing can take a second.
    scanning = add(InetAddress.getLoopbackAddress());
    if (scanning) {
      scan();
    }
  }

  private void scan() {
    long startNs = System.nanoTime();
    try {
      List<InetAddress> addresses = hostAddresses.list();
      for (InetAddress address : byAddress.keySet()) {
        if (!addresses.contains(address)) {
          remove(address);
        }
      }
      for (InetAddress address : addresses) {
        if (!byAddress.containsKey(address) && byAddress.size() < MAX_ADDRESSES) {
          add(address);
        }
      }
    } catch (SocketException e) {
      LOG.debug("Cannot list this host's addresses: {}", e.toString());
    } finally {
      long endNs = System.nanoTime();
      nextScanNs = endNs + Math.max(MIN_SCAN_INTERVAL_NS, PAUSE_PER_SCAN_TIME * (endNs - startNs));
    }
  }

  private boolean add(InetAddress address) {
    if (closed) {
      return false;
    }
    InetSocketAddress local = new InetSocketAddress(address, localAddress().getPort());
    // Only for this moment, so that a second server still finds the port in use.
    main.share(true);
    try {
      PeerCache peers = new PeerCache(address);
      byAddress.put(
          address, UdpSocket.bind(thread, local, /* shared= */ true, bufferBytes, intake, peers));
      publish();
      return true;
    } catch (UncheckedIOException e) {
      LOG.debug("{}. The wildcard socket serves that address.", e.getMessage());
      return false;
    } finally {
      main.share(false);
    }
  }

  private void remove(InetAddress address) {
    UdpSocket gone = byAddress.remove(address);
    publish();
    gone.close();
  }

  private void publish() {
    List<UdpSocket> sockets = new ArrayList<>(byAddress.values());
    sockets.add(main);
    all = sockets.toArray(new UdpSocket[0]);
  }
}
