package dev.ghostline.internal.platform;

import dev.ghostline.net.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.locks.LockSupport;

/** A plain UDP socket on a free loopback port, since the core has no transport of its own. */
final class LoopbackTransport implements Transport {
  private final DatagramChannel socket = DatagramChannel.open();
  private final ByteBuffer incoming = ByteBuffer.allocate(MAX_DATAGRAM);

  LoopbackTransport() throws IOException {
    socket.bind(address(0)).configureBlocking(false);
  }

  static InetSocketAddress address(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }

  @Override
  public void start(Runnable heartbeat) {}

  @Override
  public InetSocketAddress localAddress() {
    return address(socket.socket().getLocalPort());
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void poll(Receiver receiver) {
    try {
      SocketAddress sender;
      while (socket.isOpen() && (sender = socket.receive(incoming.clear())) != null) {
        receiver.onDatagram(incoming.array(), incoming.position(), sender, nanoTime());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    try {
      socket.send(ByteBuffer.wrap(data, 0, length), recipient);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void idle(long nanos) {
    LockSupport.parkNanos(nanos);
  }

  @Override
  public void close() {
    socket.socket().close();
  }
}
