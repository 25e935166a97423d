package dev.ghostline.bench;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.quic.DefaultQuicStreamFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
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

  private final QuicClients clients = new QuicClients("quic-flood");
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
    for (int host = 1; host <= ADDRESSES; host++) {
      sockets.add(clients.bind("127.0.4." + host));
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
          write(
              connection,
              QuicStreamType.BIDIRECTIONAL,
              QuicClients.headersOf(4000).writeZero(3999),
              false);
      case DATAGRAMS -> {
        write(connection, QuicStreamType.BIDIRECTIONAL, QuicClients.request(), false);
        repeat(connection, 200, () -> sendDatagrams(connection));
      }
      case REQUESTS ->
          repeat(
              connection,
              20,
              () -> write(connection, QuicStreamType.BIDIRECTIONAL, QuicClients.request(), false));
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
    Future<?> repeating =
        clients.loop.scheduleWithFixedDelay(task, millis, millis, TimeUnit.MILLISECONDS);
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

  @Override
  public void close() {
    clients.close();
  }
}
