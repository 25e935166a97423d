package dev.ghostline.bench;

import dev.ghostline.net.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;

/**
 * One end of a perfect line in memory. It allocates nothing, and its time passes in {@link #idle}.
 * One thread.
 */
final class PipeTransport implements Transport {
  private static final int CAPACITY = 64;

  private final SocketAddress address;
  private final byte[][] waiting = new byte[CAPACITY][MAX_DATAGRAM];
  private final int[] lengths = new int[CAPACITY];
  private PipeTransport other = this;
  private int count;
  private long now;

  PipeTransport(int port) {
    address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  /** Makes the other end. */
  PipeTransport attach(int port) {
    other = new PipeTransport(port);
    other.other = this;
    return other;
  }

  @Override
  public void start(Runnable heartbeat) {}

  @Override
  public SocketAddress localAddress() {
    return address;
  }

  @Override
  public long nanoTime() {
    return now;
  }

  @Override
  public void poll(Receiver receiver) {
    for (int i = 0; i < count; i++) {
      receiver.onDatagram(waiting[i], lengths[i], other.address, now);
    }
    count = 0;
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (other.count < CAPACITY) {
      System.arraycopy(data, 0, other.waiting[other.count], 0, length);
      other.lengths[other.count++] = length;
    }
  }

  @Override
  public void flush() {}

  @Override
  public void idle(long nanos) {
    now += nanos;
    other.now = now;
  }

  @Override
  public void close() {}
}
