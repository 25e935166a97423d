package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;

/** Copies datagrams to the queue. No other class sees a {@link ByteBuf}. Event loop. */
final class ReceiveHandler extends SimpleChannelInboundHandler<DatagramPacket> {
  private final ReceiveQueue queue;
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];
  private final RepeatedFailure failures = new RepeatedFailure("A datagram could not be received");

  ReceiveHandler(ReceiveQueue queue) {
    super(DatagramPacket.class, /* autoRelease= */ true);
    this.queue = queue;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
    ByteBuf content = packet.content();
    int length = content.readableBytes();
    if (length <= Transport.MAX_DATAGRAM) {
      content.getBytes(content.readerIndex(), scratch, 0, length);
      queue.offer(scratch, length, packet.sender(), System.nanoTime());
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    queue.wake();
  }

  // All peers share the socket, so an error is one lost datagram and no reason to close it.
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    failures.log(context.channel().localAddress(), cause);
  }
}
