package dev.ghostline.web.internal;

import dev.ghostline.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.concurrent.TimeUnit;

/** A datagram is one binary message (RFC 6455). */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class WebSocketFrames extends PeerHandler<WebSocketFrame> {
  static final WebSocketDecoderConfig LIMITS =
      WebSocketDecoderConfig.newBuilder().maxFramePayloadLength(Transport.MAX_DATAGRAM).build();

  private static final int WHOLE_BINARY_MESSAGE = 0x82;
  private static final int LENGTH_IN_16_BITS = 126;
  private static final int PAUSE_MILLIS = 250;

  /** A browser may cut a message anywhere, as Chromium does where its own buffer wraps. */
  private final ByteBuf pieces = Unpooled.buffer(0, Transport.MAX_DATAGRAM);

  private boolean missesAPiece;

  WebSocketFrames(Multiplexer mux, Peer peer) {
    super(WebSocketFrame.class, mux, peer);
  }

  /** Frames it here, since Netty's encoder would make three objects for each. */
  static void append(Peer peer, byte[] data, int length) {
    ByteBuf frames = peer.unflushed;
    if (frames == null) {
      frames = peer.channel.alloc().ioBuffer(Integer.BYTES + length);
      peer.unflushed = frames;
    }
    frames.writeByte(WHOLE_BINARY_MESSAGE);
    if (length < LENGTH_IN_16_BITS) {
      frames.writeByte(length);
    } else {
      frames.writeByte(LENGTH_IN_16_BITS).writeShort(length);
    }
    frames.writeBytes(data, 0, length);
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
    if (!mux.takesFrame(peer)) {
      missesAPiece = true;
      pauseReading(context);
    } else if (frame instanceof BinaryWebSocketFrame && frame.isFinalFragment()) {
      mux.onDatagram(peer, frame.content());
    } else if (frame instanceof BinaryWebSocketFrame) {
      missesAPiece = false;
      pieces.clear().writeBytes(frame.content());
    } else if (frame instanceof ContinuationWebSocketFrame) {
      // Past the buffer's limit this throws, which closes the peer.
      if (!missesAPiece
          && pieces.writeBytes(frame.content()).isReadable()
          && frame.isFinalFragment()) {
        mux.onDatagram(peer, pieces);
      }
    } else if (frame instanceof PingWebSocketFrame) {
      if (peer.channel.isWritable()) {
        context.writeAndFlush(new PongWebSocketFrame(frame.content().retain()));
      }
    } else if (!(frame instanceof PongWebSocketFrame)) {
      context.writeAndFlush(new CloseWebSocketFrame());
      context.close();
    }
  }

  /** TCP then holds the sender back, which costs less than dropping its frames. */
  private static void pauseReading(ChannelHandlerContext context) {
    ChannelConfig config = context.channel().config();
    if (config.isAutoRead()) {
      config.setAutoRead(false);
      context
          .executor()
          .schedule(() -> config.setAutoRead(true), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }
  }
}
