package dev.ghostline.testing;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.net.Transport;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A network in memory, in virtual time. The same seed and the same calls give the same datagrams at
 * the same times. A network and all its transports are for one thread at a time.
 *
 * <pre>{@code
 * SimulatedNetwork network = new SimulatedNetwork(42);
 * network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(50)).withLoss(0.1));
 * SimulatedTransport forServer = network.bind(7777);
 * SimulatedTransport forClient = network.open();
 * // Tick the server and the client, then:
 * network.advance(Duration.ofMillis(16));
 * }</pre>
 */
public final class SimulatedNetwork {
  private static final long HEARTBEAT_NANOS = 100_000_000;
  private static final int SERVER_HOST = 0x0a00_0001;
  private static final int FIRST_CLIENT_HOST = 0x0a01_0001;
  private static final int FIRST_EPHEMERAL_PORT = 49_152;
  private static final int EPHEMERAL_PORTS = 16_384;

  /** Watches the traffic. */
  @FunctionalInterface
  public interface Tap {
    /**
     * Sees a datagram as it is sent, before any fault.
     *
     * @param datagram a copy of the exact length, to keep; what the tap writes to it is sent
     * @return false to drop it
     */
    boolean onSend(SocketAddress from, SocketAddress to, byte[] datagram);
  }

  private final SplittableRandom random;
  private final long startNanos;
  private final InFlight inFlight = new InFlight();
  private final Map<SocketAddress, SimulatedTransport> bound = new HashMap<>();

  // All have the same period, so first in, first out is also the order of their next beats.
  private final ArrayDeque<SimulatedTransport> beating = new ArrayDeque<>();

  final Routers routers = new Routers();

  private LinkFaults faults = LinkFaults.NONE;
  private @Nullable Tap tap;

  // Counted from zero, so that times compare plainly even where nanoTime() overflows.
  private long elapsed;
  private int hostsUsed;
  private int portsUsed;

  /** A perfect network whose clock starts at zero. */
  public SimulatedNetwork(long seed) {
    this(seed, 0);
  }

  /** A perfect network whose clock starts anywhere, as {@link System#nanoTime()} may. */
  public SimulatedNetwork(long seed, long startNanos) {
    this.random = new SplittableRandom(seed);
    this.startNanos = startNanos;
  }

  /** A transport on this port of the host 10.0.0.1. */
  public SimulatedTransport bind(int port) {
    return bind(new InetSocketAddress(host(SERVER_HOST), port));
  }

  /**
   * A transport at exactly this address, on any IPv4 or IPv6 host. Port 0 picks a free port.
   *
   * @throws UncheckedIOException if the address is taken
   */
  public SimulatedTransport bind(InetSocketAddress address) {
    SimulatedTransport transport = new SimulatedTransport(this, vacant(address));
    bound.put(transport.localAddress(), transport);
    return transport;
  }

  /** A transport on a host of its own, as a client has. */
  public SimulatedTransport open() {
    return bind(new InetSocketAddress(host(FIRST_CLIENT_HOST + hostsUsed++), 0));
  }

  /** A router with a network of its own behind it, as a home has. */
  public SimulatedRouter addRouter(SimulatedRouter.Kind kind) {
    return new SimulatedRouter(this, null, kind);
  }

  /**
   * Sets the faults of every path that has none of its own. Each ordered pair of transports has its
   * own bottleneck. Datagrams that are under way are not affected.
   */
  public void setFaults(LinkFaults faults) {
    this.faults = requireNonNull(faults);
  }

  /** Sets the faults of one direction between two transports, whatever their addresses become. */
  public void setFaults(SimulatedTransport from, SimulatedTransport to, LinkFaults faults) {
    if (from.network != this || to.network != this) {
      throw new IllegalArgumentException("The transport belongs to another network");
    }
    route(from, to).faults = requireNonNull(faults);
  }

  /** Makes every path perfect again. */
  public void clearFaults() {
    faults = LinkFaults.NONE;
    for (SimulatedTransport transport : bound.values()) {
      transport.routes.values().forEach(route -> route.faults = null);
    }
  }

  /** Replaces the tap; null removes it. */
  public void setTap(@Nullable Tap tap) {
    this.tap = tap;
  }

  /** Delivers a datagram at once, under any sender's address, past the tap and the faults. */
  public void inject(SocketAddress from, SocketAddress to, byte[] datagram) {
    if (datagram.length <= Transport.MAX_DATAGRAM) {
      inFlight.add(elapsed, datagram, datagram.length, from, to);
      deliverUntil(elapsed);
    }
  }

