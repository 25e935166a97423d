package dev.ghostline.web.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.quic.QuicStreamChannel;

/**
 * Bounds what a connection's streams carry in its whole life, which for a browser is a few hundred
 * bytes. Flow control does not: it grants more as Netty reads, and Netty keeps what it cannot
 * parse.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close that fails.
final class QuicStreamLimits extends PeerHandler<QuicStreamChannel> {
  static final int MOST_BYTES = 8 << 10;
  private static final int MOST_STREAMS = 16;

  private int streams;
  private long bytes;

  QuicStreamLimits(Multiplexer mux, Peer peer) {
    super(QuicStreamChannel.class, mux, peer);
  }

  /** Runs after HTTP/3 has filled a new stream's pipeline, and before the stream is read. */
  @Override
  protected void channelRead0(ChannelHandlerContext context, QuicStreamChannel stream) {
    stream.pipeline().addFirst(new ByteCount()).addLast(new Failures());
    context.fireChannelRead(stream);
    if (++streams > MOST_STREAMS) {
      peer.channel.close();
    }
  }

  private final class ByteCount extends PeerHandler<ByteBuf> {
    ByteCount() {
      super(ByteBuf.class, QuicStreamLimits.this.mux, QuicStreamLimits.this.peer);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf read) {
      bytes += read.readableBytes();
      if (bytes > MOST_BYTES) {
        peer.channel.close();
      } else {
        context.fireChannelRead(read.retain());
      }
    }
  }

  /** Else Netty would log a warning for each, and read on. */
  private final class Failures extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      QuicStreamLimits.this.exceptionCaught(context, cause);
    }
  }
}
