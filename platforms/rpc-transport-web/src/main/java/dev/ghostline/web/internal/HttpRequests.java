package dev.ghostline.web.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.stream.ChunkedStream;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.util.function.Supplier;

/** A TCP connection's one request: for a file of the page, or for a WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class HttpRequests extends PeerHandler<HttpObject> {
  private static final int MOST_LINE_BYTES = 2048;

  /** Browsers send along the cookies of every other service on the same host. */
  private static final int MOST_HEADER_BYTES = 16 << 10;

  private final Supplier<String> offer;
  private boolean answered;

  private HttpRequests(Multiplexer mux, Peer peer, Supplier<String> offer) {
    super(HttpObject.class, mux, peer);
    this.offer = offer;
  }

  static void install(Multiplexer mux, Peer peer, Supplier<String> offer) {
    HttpDecoderConfig limits =
        new HttpDecoderConfig()
            .setMaxInitialLineLength(MOST_LINE_BYTES)
            .setMaxHeaderSize(MOST_HEADER_BYTES);
    peer.channel
        .pipeline()
        .addLast(
            new HttpRequestDecoder(limits),
            new HttpResponseEncoder(),
            new HttpRequests(mux, peer, offer));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (!(message instanceof HttpRequest request)) {
      return;
    }
    if (answered) {
      context.close();
      return;
    }
    answered = true;
    if (request.decoderResult().isFailure()) {
      refuse(HttpResponseStatus.BAD_REQUEST, "The request is malformed, or too long");
    } else if (peer.quota == null && !countBehindProxy(request.headers())) {
      refuse(HttpResponseStatus.TOO_MANY_REQUESTS, "This address has too many connections");
    } else {
      route(context, request);
    }
  }

  private boolean countBehindProxy(HttpHeaders headers) {
    return mux.limiter.countAgainst(
        peer, mux.settings.proxies().clientBehind(peer.source, headers.getAll("x-forwarded-for")));
  }

  private void route(ChannelHandlerContext context, HttpRequest request) {
    String path = new QueryStringDecoder(request.uri()).path();
    PageFile file = mux.settings.files().get(path.equals("/") ? "/index.html" : path);
    HttpHeaders headers = request.headers();
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      refuse(HttpResponseStatus.NOT_IMPLEMENTED, "There is only GET and HEAD");
    } else if (file != null) {
      download(context, file, request);
    } else if (!path.equals(Multiplexer.PATH)) {
      refuse(HttpResponseStatus.NOT_FOUND, "There is no such file");
    } else if (!mux.allowsOrigin(
        headers.get(HttpHeaderNames.ORIGIN), headers.get(HttpHeaderNames.HOST))) {
      refuse(HttpResponseStatus.FORBIDDEN, "Pages of this origin may not connect");
    } else {
      upgrade(context, request);
    }
  }

  private void download(ChannelHandlerContext context, PageFile file, HttpRequest request) {
    boolean gzipped =
        request.headers().containsValue(HttpHeaderNames.ACCEPT_ENCODING, "gzip", true);
    mux.limiter.setTimeout(peer, ConnectionLimiter.DOWNLOAD_NS);
    ByteBuf body =
        request.method().equals(HttpMethod.HEAD) ? Unpooled.EMPTY_BUFFER : file.body(gzipped);
    if (context.pipeline().get(Tls.class) == null) {
      respond(file.head(gzipped), new DefaultLastHttpContent(body));
    } else {
      // TLS copies what it is given, so it gets no more than the peer has room for.
      context.pipeline().addBefore(context.name(), null, new ChunkedWriteHandler());
      respond(
          file.head(gzipped),
          new HttpChunkedInput(new ChunkedStream(new ByteBufInputStream(body, true))));
    }
  }

  private void upgrade(ChannelHandlerContext context, HttpRequest request) {
    FullHttpRequest whole =
        new DefaultFullHttpRequest(
            request.protocolVersion(), request.method(), Multiplexer.PATH, Unpooled.EMPTY_BUFFER);
    whole.headers().set(request.headers());
    try {
      new WebSocketServerHandshaker13(Multiplexer.PATH, null, WebSocketFrames.LIMITS)
          .handshake(peer.channel, whole)
          .addListener(done -> peer.channel.writeAndFlush(new TextWebSocketFrame(offer.get())));
    } catch (WebSocketHandshakeException notAnUpgrade) {
      refuse(HttpResponseStatus.BAD_REQUEST, "This path takes only a WebSocket");
      return;
    }
    mux.limiter.setTimeout(peer, ConnectionLimiter.KEYS_NS);
    context.pipeline().addLast(new WebSocketFrames(mux, peer));
  }

  private void refuse(HttpResponseStatus status, String why) {
    ByteBuf text = Unpooled.copiedBuffer(why + "\n", UTF_8);
    HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
    head.headers()
        .set(HttpHeaderNames.CONTENT_TYPE, "text/plain")
        .set(HttpHeaderNames.CONTENT_LENGTH, text.readableBytes());
    respond(head, new DefaultLastHttpContent(text));
  }

  private void respond(HttpResponse head, Object body) {
    head.headers().set(HttpHeaderNames.CONNECTION, "close");
    peer.channel.config().setAutoRead(false);
    peer.channel.write(head);
    peer.channel.writeAndFlush(body).addListener(ChannelFutureListener.CLOSE);
  }
}
