package dev.ghostline.web.internal;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.AsciiString;

/**
 * The extended CONNECT that opens a connection's one session, which lasts as long as its stream.
 */
@SuppressWarnings("FutureReturnValueIgnored") // If the answer is lost, the peer runs out of time.
final class WebTransportRequest extends PeerHandler<Object> {
  private boolean answered;
  private boolean isSession;

  WebTransportRequest(Multiplexer mux, Peer peer) {
    super(Object.class, mux, peer);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, Object frame) {
    if (!mux.takesFrame(peer)) {
      peer.channel.close();
    } else if (frame instanceof Http3HeadersFrame request && !answered) {
      answered = true;
      long session =
          context.channel() instanceof QuicStreamChannel stream ? stream.streamId() / 4 : 0;
      HttpResponseStatus status = statusOf(request.headers(), session);
      Http3HeadersFrame answer = new DefaultHttp3HeadersFrame();
      answer.headers().status(status.codeAsText()).add("sec-webtransport-http3-draft", "draft02");
      isSession = status.equals(HttpResponseStatus.OK);
      if (isSession) {
        peer.session = session;
        mux.limiter.setTimeout(peer, ConnectionLimiter.KEYS_NS);
      }
      context.writeAndFlush(answer);
    }
  }

  private HttpResponseStatus statusOf(Http3Headers headers, long session) {
    if (!AsciiString.contentEquals("CONNECT", headers.method())
        || !AsciiString.contentEquals("webtransport", headers.protocol())
        || !AsciiString.contentEquals(Multiplexer.PATH, headers.path())) {
      return HttpResponseStatus.NOT_FOUND;
    }
    if (!mux.allowsOrigin(headers.get("origin"), headers.authority())) {
      return HttpResponseStatus.FORBIDDEN;
    }
    return peer.session == Peer.NO_SESSION && session <= WebTransportDatagrams.LAST_SESSION
        ? HttpResponseStatus.OK
        : HttpResponseStatus.TOO_MANY_REQUESTS;
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      channelInactive(context);
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (isSession) {
      peer.channel.close();
    }
  }
}
