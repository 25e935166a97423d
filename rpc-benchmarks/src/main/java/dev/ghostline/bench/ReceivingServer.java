package dev.ghostline.bench;

import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/**
 * The second process of {@code receive}: a socket that is polled at 30 Hz. It uses nothing but the
 * first release's public API, so that it runs on any build's jar.
 *
 * <p>It prints its port, and then a line for each turn: the datagrams, the processor time of all
 * its threads for each, and the p50 and p99 of how late the arrival times were, in nanoseconds.
 */
public final class ReceivingServer implements Transport.Receiver {
  /** The lengths of the datagrams that begin and end a turn. */
  static final int BEGIN_BYTES = 1;

  static final int END_BYTES = 2;

  private static final long TICK_NS = TimeUnit.SECONDS.toNanos(1) / 30;

  /** Longer than the scenario, so that it ends even if that is killed. */
  private static final long LIFETIME_NS = TimeUnit.MINUTES.toNanos(1);

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final long[] lateNs = new long[1 << 16];
  private int count;
  private long processorAtBeginNs;

  private ReceivingServer() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    try (NettyTransport transport =
        NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      ReceivingServer server = new ReceivingServer();
      System.out.println(transport.localAddress().getPort());
      for (long startNs = System.nanoTime(); System.nanoTime() - startNs < LIFETIME_NS; ) {
        transport.poll(server);
        transport.idle(TICK_NS);
      }
    }
  }

  @Override
  public void onDatagram(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
    if (length == BEGIN_BYTES) {
      count = 0;
      processorAtBeginNs = processorNs();
    } else if (length == END_BYTES) {
      long eachNs = (processorNs() - processorAtBeginNs) / count;
      Arrays.sort(lateNs, 0, count);
      System.out.println(
          count + " " + eachNs + " " + lateNs[count / 2] + " " + lateNs[count * 99 / 100]);
    } else {
      // The processes of one host share the monotonic clock.
      lateNs[count++ % lateNs.length] = arrivalNanos - ByteBuffer.wrap(data).getLong();
    }
  }

  private long processorNs() {
    return LongStream.of(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum();
  }
}
