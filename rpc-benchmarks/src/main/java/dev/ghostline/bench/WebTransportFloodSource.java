package dev.ghostline.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.DefaultQuicStreamFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/**
 * Completes QUIC handshakes with a listener for browsers, from many loopback addresses, and then
 * misbehaves in each {@link Manner} in turn. It has a thread of its own.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The server is expected to cut these short.
final class WebTransportFloodSource implements AutoCloseable {
  /** With the addresses that flood TCP, enough to fill the listener. */
  private static final int ADDRESSES = 62;

  private static final int QPACK_ENCODER_STREAM = 2;
  private static final int UNKNOWN_STREAM = 0x21;
  private static final int HEADERS_FRAME = 1;
  private static final int TWO_BYTE_VARINT = 0x4000;

  private enum Manner {
    SILENCE,
    UNFINISHED_HEADERS,
    DATAGRAMS,
    REQUESTS,
    ENDLESS_STREAM,
    STREAM_AFTER_STREAM,
    NOISE_ON_STREAMS
  }

  final LongAdder handshakes = new LongAdder();
  final LongAdder datagrams = new LongAdder();
  final LongAdder answers = new LongAdder();

  private final EventLoop loop =
      new SingleThreadIoEventLoop(
          null, new DefaultThreadFactory("quic-flood"), NioIoHandler.newFactory());
  private final InetSocketAddress server;
  private final List<Channel> sockets = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(2);
  private final ByteBuf inserts = Unpooled.unreleasableBuffer(Unpooled.directBuffer());
  private int attempts;

  /** Counts what comes back on a request's stream. The server's resets are no news. */
  private final ChannelHandler reader =
      new SimpleChannelInboundHandler<ByteBuf>() {
        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
          if (context.channel() instanceof QuicStreamChannel stream && stream.isLocalCreated()) {
            answers.increment();
          }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {}

        @Override
        public boolean isSharable() {
          return true;
        }
      };

  WebTransportFloodSource(InetSocketAddress server) {
    this.server = server;
    inserts.writeByte(QPACK_ENCODER_STREAM);
    while (inserts.readableBytes() < 16 << 20) {
      inserts.writeLong(0x8080808080808080L);
    }
    QuicSslContext tls =
        QuicSslContextBuilder.forClient()
            .trustManager(InsecureTrustManagerFactory.INSTANCE)
            .endpointIdentificationAlgorithm(null)
            .applicationProtocols("h3")
            .build();
    for (int host = 1; host <= ADDRESSES; host++) {
      ChannelHandler codec =
          new QuicClientCodecBuilder()
              .sslContext(tls)
              .maxIdleTimeout(15, TimeUnit.SECONDS)
              .initialMaxData(4096)
              .initialMaxStreamDataBidirectionalLocal(1024)
              .initialMaxStreamDataUnidirectional(1024)
              .initialMaxStreamsUnidirectional(3)
              .datagram(16, 16)
              .build();
      sockets.add(
          new Bootstrap()
              .group(loop)
              .channel(NioDatagramChannel.class)
              .handler(codec)
              .bind("127.0.4." + host, 0)
              .syncUninterruptibly()
              .channel());
    }
  }

  /** Starts one more connection. */
  void connect() {
    Manner manner = Manner.values()[attempts % Manner.values().length];
    Future<QuicChannel> connecting =
        QuicChannel.newBootstrap(sockets.get(attempts++ % ADDRESSES))
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 2000)
            .handler(reader)
            .streamHandler(reader)
            .remoteAddress(server)
            .connect();
    connecting.addListener(
        done -> {
          if (done.isSuccess()) {
            handshakes.increment();
            misbehave(connecting.getNow(), manner);
          }
        });
  }

  private void misbehave(QuicChannel connection, Manner manner) {
    switch (manner) {
      case SILENCE -> {}
      case UNFINISHED_HEADERS ->
          write(connection, QuicStreamType.BIDIRECTIONAL, headersOf(4000).writeZero(3999), false);
      case DATAGRAMS -> {
        write(connection, QuicStreamType.BIDIRECTIONAL, request(), false);
        repeat(connection, 200, () -> sendDatagrams(connection));
      }
      case REQUESTS ->
          repeat(
              connection,
              20,
              () -> write(connection, QuicStreamType.BIDIRECTIONAL, request(), false));
      case ENDLESS_STREAM ->
          write(connection, QuicStreamType.UNIDIRECTIONAL, inserts.duplicate(), false);
      case STREAM_AFTER_STREAM ->
          repeat(
              connection,
              5,
              () ->
                  write(
                      connection,
                      QuicStreamType.UNIDIRECTIONAL,
                      noiseAfter(UNKNOWN_STREAM, 10),
                      true));
      case NOISE_ON_STREAMS -> {
        for (QuicStreamType type : QuicStreamType.values()) {
          write(
              connection,
              type,
              noiseAfter(random.nextInt(4), random.nextInt(100)),
              random.nextBoolean());
        }
      }
    }
  }

  private void repeat(QuicChannel connection, int millis, Runnable task) {
    Future<?> repeating = loop.scheduleWithFixedDelay(task, millis, millis, TimeUnit.MILLISECONDS);
    connection.closeFuture().addListener(closed -> repeating.cancel(false));
  }

  private void write(QuicChannel connection, QuicStreamType type, ByteBuf bytes, boolean ends) {
    Future<QuicStreamChannel> opening = connection.createStream(type, reader);
    opening.addListener(
        done -> {
          if (done.isSuccess()) {
            opening.getNow().writeAndFlush(new DefaultQuicStreamFrame(bytes, ends));
          } else {
            bytes.release();
          }
        });
  }

  /** Junk and HELLOs, each behind its session's number. */
  private void sendDatagrams(QuicChannel connection) {
    for (int i = 0; i < 4; i++) {
      connection.write(noiseAfter(0, random.nextInt(300)));
      connection.write(noiseAfter(0, FloodSource.HELLO_BYTES).setBytes(1, FloodSource.HELLO_HEAD));
      datagrams.add(2);
    }
    connection.flush();
  }

  private ByteBuf noiseAfter(int first, int length) {
    byte[] bytes = new byte[1 + length];
    random.nextBytes(bytes);
    return Unpooled.wrappedBuffer(bytes).setByte(0, first);
  }

  private static ByteBuf headersOf(int length) {
    return Unpooled.buffer().writeByte(HEADERS_FRAME).writeShort(TWO_BYTE_VARINT | length);
  }

  /** The extended CONNECT, each field with a literal name and value (RFC 9204, 4.5.6). */
  private static ByteBuf request() {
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
