package dev.ghostline.netty;

import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Keeps its heap full for a while as datagrams come, and prints what became of its transport. */
final class FullHeapServer {
  private static Object[] ballast;
  private static int arrivals;

  private FullHeapServer() {}

  public static void main(String[] args) {
    Backend backend = args[0].equals("NIO") ? new NioBackend() : new EpollBackend();
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    NettyTransport transport =
        NettyTransport.withOwnThread(
            backend, address, NettyTransport.SERVER_BUFFER, HostAddresses.NONE);
    transport.start(() -> {});
    System.out.println(transport.localAddress().getPort());
    receiveNewDatagrams(transport);
    for (int round = 0; round < 5; round++) {
      fillHeap();
      LockSupport.parkNanos(100_000_000);
    }
    ballast = null;
    try {
      System.out.println(receiveNewDatagrams(transport) ? "receives again" : "open and deaf");
    } catch (UncheckedIOException e) {
      System.out.println(e.getMessage());
    }
    transport.close();
  }

  private static boolean receiveNewDatagrams(NettyTransport transport) {
    long startNs = System.nanoTime();
    arrivals = 0;
    while (arrivals < 20 && System.nanoTime() - startNs < TimeUnit.SECONDS.toNanos(20)) {
      transport.poll((data, length, sender, nanos) -> arrivals += nanos - startNs > 0 ? 1 : 0);
      LockSupport.parkNanos(1_000_000);
    }
    return arrivals >= 20;
  }

  private static void fillHeap() {
    for (int size = 1 << 16; size > 0; size /= 16) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = ballast;
          ballast = more;
        }
      } catch (OutOfMemoryError full) {
        // On to smaller pieces.
      }
    }
  }
}
