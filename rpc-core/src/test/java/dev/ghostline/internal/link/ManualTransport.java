package dev.ghostline.internal.link;

import dev.ghostline.net.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A transport whose clock the test sets, and which keeps what is sent. */
public final class ManualTransport implements Transport {
  public static final SocketAddress PEER =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

  public final List<byte[]> datagrams = new ArrayList<>();
  final List<SocketAddress> recipients = new ArrayList<>();
  long nowNs;

  @Override
  public long nanoTime() {
    return nowNs;
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    datagrams.add(Arrays.copyOf(data, length));
    recipients.add(recipient);
  }

  @Override
  public SocketAddress localAddress() {
    return PEER;
  }

  @Override
  public void start(Runnable heartbeat) {}

  @Override
  public void poll(Receiver receiver) {}

  @Override
  public void flush() {}

  @Override
  public void idle(long nanos) {}

  @Override
  public void close() {}
}
