package dev.ghostline.internal.client;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.state.receive.Receiver;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Asks another server for a place while the client plays on. It is a client of its own, with no
 * world, that shares the first one's transport. The other server always ends it, and how is the
 * answer.
 */
final class Scout implements ClientLoop.Events {
  private final ClientLoop loop;
  private final SharedTransport transport;
  private @Nullable DisconnectReason answer;

  Scout(Transport shared, Route route, ClientSettings settings) {
    transport = new SharedTransport(shared);
    loop = new ClientLoop(transport, route, settings, this);
  }

  /** Takes a datagram that the client's own connection had no use for. */
  boolean offer(byte[] data, int length, SocketAddress sender) {
    transport.waiting = Arrays.copyOf(data, length);
    transport.sender = sender;
    long rejected = loop.stats().datagramsRejected();
    loop.receive();
    loop.handOver();
    return loop.stats().datagramsRejected() == rejected;
  }

  /** Returns the answer once there is one. */
  @Nullable DisconnectReason tick() {
    loop.receive();
    loop.send();
    // The game may hand its client to another thread.
    loop.handOver();
    return answer;
  }

  void close() {
    loop.close();
  }

  @Override
  public void onDisconnect(DisconnectReason reason) {
    answer = reason;
  }

  private static final class SharedTransport implements Transport {
    private final Transport shared;
    byte @Nullable [] waiting;
    @Nullable SocketAddress sender;

    SharedTransport(Transport shared) {
      this.shared = shared;
    }

    @Override
    public void start(Runnable heartbeat) {}

    @Override
    public SocketAddress localAddress() {
      return shared.localAddress();
    }

    @Override
    public long nanoTime() {
      return shared.nanoTime();
    }

    @Override
    public void poll(Receiver receiver) {
      byte[] data = waiting;
      waiting = null;
      if (data != null) {
        receiver.onDatagram(data, data.length, requireNonNull(sender), nanoTime());
      }
    }

    @Override
    public void send(byte[] data, int length, SocketAddress recipient) {
      shared.send(data, length, recipient);
    }

    @Override
    public void flush() {
      shared.flush();
    }

    @Override
    public void idle(long nanos) {}

    @Override
    public void close() {}
  }
}
