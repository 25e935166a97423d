package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.link.RoutedAddress;
import dev.ghostline.net.ForwardingTransport;
import dev.ghostline.net.Transport;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All of a server's transports as one. The first gives the clock, the heartbeat and the sending
 * thread, and its addresses pass unchanged. Those of the others become {@link RoutedAddress}es, so
 * that a reply finds its transport with no table that strangers could fill.
 */
final class Transports extends ForwardingTransport {
  /** The first transport, inside any wrappers. */
  private volatile Transport first;

  private volatile Further[] further = {};
  private int added;
  private Consumer<Throwable> errors = error -> {};
  private Runnable serverBeat = () -> {};

  /** What the first transport runs: the server's heartbeat, inside those of the wrappers. */
  private volatile Runnable beat = () -> {};

  Transports(Transport network) {
    super(network);
    // It is running when a wrapper comes to start it, so starting only exchanges the heartbeat.
    first =
        new ForwardingTransport(network) {
          @Override
          public void start(Runnable heartbeat) {
            beat = heartbeat;
          }
        };
  }

  /** Hears of a further transport that failed. The server goes on without it. */
  void setErrorListener(Consumer<Throwable> listener) {
    errors = listener;
  }

  /** Game thread. */
  void add(Transport transport) {
    transport.start(() -> {});
    Further[] more = Arrays.copyOf(further, further.length + 1);
    more[further.length] = new Further(transport, ++added);
    further = more;
  }

  /** Game thread. */
  <T extends Transport> T wrapFirst(Function<Transport, T> wrapper) {
    T wrapped = requireNonNull(wrapper.apply(first));
    wrapped.start(serverBeat);
    first = wrapped;
    return wrapped;
  }

  @Override
  public void start(Runnable heartbeat) {
    serverBeat = heartbeat;
    beat = heartbeat;
    super.start(() -> beat.run());
  }

  @Override
  public void poll(Receiver receiver) {
    first.poll(receiver);
    for (Further each : further) {
      try {
        each.poll(receiver);
      } catch (UncheckedIOException deaf) {
        further = Arrays.stream(further).filter(other -> other != each).toArray(Further[]::new);
        errors.accept(deaf);
      }
    }
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (recipient instanceof RoutedAddress routed) {
      routed.transport.send(data, length, routed.address);
    } else {
      first.send(data, length, recipient);
    }
  }

  @Override
  public void flush() {
    first.flush();
    for (Further each : further) {
      each.transport.flush();
    }
  }

  @Override
  public void offload(Runnable task) {
    first.offload(task);
  }

  @Override
  public void idle(long nanos) {
    first.idle(nanos);
  }

  @Override
  public void close() {
    try {
      for (Further each : further) {
        try {
          each.transport.close();
        } catch (RuntimeException e) {
          errors.accept(e);
        }
      }
    } finally {
      first.close();
    }
  }

  /** A transport beside the first. Game thread. */
  private final class Further implements Receiver {
    private static final int CACHE_BITS = 12;

    /** 2^32 over the golden ratio, which spreads neighbouring ports (Fibonacci hashing). */
    private static final int SPREAD = 0x9E3779B9;

    final Transport transport;
    private final int number;

    /** Recent senders, so that a datagram allocates nothing. A miss costs only the allocation. */
    private final @Nullable RoutedAddress[] cache = new RoutedAddress[1 << CACHE_BITS];

    private @Nullable Receiver server;
    private long clockOffsetNs;

    Further(Transport transport, int number) {
      this.transport = transport;
      this.number = number;
    }

    void poll(Receiver receiver) {
      server = receiver;
      // Its clock is read second, so a delay in between puts no arrival in the future.
      clockOffsetNs = nanoTime() - transport.nanoTime();
      transport.poll(this);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal copy may lack what a reply needs.
    public void onDatagram(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
      int slot = (sender.hashCode() * SPREAD) >>> (Integer.SIZE - CACHE_BITS);
      RoutedAddress routed = cache[slot];
      if (routed == null || routed.address != sender) {
        routed = new RoutedAddress(transport, number, sender);
        cache[slot] = routed;
      }
      requireNonNull(server).onDatagram(data, length, routed, arrivalNanos + clockOffsetNs);
    }
  }
}