  /** The virtual time. */
  public long nanoTime() {
    return startNanos + elapsed;
  }

  /**
   * Lets time pass: datagrams arrive, each at its own instant, and each started transport's
   * heartbeat runs every 100 ms. What a heartbeat throws comes out of this method.
   */
  public void advance(Duration time) {
    advanceNanos(time.toNanos());
  }

  /** The same as {@link #advance(Duration)}. */
  public void advanceNanos(long nanos) {
    if (nanos < 0) {
      throw new IllegalArgumentException("Time cannot go back: " + nanos + " ns");
    }
    long target = Math.addExact(elapsed, nanos);
    while (!beating.isEmpty() && beating.getFirst().nextHeartbeat <= target) {
      SimulatedTransport transport = beating.removeFirst();
      deliverUntil(transport.nextHeartbeat);
      scheduleHeartbeat(transport);
      transport.beat();
    }
    deliverUntil(target);
  }

  long elapsed() {
    return elapsed;
  }

  void scheduleHeartbeat(SimulatedTransport transport) {
    transport.nextHeartbeat = elapsed + HEARTBEAT_NANOS;
    beating.addLast(transport);
  }

  /** Returns the datagram's wait at the bottleneck. */
  long send(SimulatedTransport from, byte[] data, int length, SocketAddress to) {
    SocketAddress sender = from.localAddress();
    byte[] bytes = data;
    if (tap != null) {
      bytes = Arrays.copyOf(data, length);
      if (!tap.onSend(sender, to, bytes)) {
        return 0;
      }
    }
    sender = routers.senderOnArrival(from.localAddress(), to);
    if (sender == null) {
      return 0;
    }
    // An address that is vacant now may be bound by the time that the datagram arrives.
    Route route = route(from, bound.get(routers.recipientOnArrival(sender, to)));
    long wait =
        route.link.carry(
            route.faults != null ? route.faults : faults, elapsed, bytes, length, sender, to);
    deliverUntil(elapsed);
    return wait;
  }

  void recycle(Datagram datagram) {
    inFlight.recycle(datagram);
  }

  /** Returns the new address, with its port chosen. */
  InetSocketAddress move(SimulatedTransport transport, InetSocketAddress wanted) {
    InetSocketAddress address = vacant(wanted);
    bound.remove(transport.localAddress());
    bound.put(address, transport);
    return address;
  }

  void remove(SimulatedTransport transport) {
    bound.remove(transport.localAddress());
    beating.remove(transport);
    for (SimulatedTransport other : bound.values()) {
      other.routes.remove(transport);
    }
  }

  private void deliverUntil(long time) {
    for (Datagram next = inFlight.takeDue(time); next != null; next = inFlight.takeDue(time)) {
      elapsed = Math.max(elapsed, next.nanos);
      SimulatedTransport recipient =
          bound.get(routers.recipientOnArrival(next.sender, next.recipient));
      if (recipient == null || !recipient.accept(next)) {
        inFlight.recycle(next);
      }
    }
    elapsed = Math.max(elapsed, time);
  }

  private Route route(SimulatedTransport from, @Nullable SimulatedTransport to) {
    Route route = from.routes.get(to);
    if (route == null) {
      route = new Route(new Link(random, inFlight));
      from.routes.put(to, route);
    }
    return route;
  }

  private InetSocketAddress vacant(InetSocketAddress wanted) {
    if (wanted.isUnresolved()) {
      throw unknownHost(wanted);
    }
    InetSocketAddress address = wanted;
    for (int i = 0; wanted.getPort() == 0 && i < EPHEMERAL_PORTS; i++) {
      address =
          new InetSocketAddress(
              wanted.getAddress(), FIRST_EPHEMERAL_PORT + portsUsed++ % EPHEMERAL_PORTS);
      if (!bound.containsKey(address)) {
        break;
      }
    }
    if (bound.containsKey(address)) {
      throw new UncheckedIOException(
          "Cannot bind " + PeerText.address(address) + ": address already in use",
          new BindException("Address already in use"));
    }
    return address;
  }

  static UncheckedIOException unknownHost(InetSocketAddress address) {
    return new UncheckedIOException(
        "Cannot resolve " + address.getHostString() + ": a simulated network has no names",
        new UnknownHostException(address.getHostString()));
  }

  static InetAddress host(int ipv4) {
    try {
      return InetAddress.getByAddress(ByteBuffer.allocate(Integer.BYTES).putInt(ipv4).array());
    } catch (UnknownHostException e) {
      throw new AssertionError("Four bytes are an address", e);
    }
  }
}
