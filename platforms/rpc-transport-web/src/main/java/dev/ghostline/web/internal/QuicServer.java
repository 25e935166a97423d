package dev.ghostline.web.internal;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.InetSocketAddress;
import java.time.InstantSource;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** QUIC and HTTP/3, with just what a WebTransport session of datagrams needs. */
final class QuicServer {
  /** How each draft of WebTransport says that it is there: Chromium's, and two later ones. */
  private static final long[] WEBTRANSPORT_SETTINGS = {0x2b603742L, 0xc671706aL, 0x14e9cd29L};

  private static final int STREAM_BYTES = QuicStreamLimits.MOST_BYTES / 2;

  /** What QUIC's congestion control holds back goes stale, so little may wait. */
  private static final int QUEUED_DATAGRAMS = 128;

  private final Multiplexer mux;
  private final InstantSource calendar;
  private @Nullable ShortLivedCertificate made;
  private QuicSslContext tls;

  QuicServer(Multiplexer mux, InstantSource calendar) {
    this.calendar = calendar;
    this.mux = mux;
    KeyManagerFactory own = mux.settings.certificate();
    if (own == null) {
      made = ShortLivedCertificate.make(calendar.instant());
      tls = contextOf(made);
    } else {
      tls = forHttp3(QuicSslContextBuilder.forServer(own, null));
    }
  }

  private static QuicSslContext contextOf(ShortLivedCertificate made) {
    return forHttp3(QuicSslContextBuilder.forServer(made.key(), null, made.certificate()));
  }

  private static QuicSslContext forHttp3(QuicSslContextBuilder builder) {
    return builder.applicationProtocols(Http3.supportedApplicationProtocols()).build();
  }

  /**
   * The port, and the hash of the certificate unless browsers trust it anyway. Open connections
   * outlive a certificate; one that is caught between two stays on its WebSocket.
   */
  @SuppressWarnings("ReferenceEquality")
  String offer(int port) {
    if (made == null) {
      return Integer.toString(port);
    }
    ShortLivedCertificate due = made.at(calendar.instant());
    if (due != made) {
      tls = contextOf(due);
      made = due;
    }
    return port + " " + due.hash();
  }

  /** Fills the pipeline of the UDP socket. */
  ChannelHandler newHandler() {
    return new ChannelInitializer<Channel>() {
      @Override
      protected void initChannel(Channel socket) {
        socket.pipeline().addLast(new QuicPacketFilter(), newCodec());
      }
    };
  }

  private ChannelHandler newCodec() {
    return Http3.newQuicServerCodecBuilder()
        .sslEngineProvider(connection -> tls.newEngine(connection.alloc()))
        .tokenHandler(new RetryTokens(System::nanoTime, mux.limiter::hasRoomFor))
        .maxIdleTimeout(ConnectionLimiter.IDLE_NS, TimeUnit.NANOSECONDS)
        .initialMaxData(QuicStreamLimits.MOST_BYTES)
        .initialMaxStreamDataBidirectionalRemote(STREAM_BYTES)
        .initialMaxStreamDataUnidirectional(STREAM_BYTES)
        .initialMaxStreamsBidirectional(2)
        .initialMaxStreamsUnidirectional(8)
        .datagram(QUEUED_DATAGRAMS, QUEUED_DATAGRAMS)
        .handler(
            new ChannelInitializer<QuicChannel>() {
              @Override
              protected void initChannel(QuicChannel connection) {
                accept(connection);
              }
            })
        .build();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close that fails.
  private void accept(QuicChannel connection) {
    InetSocketAddress from = (InetSocketAddress) requireNonNull(connection.remoteSocketAddress());
    Supplier<ChannelHandler> requests = mux.acceptQuic(connection, from.getAddress());
    if (requests == null) {
      connection.eventLoop().execute(connection::close);
      return;
    }
    Http3Settings settings =
        new Http3Settings((id, value) -> true)
            .enableConnectProtocol(true)
            .enableH3Datagram(true)
            .maxFieldSectionSize(STREAM_BYTES);
    for (long id : WEBTRANSPORT_SETTINGS) {
      settings.put(id, 1L);
    }
    ChannelHandler eachRequest =
        new ChannelInitializer<QuicStreamChannel>() {
          @Override
          protected void initChannel(QuicStreamChannel stream) {
            stream.pipeline().addLast(requests.get());
          }
        };
    connection
        .pipeline()
        .addFirst(
            new Http3ServerConnectionHandler(
                eachRequest, null, null, new DefaultHttp3SettingsFrame(settings), true));
  }
}
