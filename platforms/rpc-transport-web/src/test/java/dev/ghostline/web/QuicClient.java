package dev.ghostline.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ghostline.net.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.DefaultQuicStreamFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamType;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.net.ssl.TrustManagerFactory;

/** One QUIC connection to a listener on loopback, by Netty's client. */
public final class QuicClient implements AutoCloseable {
  private final EventLoop loop =
      new SingleThreadIoEventLoop(
          null, new DefaultThreadFactory("client"), NioIoHandler.newFactory());
  private final BlockingQueue<String> datagrams = new LinkedBlockingQueue<>();
  final QuicChannel connection;

  /** Without HTTP/3, a test writes each stream's bytes itself. */
  public QuicClient(int port, TrustManagerFactory trust, boolean speaksHttp3) throws Exception {
    QuicSslContext tls =
        QuicSslContextBuilder.forClient()
            .trustManager(trust)
            .endpointIdentificationAlgorithm(null)
            .applicationProtocols("h3")
            .build();
    ChannelHandler codec =
        new QuicClientCodecBuilder()
            .sslEngineProvider(each -> tls.newEngine(each.alloc(), "127.0.0.1", port))
            .initialMaxData(1 << 16)
            .initialMaxStreamDataBidirectionalLocal(1 << 16)
            .initialMaxStreamDataUnidirectional(1 << 16)
            .initialMaxStreamsUnidirectional(3)
            .datagram(16, 16)
            .build();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    Channel socket =
        new Bootstrap()
            .group(loop)
            .channel(NioDatagramChannel.class)
            .handler(codec)
            .bind(loopback, 0)
            .sync()
            .channel();
    connection =
        QuicChannel.newBootstrap(socket)
            .handler(
                speaksHttp3
                    ? new Http3ClientConnectionHandler()
                    : new ChannelInboundHandlerAdapter())
            .streamHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel ofTheServer) {}
                })
            .remoteAddress(new InetSocketAddress(loopback, port))
            .connect()
            .get();
    connection
        .pipeline()
        .addLast(on(ByteBuf.class, each -> datagrams.add(each.toString(ISO_8859_1))));
  }

  private static <T> ChannelHandler on(Class<T> type, Consumer<T> action) {
    return new SimpleChannelInboundHandler<T>(type) {
      @Override
      protected void channelRead0(ChannelHandlerContext context, T message) {
        action.accept(message);
      }
    };
  }

  /** Asks for a WebTransport session, and returns the status of the answer. */
  public String openSession() throws Exception {
    CompletableFuture<String> status = new CompletableFuture<>();
    Http3HeadersFrame request = new DefaultHttp3HeadersFrame();
    request
        .headers()
        .method("CONNECT")
        .protocol("webtransport")
        .scheme("https")
        .authority("127.0.0.1")
        .path("/ghostline/1");
    Http3.newRequestStream(
            connection,
            on(
                Http3HeadersFrame.class,
                answer -> status.complete(answer.headers().status().toString())))
        .get()
        .writeAndFlush(request)
        .sync();
    return status.get();
  }

  /** Sends a datagram, has the server's side return it, and returns what arrives. */
  public String echo(
      String text, Consumer<Transport.Receiver> poll, BiConsumer<byte[], SocketAddress> send)
      throws Exception {
    connection.writeAndFlush(Unpooled.copiedBuffer("\0" + text, ISO_8859_1)).sync();
    String answer;
    do {
      poll.accept(
          (data, length, sender, arrival) -> send.accept(Arrays.copyOf(data, length), sender));
    } while ((answer = datagrams.poll(1, TimeUnit.MILLISECONDS)) == null);
    return answer.substring(1);
  }

  /** Writes these bytes as a stream of their own, and returns whether they were taken. */
  boolean writeStream(byte[] bytes, boolean ends) throws Exception {
    var stream = connection.createStream(QuicStreamType.UNIDIRECTIONAL, null).await();
    return stream.isSuccess()
        && stream
            .getNow()
            .writeAndFlush(new DefaultQuicStreamFrame(Unpooled.wrappedBuffer(bytes), ends))
            .await()
            .isSuccess();
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
