package dev.ghostline.browser.tests;

import dev.ghostline.web.WebListener;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * A round trip of 150 ms and 5% loss each way, between one browser and a listener. UDP's packets
 * are really dropped, below QUIC. TCP's cannot be from here, so a loss is played as what it causes:
 * that segment and all behind it come a round trip late.
 */
final class BadLine implements AutoCloseable {
  private static final long ONE_WAY_NS = 75_000_000;
  private static final double LOSS = 0.05;

  final DatagramSocket udp = new DatagramSocket(Match.FREE);
  final ServerSocket tcp = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  volatile boolean blocksUdp;
  private final ScheduledExecutorService wire = Executors.newSingleThreadScheduledExecutor();
  private final Random random = new Random(1);

  private interface Job {
    void run() throws IOException;
  }

  BadLine() throws IOException {}

  void leadTo(WebListener listener) {
    SocketAddress quic =
        new InetSocketAddress(
            InetAddress.getLoopbackAddress(), listener.webTransportPort().orElseThrow());
    inBackground(() -> carryDatagrams(quic));
    inBackground(
        () -> {
          while (true) {
            Socket browser = tcp.accept();
            Socket server =
                new Socket(InetAddress.getLoopbackAddress(), listener.localAddress().getPort());
            inBackground(() -> carryStream(browser, server));
            inBackground(() -> carryStream(server, browser));
          }
        });
  }

  private void carryDatagrams(SocketAddress server) throws IOException {
    SocketAddress browser = server;
    while (true) {
      DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
      udp.receive(packet);
      boolean isAnswer = packet.getSocketAddress().equals(server);
      browser = isAnswer ? browser : packet.getSocketAddress();
      packet.setSocketAddress(isAnswer ? browser : server);
      if (!blocksUdp && random.nextDouble() >= LOSS) {
        at(System.nanoTime() + ONE_WAY_NS, () -> udp.send(packet));
      }
    }
  }

  private void carryStream(Socket from, Socket to) throws IOException {
    to.setTcpNoDelay(true);
    byte[] buffer = new byte[1400];
    Queue<byte[]> segments = new ConcurrentLinkedQueue<>();
    long dueNs = System.nanoTime();
    try {
      for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
        byte[] segment = Arrays.copyOf(buffer, length);
        long delayNs = random.nextDouble() < LOSS ? 3 * ONE_WAY_NS : ONE_WAY_NS;
        dueNs = Math.max(dueNs, System.nanoTime() + delayNs);
        segments.add(segment);
        // Two tasks that are due together may swap, so each takes the oldest.
        at(dueNs, () -> to.getOutputStream().write(segments.remove()));
      }
    } finally {
      at(dueNs + ONE_WAY_NS, to::close);
    }
  }

  private void at(long dueNs, Job job) {
    var unused =
        wire.schedule(() -> runUntilClosed(job), dueNs - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private static void inBackground(Job job) {
    Thread thread = new Thread(() -> runUntilClosed(job));
    thread.setDaemon(true);
    thread.start();
  }

  private static void runUntilClosed(Job job) {
    try {
      job.run();
    } catch (IOException | RejectedExecutionException closed) {
      // One end or the line has closed.
    }
  }

  @Override
  public void close() throws IOException {
    udp.close();
    tcp.close();
    wire.shutdownNow();
  }
}
