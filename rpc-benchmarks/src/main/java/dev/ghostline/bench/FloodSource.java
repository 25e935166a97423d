package dev.ghostline.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends junk and half-open handshakes from many loopback addresses, at a steady rate. Of four
 * datagrams, one is random, one poses as a connection's, one is a first HELLO, and one is a HELLO
 * with a valid cookie and a key of its own, which asks the server for a key agreement.
 */
final class FloodSource implements Flood.Source, AutoCloseable {
  private static final int ADDRESSES = 31;
  static final int HELLO_BYTES = 192;
  static final byte[] HELLO_HEAD = {1, 'G', 'H', 'S', 'T', 2, 0, 0};
  private static final byte COOKIE = 2;
  private static final byte WELCOME = 3;
  private static final byte SEALED = 5;

  private final List<DatagramChannel> sockets = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private final byte[] noise = new byte[4096];
  private final ByteBuffer out = ByteBuffer.allocateDirect(1200);
  private final ByteBuffer in = ByteBuffer.allocateDirect(1500);
  private long sent;
  private long withCookie;
  private long welcomes;

  FloodSource(InetSocketAddress server) throws IOException {
    if (!server.getAddress().isLoopbackAddress()) {
      throw new IllegalArgumentException("The flood stays on loopback, and " + server + " is not");
    }
    random.nextBytes(noise);
    for (int host = 1; host <= ADDRESSES; host++) {
      DatagramChannel socket = DatagramChannel.open();
      sockets.add(socket);
      socket
          .bind(new InetSocketAddress("127.0.1." + host, 0))
          .connect(server)
          .configureBlocking(false);
    }
  }

  @Override
  public long sent() {
    return sent;
  }

  long withCookie() {
    return withCookie;
  }

  long welcomes() {
    return welcomes;
  }

  @Override
  public void run(int perSecond, Duration time) throws IOException {
    long start = System.nanoTime();
    for (long elapsed = 0; elapsed < time.toNanos(); elapsed = System.nanoTime() - start) {
      for (long due = elapsed * perSecond / 1_000_000_000; sent < due; sent++) {
        DatagramChannel socket = sockets.get((int) (sent % ADDRESSES));
        out.clear();
        switch ((int) (sent % 4)) {
          case 0 -> putNoise(1 + random.nextInt(out.remaining()));
          case 1 -> {
            out.put(SEALED);
            putNoise(24 + random.nextInt(200));
          }
          case 2 -> putHello(random.nextLong());
          default -> putProvenHello(socket);
        }
        socket.write(out.flip());
      }
      LockSupport.parkNanos(1_000_000);
    }
  }

  private void putNoise(int length) {
    out.put(noise, random.nextInt(noise.length - length), length);
  }

  /** The key follows from the nonce, which a COOKIE echoes, so nothing need be remembered. */
  private void putHello(long nonce) {
    out.put(HELLO_HEAD).putLong(nonce).putLong(0).putLong(0);
    while (out.position() < HELLO_BYTES) {
      out.putLong(nonce);
    }
  }

  /** Answers the next cookie that this socket has got or, with none, asks for one. */
  private void putProvenHello(DatagramChannel socket) throws IOException {
    while (socket.read(in.clear()) > 0) {
      if (in.get(0) == COOKIE) {
        putHello(in.getLong(1));
        out.put(16, in, 9, 16);
        withCookie++;
        return;
      }
      welcomes += in.get(0) == WELCOME ? 1 : 0;
    }
    putHello(random.nextLong());
  }

  @Override
  public void close() throws IOException {
    for (DatagramChannel socket : sockets) {
      socket.close();
    }
  }
}
