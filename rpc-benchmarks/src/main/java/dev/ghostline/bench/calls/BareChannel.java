package dev.ghostline.bench.calls;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Netty and nothing else: UDP sockets on loopback that share one event loop. */
public final class BareChannel implements AutoCloseable {
  private static final int SOCKET_BUFFER = 4 << 20;

  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

  /** Opens a socket whose datagrams go to a handler on the event loop. */
  public Channel open(BiConsumer<Channel, DatagramPacket> handler) {
    return new Bootstrap()
        .group(loop)
        .channel(NioDatagramChannel.class)
        .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER)
        .option(ChannelOption.SO_SNDBUF, SOCKET_BUFFER)
        .option(
            ChannelOption.RECVBUF_ALLOCATOR,
            new FixedRecvByteBufAllocator(2048).maxMessagesPerRead(1024))
        .handler(
            new SimpleChannelInboundHandler<DatagramPacket>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
                handler.accept(context.channel(), packet);
              }
            })
        .bind(CallStream.ANY_PORT)
        .syncUninterruptibly()
        .channel();
  }

  /** Sends at once, and takes no note of the outcome. */
  @SuppressWarnings("FutureReturnValueIgnored") // The void promise is never completed.
  public static void send(Channel channel, ByteBuf content, SocketAddress recipient) {
    channel.writeAndFlush(
        new DatagramPacket(content, (InetSocketAddress) recipient), channel.voidPromise());
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
