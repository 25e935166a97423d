package dev.ghostline.testing;

import dev.ghostline.internal.util.Nanos;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A router that translates addresses, on a {@link SimulatedNetwork}. Its hosts reach each other
 * directly, but not at its outer address. For one thread at a time, with the rest of its network.
 */
public final class SimulatedRouter {
  private static final int MOST_HOSTS = 254;
  private static final int FIRST_PORT = 1024;
  private static final int PORTS = 65_536 - FIRST_PORT;

  /** How it maps and filters, by the names of RFC 3489. */
  public enum Kind {
    /** A socket has one outer port, at which anyone reaches it. */
    FULL_CONE,
    /** One outer port, open to the hosts that the socket has sent to. */
    ADDRESS_RESTRICTED,
    /** One outer port, open to the very ports that it has sent to. Most homes have this. */
    PORT_RESTRICTED,
    /** Another outer port for each recipient, and open to that one alone. */
    SYMMETRIC
  }

  /** What picks a mapping: the inner socket, and for a symmetric router the recipient. */
  private record Flow(InetSocketAddress inner, @Nullable InetSocketAddress recipient) {}

  private static final class Mapping {
    final InetSocketAddress inner;
    final InetSocketAddress outer;

    /** By what the filter compares. Only what goes out keeps a mapping alive (RFC 4787, REQ-6). */
    final Map<Object, Long> sentAtNs = new HashMap<>();

    long usedAtNs;

    Mapping(InetSocketAddress inner, InetSocketAddress outer) {
      this.inner = inner;
      this.outer = outer;
    }
  }

  final @Nullable SimulatedRouter parent;

  private final SimulatedNetwork network;
  private final Kind kind;
  private final int innerNetwork;
  private final Map<Flow, Mapping> byFlow = new HashMap<>();
  private final Map<Integer, Mapping> byPort = new HashMap<>();
  private final Map<Integer, InetSocketAddress> forwards = new HashMap<>();
  private InetAddress outerHost;
  private long idleTimeoutNs = 30 * Nanos.SECOND;
  private int hostsUsed;
  private int portsUsed;

  SimulatedRouter(SimulatedNetwork network, @Nullable SimulatedRouter parent, Kind kind) {
    this.network = network;
    this.parent = parent;
    this.kind = kind;
    innerNetwork = network.routers.newNetwork();
    outerHost = takeOuterHost();
  }

  /** A transport on this port of a new host behind it. Port 0 picks a free one. */
  public SimulatedTransport bind(int port) {
    return network.bind(new InetSocketAddress(newInnerHost(), port));
  }

  /** A second router behind this one, as a home's is behind its carrier's. */
  public SimulatedRouter addRouter(Kind innerKind) {
    return new SimulatedRouter(network, this, innerKind);
  }

  /** Its address as seen from outside. */
  public InetAddress outerAddress() {
    return outerHost;
  }

  /**
   * Lets anyone reach a transport behind it, at the same port of its outer address. What it sends
   * leaves from there.
   */
  public void forwardPortOf(SimulatedTransport transport) {
    InetSocketAddress inner = transport.localAddress();
    if (network.routers.byInnerHost.get(inner.getAddress()) != this) {
      throw new IllegalArgumentException(transport + " is not directly behind this router");
    }
    forwards.put(inner.getPort(), inner);
  }

  /** Sets how long a mapping lasts after its last datagram out. 30 s by default. */
  public void setIdleTimeout(Duration timeout) {
    if (timeout.isNegative()) {
      throw new IllegalArgumentException("A timeout cannot be negative, but is " + timeout);
    }
    idleTimeoutNs = Nanos.of(timeout);
  }

  /** Drops every mapping, as in a restart. The next ones have other ports; forwarded ports stay. */
  public void forget() {
    byFlow.clear();
    byPort.clear();
  }

  /** Forgets, and moves to another outer address, as when a line is dialled again. */
  public void rebind() {
    forget();
    network.routers.byOuterHost.remove(outerHost);
    outerHost = takeOuterHost();
  }

  InetSocketAddress mapOutbound(InetSocketAddress inner, InetSocketAddress recipient) {
    if (inner.equals(forwards.get(inner.getPort()))) {
      return new InetSocketAddress(outerHost, inner.getPort());
    }
    Flow flow = new Flow(inner, kind == Kind.SYMMETRIC ? recipient : null);
    Mapping mapping = byFlow.get(flow);
    if (mapping == null || isOver(mapping.usedAtNs)) {
      mapping = new Mapping(inner, new InetSocketAddress(outerHost, nextPort()));
      byFlow.put(flow, mapping);
      byPort.put(mapping.outer.getPort(), mapping);
    }
    mapping.usedAtNs = network.elapsed();
    mapping.sentAtNs.put(filterKeyOf(recipient), mapping.usedAtNs);
    return mapping.outer;
  }

  /** Null if the datagram is dropped. */
  @Nullable InetSocketAddress mapInbound(InetSocketAddress sender, int port) {
    InetSocketAddress forwarded = forwards.get(port);
    if (forwarded != null) {
      return forwarded;
    }
    Mapping mapping = byPort.get(port);
    Long sentAtNs = mapping == null ? null : mapping.sentAtNs.get(filterKeyOf(sender));
    return mapping == null || sentAtNs == null || isOver(sentAtNs) ? null : mapping.inner;
  }

  private Object filterKeyOf(InetSocketAddress peer) {
    return switch (kind) {
      case FULL_CONE -> kind;
      case ADDRESS_RESTRICTED -> peer.getAddress();
      case PORT_RESTRICTED, SYMMETRIC -> peer;
    };
  }

  private boolean isOver(long sinceNs) {
    return network.elapsed() - sinceNs > idleTimeoutNs;
  }

  private int nextPort() {
    int port;
    do {
      port = FIRST_PORT + portsUsed++ % PORTS;
    } while (forwards.containsKey(port));
    return port;
  }

  private InetAddress takeOuterHost() {
    InetAddress host = parent == null ? network.routers.newPublicHost() : parent.newInnerHost();
    network.routers.byOuterHost.put(host, this);
    return host;
  }

  private InetAddress newInnerHost() {
    if (hostsUsed == MOST_HOSTS) {
      throw new IllegalStateException("A router has room for " + MOST_HOSTS + " hosts");
    }
    InetAddress host = SimulatedNetwork.host(innerNetwork + ++hostsUsed);
    network.routers.byInnerHost.put(host, this);
    return host;
  }
}
