package dev.ghostline.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Netty's QUIC clients on one thread, and as much HTTP/3 as opens a WebTransport session. */
final class QuicClients implements AutoCloseable {
  private static final int HEADERS_FRAME = 1;
  private static final int TWO_BYTE_VARINT = 0x4000;

  final EventLoop loop;

  /** They reach only the benchmark's own listener, whose certificate is self-signed. */
  private final QuicSslContext tls =
      QuicSslContextBuilder.forClient()
          .trustManager(InsecureTrustManagerFactory.INSTANCE)
          .endpointIdentificationAlgorithm(null)
          .applicationProtocols("h3")
          .build();

  QuicClients(String threadName) {
    loop =
        new SingleThreadIoEventLoop(
            null, new DefaultThreadFactory(threadName), NioIoHandler.newFactory());
  }

  /** A UDP socket, which can carry many connections. */
  Channel bind(String host) {
    ChannelHandler codec =
        new QuicClientCodecBuilder()
            .sslContext(tls)
            .localConnectionIdLength(8)
            .maxIdleTimeout(15, TimeUnit.SECONDS)
            .initialMaxData(4096)
            .initialMaxStreamDataBidirectionalLocal(1024)
            .initialMaxStreamDataUnidirectional(1024)
            .initialMaxStreamsUnidirectional(3)
            .datagram(128, 128)
            .build();
    return new Bootstrap()
        .group(loop)
        .channel(NioDatagramChannel.class)
        .handler(codec)
        .bind(host, 0)
        .syncUninterruptibly()
        .channel();
  }

  static ByteBuf headersOf(int length) {
    return Unpooled.buffer().writeByte(HEADERS_FRAME).writeShort(TWO_BYTE_VARINT | length);
  }

  /** The extended CONNECT, each field with a literal name and value (RFC 9204, 4.5.6). */
  static ByteBuf request() {
    ByteBuf fields = Unpooled.buffer().writeShort(0);
    for (String field :
        List.of(
            ":method CONNECT",
            ":protocol webtransport",
            ":scheme https",
            ":authority localhost",
            ":path /ghostline/1")) {
      String[] parts = field.split(" ", 2);
      fields.writeByte(0x20 | Math.min(parts[0].length(), 7));
      if (parts[0].length() >= 7) {
        fields.writeByte(parts[0].length() - 7);
      }
      fields.writeCharSequence(parts[0] + (char) parts[1].length() + parts[1], US_ASCII);
    }
    return headersOf(fields.readableBytes()).writeBytes(fields);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
