package dev.ghostline.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Floods a listener for browsers from many loopback addresses, and never reads what TCP brings. Of
 * a hundred steps, 48 are QUIC's first packets, half of them with a forged token; 49 are junk and
 * HELLOs on WebSockets; two open a connection, which leaves a long request unfinished or asks for a
 * large file; and one starts a connection of {@link WebTransportFloodSource}.
 */
final class WebFloodSource implements Flood.Source, AutoCloseable {
  private static final int ADDRESSES = 31;
  private static final int MOST_HELD = 1500;
  private static final int FIRST_PACKET_BYTES = 1200;
  private static final String UNFINISHED = "GET / HTTP/1.1\r\nCookie: " + "x".repeat(15_000);

  final WebTransportFloodSource quic;
  private final InetSocketAddress tcp;
  private final List<DatagramChannel> udp = new ArrayList<>();
  private final SocketChannel[] webSockets = new SocketChannel[ADDRESSES];
  private final Deque<SocketChannel> held = new ArrayDeque<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private final byte[] noise = new byte[FIRST_PACKET_BYTES];
  private final ByteBuffer out = ByteBuffer.allocate(2048);
  private long sent;
  private long connections;
  private long retries;

  WebFloodSource(InetSocketAddress tcp, int quicPort) throws IOException {
    if (!tcp.getAddress().isLoopbackAddress()) {
      throw new IllegalArgumentException("The flood stays on loopback, and " + tcp + " is not");
    }
    this.tcp = tcp;
    quic = new WebTransportFloodSource(new InetSocketAddress(tcp.getAddress(), quicPort));
    for (int host = 0; host < ADDRESSES; host++) {
      udp.add(DatagramChannel.open().bind(new InetSocketAddress(hostOf(host), 0)));
      udp.get(host)
          .connect(new InetSocketAddress(tcp.getAddress(), quicPort))
          .configureBlocking(false);
      webSockets[host] = open(host, WebSocketLine.UPGRADE);
    }
  }

  private static String hostOf(int number) {
    return "127.0.1." + (1 + number);
  }

  private SocketChannel open(int host, String request) throws IOException {
    SocketChannel socket = WebSocketLine.connect(hostOf(host), tcp);
    connections++;
    write(socket, US_ASCII.encode(request));
    return socket;
  }

  private static boolean write(SocketChannel socket, ByteBuffer bytes) {
    try {
      socket.write(bytes);
      return true;
    } catch (IOException closedByTheServer) {
      return false;
    }
  }

  @Override
  public long sent() {
    return sent + quic.datagrams.sum();
  }

  long connections() {
    return connections;
  }

  long retries() {
    return retries;
  }

  @Override
  public void run(int perSecond, Duration time) throws IOException {
    long start = System.nanoTime();
    for (long elapsed = 0; elapsed < time.toNanos(); elapsed = System.nanoTime() - start) {
      if (sent >= elapsed * perSecond / 1_000_000_000) {
        LockSupport.parkNanos(1_000_000);
        continue;
      }
      int host = (int) (sent % ADDRESSES);
      int step = (int) (sent++ % 100);
      if (step < 2) {
        held.add(open(host, step == 0 ? UNFINISHED : "GET /large HTTP/1.1\r\n\r\n"));
        if (held.size() > MOST_HELD) {
          held.remove().close();
        }
      } else if (step == 2) {
        quic.connect();
      } else if (step % 2 == 0) {
        sendFirstPacket(udp.get(host), step % 4 == 0 ? 0 : 32);
      } else {
        sendFrame(host, step % 4 == 1);
      }
    }
  }

  /** An Initial packet of QUIC version 1 (RFC 9000, section 17.2.2), with noise for its payload. */
  private void sendFirstPacket(DatagramChannel socket, int tokenBytes) throws IOException {
    out.clear().put((byte) 0xC0).putInt(1).put((byte) 8).putLong(random.nextLong()).put((byte) 0);
    out.put((byte) tokenBytes).put(noise, 0, FIRST_PACKET_BYTES - out.position());
    socket.write(out.flip());
    retries += socket.read(out.clear()) > 0 ? 1 : 0;
  }

  private void sendFrame(int host, boolean isHello) throws IOException {
    random.nextBytes(noise);
    if (isHello) {
      ByteBuffer.wrap(noise).put(FloodSource.HELLO_HEAD);
    }
    WebSocketLine.putFrame(
        out.clear(), noise, isHello ? FloodSource.HELLO_BYTES : 1 + random.nextInt(300));
    if (!write(webSockets[host], out.flip())) {
      webSockets[host].close();
      webSockets[host] = open(host, WebSocketLine.UPGRADE);
    }
  }

  @Override
  public void close() throws IOException {
    quic.close();
    held.addAll(List.of(webSockets));
    for (SocketChannel socket : held) {
      socket.close();
    }
    for (DatagramChannel socket : udp) {
      socket.close();
    }
  }
}
