package dev.ghostline.web.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.ReferenceCountUtil;

/** Between the UDP socket and Netty's QUIC, which replies to any first packet, from anyone. */
final class QuicPacketFilter extends ChannelDuplexHandler {
  /** A client pads its first packets to this, so that no reply is larger (RFC 9000, 14.1). */
  private static final int LEAST_INITIAL_BYTES = 1200;

  /**
   * A long header, and the type Initial. Netty also asks this of a version that it does not know.
   */
  private static final int FORM_AND_TYPE_BITS = 0xB0;

  private static final int INITIAL = 0x80;

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf packet = ((DatagramPacket) message).content();
    if (!packet.isReadable()
        || (packet.readableBytes() < LEAST_INITIAL_BYTES && isInitial(packet))) {
      packet.release();
    } else {
      context.fireChannelRead(message);
    }
  }

  private static boolean isInitial(ByteBuf packet) {
    return (packet.getByte(packet.readerIndex()) & FORM_AND_TYPE_BITS) == INITIAL;
  }

  /** Netty would queue without bound what the line is too slow for. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // It is the caller's promise.
  public void write(ChannelHandlerContext context, Object packet, ChannelPromise promise) {
    if (context.channel().isWritable()) {
      context.write(packet, promise);
    } else {
      ReferenceCountUtil.release(packet);
      promise.trySuccess();
    }
  }
}
