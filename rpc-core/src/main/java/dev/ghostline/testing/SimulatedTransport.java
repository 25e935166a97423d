package dev.ghostline.testing;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.net.Transport;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A socket on a {@link SimulatedNetwork}, with the mishaps of the process that holds it. Unlike a
 * real transport it is for one thread at a time, together with the rest of its network. It holds
 * 8,192 datagrams that have not been polled, and drops further ones.
 */
public final class SimulatedTransport implements Transport {
  static final int INBOX_CAPACITY = 8_192;

  final SimulatedNetwork network;

  /** By recipient; null stands for all vacant addresses. */
  final IdentityHashMap<@Nullable SimulatedTransport, Route> routes = new IdentityHashMap<>(2);

  long nextHeartbeat;

  private final ArrayDeque<Datagram> inbox = new ArrayDeque<>();
  private InetSocketAddress address;
  private @Nullable Runnable heartbeat;
  private boolean paused;
  private boolean gone;

  // The clock read clockBase when the network had run for elapsedBase, and has run at clockRate.
  private long clockBase;
  private long elapsedBase;
  private double clockRate = 1;

  private long datagramsSent;
  private long bytesSent;
  private long maxQueueNanos;

  SimulatedTransport(SimulatedNetwork network, InetSocketAddress address) {
    this.network = network;
    this.address = address;
    this.clockBase = network.nanoTime();
    this.elapsedBase = network.elapsed();
  }

  @Override
  public void start(Runnable heartbeat) {
    if (this.heartbeat != null) {
      throw new IllegalStateException("Another endpoint has this transport already");
    }
    this.heartbeat = requireNonNull(heartbeat);
    if (!gone) {
      network.scheduleHeartbeat(this);
    }
  }

  @Override
  public InetSocketAddress localAddress() {
    return address;
  }

  @Override
  public long nanoTime() {
    long passed = network.elapsed() - elapsedBase;
    return clockBase + (clockRate == 1 ? passed : (long) ((double) passed * clockRate));
  }

  @Override
  public SocketAddress resolve(SocketAddress address) {
    if (address instanceof InetSocketAddress inet && inet.isUnresolved()) {
      throw SimulatedNetwork.unknownHost(inet);
    }
    return address;
  }

  @Override
  public void poll(Receiver receiver) {
    for (int left = inbox.size(); left > 0 && !inbox.isEmpty(); left--) {
      Datagram datagram = inbox.removeFirst();
      try {
        receiver.onDatagram(datagram.data, datagram.length, datagram.sender, datagram.nanos);
      } finally {
        network.recycle(datagram);
      }
    }
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (!gone) {
      datagramsSent++;
      bytesSent += length;
      long wait = network.send(this, data, length, recipient);
      maxQueueNanos = Math.max(maxQueueNanos, wait);
    }
  }

  @Override
  public void flush() {}

  /** Advances the whole network until this much has passed on this transport's clock. */
  @Override
  public void idle(long nanos) {
    if (nanos > 0) {
      network.advanceNanos(clockRate == 1 ? nanos : (long) Math.ceil((double) nanos / clockRate));
    }
  }

  @Override
  public void close() {
    if (!gone) {
      gone = true;
      network.remove(this);
      routes.clear();
      inbox.clear();
    }
  }

  /**
   * Moves to another address, as after a change of NAT mapping; the old one stops receiving. Port 0
   * picks a free port.
   *
   * @throws java.io.UncheckedIOException if the address is taken
   */
  public void rebind(InetSocketAddress newAddress) {
    if (gone) {
      throw new IllegalStateException("The transport is closed");
    }
    if (!newAddress.equals(address)) {
      address = network.move(this, newAddress);
    }
  }

  /**
   * Stops or resumes the process. While it is stopped no heartbeat runs and, as long as you do not
   * tick its endpoint, datagrams pile up.
   */
  public void setPaused(boolean paused) {
    this.paused = paused;
  }

  /**
   * Vanishes without a word: later sends go nowhere, and the address is free. Its endpoint is not
   * told.
   */
  public void crash() {
    close();
  }

  /**
   * From now on {@link #nanoTime()} runs this many times as fast as the network's. It never jumps.
   */
  public void setClockRate(double rate) {
    if (!Double.isFinite(rate) || rate <= 0) {
      throw new IllegalArgumentException("A clock's rate must be positive and finite, not " + rate);
    }
    clockBase = nanoTime();
    elapsedBase = network.elapsed();
    clockRate = rate;
  }

  /** How many datagrams it has sent, lost ones included. */
  public long datagramsSent() {
    return datagramsSent;
  }

  /** The bytes in those datagrams, without IP and UDP headers. */
  public long bytesSent() {
    return bytesSent;
  }

  /**
   * The longest that a datagram sent since the last call had to wait behind others at a bottleneck.
   * Those that a full queue dropped do not count.
   */
  public Duration takeMaxQueueDelay() {
    Duration longest = Duration.ofNanos(maxQueueNanos);
    maxQueueNanos = 0;
    return longest;
  }

  @Override
  public String toString() {
    return "SimulatedTransport[" + PeerText.address(address) + "]";
  }

  void beat() {
    if (!paused && heartbeat != null) {
      heartbeat.run();
    }
  }

  boolean accept(Datagram datagram) {
    if (inbox.size() >= INBOX_CAPACITY) {
      return false;
    }
    datagram.nanos = nanoTime();
    inbox.addLast(datagram);
    return true;
  }
}
