package dev.ghostline.netty;

import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Transports that share one thread, for bots and load tests. Any thread.
 *
 * <pre>{@code
 * try (NettyTransportGroup bots = NettyTransportGroup.create()) {
 *   for (int i = 0; i < 1000; i++) {
 *     clients.add(NetClient.builder(schema).connect(bots.open(), address));
 *   }
 *   ...
 * }
 * }</pre>
 */
public final class NettyTransportGroup implements AutoCloseable {
  private final IoThread thread;
  private final Set<NettyTransport> members = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  NettyTransportGroup(Backend backend) {
    this.thread = new IoThread(backend);
  }

  /** An empty group. */
  public static NettyTransportGroup create() {
    return new NettyTransportGroup(Backend.best());
  }

  /** Like {@link NettyTransport#open()}. Closing the transport leaves the others running. */
  public NettyTransport open() {
    return add(new InetSocketAddress(0), NettyTransport.CLIENT_BUFFER, HostAddresses.NONE);
  }

  /** Like {@link NettyTransport#bind(InetSocketAddress)}. */
  public NettyTransport bind(InetSocketAddress address) {
    return add(address, NettyTransport.SERVER_BUFFER, HostAddresses::ofInterfaces);
  }

  /** Closes the transports that are still open, and waits for the thread unless called on it. */
  @Override
  public void close() {
    closed = true;
    members.forEach(NettyTransport::close);
    thread.stop();
  }

  private NettyTransport add(
      InetSocketAddress address, int bufferBytes, HostAddresses hostAddresses) {
    if (!closed) {
      NettyTransport transport =
          new NettyTransport(thread, address, bufferBytes, hostAddresses, members::remove);
      members.add(transport);
      // Asked again instead of locking: binding waits for the loop, whose heartbeat may close this.
      if (!closed) {
        return transport;
      }
      transport.close();
    }
    throw new IllegalStateException("The group is closed");
  }
}
