package dev.ghostline.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import dev.ghostline.net.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What a browser's WebSocket is to a server, with no thread, so that hundreds fit beside it. */
final class WebSocketLine implements Transport {
  static final String UPGRADE =
      """
      GET /ghostline/1 HTTP/1.1\r
      Host: localhost\r
      Upgrade: websocket\r
      Connection: Upgrade\r
      Sec-WebSocket-Version: 13\r
      Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
      \r
      """;

  private static final int BINARY = 0x82;
  private static final int LONG_LENGTH = 126;
  private static final int MASKED = 0x80;
  private static final int BLANK_LINE = 0x0d0a0d0a;

  private final SocketChannel socket;
  private final PeerAddress server = new Server();
  private final ByteBuffer in = ByteBuffer.allocate(16 << 10);
  private final ByteBuffer out = ByteBuffer.allocate(16 << 10);
  private final byte[] datagram = new byte[MAX_DATAGRAM];
  private int lastFourBytes;

  private static final class Server extends PeerAddress {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable InetAddress source() {
      return null;
    }

    @Override
    public NetPath path() {
      return NetPath.DIRECT;
    }

    @Override
    public boolean isStream() {
      return true;
    }
  }

  WebSocketLine(String from, InetSocketAddress to) {
    try {
      socket = connect(from, to);
      socket.write(US_ASCII.encode(UPGRADE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static SocketChannel connect(String from, InetSocketAddress to) throws IOException {
    SocketChannel socket = SocketChannel.open();
    socket.setOption(StandardSocketOptions.TCP_NODELAY, true).bind(new InetSocketAddress(from, 0));
    socket.connect(to);
    socket.configureBlocking(false);
    return socket;
  }

  static void putFrame(ByteBuffer out, byte[] data, int length) {
    out.put((byte) BINARY).put((byte) (MASKED | Math.min(length, LONG_LENGTH)));
    if (length >= LONG_LENGTH) {
      out.putShort((short) length);
    }
    // Not zero, for which the server would skip its work.
    out.putInt(-1);
    for (int i = 0; i < length; i++) {
      out.put((byte) ~data[i]);
    }
  }

  @Override
  public List<SocketAddress> resolveAll(SocketAddress address) {
    return List.of(server);
  }

  @Override
  public void poll(Receiver receiver) {
    try {
      socket.read(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    in.flip();
    while (lastFourBytes != BLANK_LINE && in.hasRemaining()) {
      lastFourBytes = lastFourBytes << Byte.SIZE | in.get();
    }
    while (in.remaining() >= Integer.BYTES) {
      in.mark();
      int kind = in.get() & 0xFF;
      int length = in.get();
      length = length == LONG_LENGTH ? in.getShort() : length;
      if (in.remaining() < length) {
        in.reset();
        break;
      }
      in.get(datagram, 0, length);
      if (kind == BINARY) {
        receiver.onDatagram(datagram, length, server, nanoTime());
      }
    }
    in.compact();
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (lastFourBytes == BLANK_LINE && out.remaining() >= length + Long.BYTES) {
      putFrame(out, data, length);
      flush();
    }
  }

  @Override
  public void flush() {
    try {
      if (out.position() > 0) {
        socket.write(out.flip());
        out.compact();
      }
    } catch (IOException lost) {
      out.clear();
    }
  }

  @Override
  public void start(Runnable heartbeat) {}

  @Override
  public SocketAddress localAddress() {
    return socket.socket().getLocalSocketAddress();
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void idle(long nanos) {
    LockSupport.parkNanos(nanos);
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
