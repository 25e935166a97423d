package dev.ghostline.web.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;

/** A datagram follows its session's number, which here always fits one byte (RFC 9297). */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails is a lost datagram.
final class WebTransportDatagrams extends PeerHandler<ByteBuf> {
  /** What one byte of a QUIC varint holds. */
  static final int LAST_SESSION = 63;

  WebTransportDatagrams(Multiplexer mux, Peer peer) {
    super(ByteBuf.class, mux, peer);
  }

  static void write(Peer peer, byte[] data, int length) {
    ByteBuf datagram = peer.channel.alloc().directBuffer(1 + length);
    peer.channel.write(datagram.writeByte((int) peer.session).writeBytes(data, 0, length));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
    if (mux.takesFrame(peer)
        && datagram.isReadable()
        && datagram.readUnsignedByte() == peer.session) {
      mux.onDatagram(peer, datagram);
    }
  }
}
