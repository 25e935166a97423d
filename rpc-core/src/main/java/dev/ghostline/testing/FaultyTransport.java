package dev.ghostline.testing;

import static java.util.Objects.requireNonNull;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A real transport behind a bad line, to try a game on. The faults apply to each direction, so a
 * delay of 50 ms adds 100 ms to the round trip; all peers share one bottleneck each way. The
 * threading rules are those of {@link Transport}.
 *
 * <p>It has no thread of its own: what it holds back leaves at the first poll, flush, idle or
 * heartbeat after it is due. So a loop that never calls {@link #idle} sees up to a tick more delay.
 */
public final class FaultyTransport implements Transport {
  // Bounds memory under a flood: about 24 MB each way.
  private static final int MAX_HELD = 16_384;

  private static final long LOOK_AGAIN_NS = 1_000_000;

  private final Transport real;
  private final SocketAddress self;
  private final long origin;
  private final Receiver arrivals = this::hold;

  // Guards all below. It is never held while a receiver or heartbeat runs, or the real one closes.
  private final Object lock = new Object();
  private final InFlight outgoing = new InFlight();
  private final InFlight incoming = new InFlight();
  private final Link uplink;
  private final Link downlink;
  private LinkFaults faults;
  private boolean closed;

  /** Whether another thread sends too, so that a datagram may come to be held during a wait. */
  private volatile boolean offloaded;

  private FaultyTransport(Transport real, LinkFaults faults, long seed) {
    this.real = real;
    this.self = real.localAddress();
    this.origin = real.nanoTime();
    this.faults = requireNonNull(faults);
    SplittableRandom random = new SplittableRandom(seed);
    this.uplink = new Link(random.split(), outgoing);
    this.downlink = new Link(random.split(), incoming);
  }

  /** Takes over {@code real}, and closes it in the end. The seed picks which datagrams suffer. */
  public static FaultyTransport wrap(Transport real, LinkFaults faults, long seed) {
    return new FaultyTransport(real, faults, seed);
  }

  /** Changes the faults for datagrams that are not yet held. Any thread. */
  public void setFaults(LinkFaults faults) {
    synchronized (lock) {
      this.faults = requireNonNull(faults);
    }
  }

  @Override
  public void start(Runnable heartbeat) {
    real.start(
        () -> {
          try {
            heartbeat.run();
          } finally {
            flush();
          }
        });
  }

  @Override
  public SocketAddress localAddress() {
    return real.localAddress();
  }

  @Override
  public long nanoTime() {
    return real.nanoTime();
  }

  @Override
  public SocketAddress resolve(SocketAddress address) {
    return real.resolve(address);
  }

  @Override
  public List<SocketAddress> resolveAll(SocketAddress address) {
    return real.resolveAll(address);
  }

  @Override
  public void poll(Receiver receiver) {
    flush();
    real.poll(arrivals);
    long now = elapsed();
    for (Datagram next = takeArrived(now); next != null; next = takeArrived(now)) {
      receiver.onDatagram(next.data, next.length, next.sender, origin + next.nanos);
      synchronized (lock) {
        incoming.recycle(next);
      }
    }
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    synchronized (lock) {
      if (!closed && outgoing.size() < MAX_HELD) {
        long now = elapsed();
        uplink.carry(faults, now, data, length, self, recipient);
        release(now);
      }
    }
  }

  @Override
  public void flush() {
    synchronized (lock) {
      release(elapsed());
    }
    real.flush();
  }

  @Override
  public void offload(Runnable task) {
    offloaded = true;
    real.offload(task);
  }

  @Override
  public void idle(long nanos) {
    long start = elapsed();
    flush();
    // Wakes for each held datagram, so that it leaves on time rather than with the next tick.
    for (long now = start; now - start < nanos; now = elapsed()) {
      long slice = Math.min(nanos - (now - start), offloaded ? LOOK_AGAIN_NS : Long.MAX_VALUE);
      synchronized (lock) {
        slice = Math.min(slice, Math.max(1, outgoing.nextDue() - now));
      }
      real.idle(slice);
      flush();
      if (elapsed() - now < slice) {
        return; // The real transport had a reason to return early.
      }
    }
  }

  @Override
  public void close() {
    synchronized (lock) {
      closed = true;
      release(Long.MAX_VALUE);
    }
    real.close();
  }

  private long elapsed() {
    return real.nanoTime() - origin;
  }

  private void hold(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
    synchronized (lock) {
      if (incoming.size() < MAX_HELD) {
        downlink.carry(faults, arrivalNanos - origin, data, length, sender, self);
      }
    }
  }

  private @Nullable Datagram takeArrived(long now) {
    synchronized (lock) {
      return closed ? null : incoming.takeDue(now);
    }
  }

  private void release(long now) {
    for (Datagram next = outgoing.takeDue(now); next != null; next = outgoing.takeDue(now)) {
      real.send(next.data, next.length, next.recipient);
      outgoing.recycle(next);
    }
  }
}
