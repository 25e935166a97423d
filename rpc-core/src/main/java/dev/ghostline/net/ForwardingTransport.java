package dev.ghostline.net;

import static java.util.Objects.requireNonNull;

import java.net.SocketAddress;
import java.util.List;

/**
 * A transport that passes every call on to another. Extend it to count, record or change datagrams:
 * a method that {@link Transport} gains later is then passed on too. The threading rules are those
 * of {@link Transport}.
 */
public class ForwardingTransport implements Transport {
  private final Transport delegate;

  /** Takes over {@code delegate}, and closes it in the end. */
  public ForwardingTransport(Transport delegate) {
    this.delegate = requireNonNull(delegate);
  }

  @Override
  public void start(Runnable heartbeat) {
    delegate.start(heartbeat);
  }

  @Override
  public SocketAddress localAddress() {
    return delegate.localAddress();
  }

  @Override
  public long nanoTime() {
    return delegate.nanoTime();
  }

  @Override
  public SocketAddress resolve(SocketAddress address) {
    return delegate.resolve(address);
  }

  @Override
  public List<SocketAddress> resolveAll(SocketAddress address) {
    return delegate.resolveAll(address);
  }

  @Override
  public void poll(Receiver receiver) {
    delegate.poll(receiver);
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    delegate.send(data, length, recipient);
  }

  @Override
  public void flush() {
    delegate.flush();
  }

  @Override
  public void offload(Runnable task) {
    delegate.offload(task);
  }

  @Override
  public void idle(long nanos) {
    delegate.idle(nanos);
  }

  @Override
  public void close() {
    delegate.close();
  }
}
