package dev.ghostline.netty;

import dev.ghostline.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.SocketAddress;
import java.util.function.UnaryOperator;

/** Copies datagrams to the queue. No other class sees a {@link ByteBuf}. Event loop. */
final class ReceiveHandler extends SimpleChannelInboundHandler<DatagramPacket> {
  private final Intake intake;
  private final UnaryOperator<SocketAddress> senders;
  private final byte[] scratch = new byte[Transport.MAX_DATAGRAM];
  private final SocketDrain drain;
  private int reads;

  ReceiveHandler(Intake intake, UnaryOperator<SocketAddress> senders, SocketDrain drain) {
    super(DatagramPacket.class, /* autoRelease= */ true);
    this.intake = intake;
    this.senders = senders;
    this.drain = drain;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
    reads++;
    ByteBuf content = packet.content();
    int length = content.readableBytes();
    if (length <= Transport.MAX_DATAGRAM) {
      long arrivalNs = System.nanoTime();
      content.getBytes(content.readerIndex(), scratch, 0, length);
      intake.queue.offer(scratch, length, senders.apply(packet.sender()), arrivalNs);
      intake.noteSuccess();
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    intake.queue.wake();
    int count = reads;
    reads = 0;
    drain.afterRead(count);
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    intake.queue.endWait();
  }

  // All peers share the socket, so an error is one lost datagram and no reason to close it.
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    intake.noteFailure(context.channel().localAddress(), cause);
  }
}
