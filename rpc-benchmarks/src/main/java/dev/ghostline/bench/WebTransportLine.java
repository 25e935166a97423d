package dev.ghostline.bench;

import dev.ghostline.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** What a browser's WebTransport session is to a server, except that it never falls back. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails is a lost datagram.
final class WebTransportLine implements Transport {
  private final InetSocketAddress server;
  private final QuicChannel connection;
  private final Queue<byte[]> received = new ConcurrentLinkedQueue<>();

  WebTransportLine(Channel socket, InetSocketAddress server) {
    this.server = server;
    connection =
        QuicChannel.newBootstrap(socket)
            .handler(new Datagrams())
            .remoteAddress(server)
            .connect()
            .syncUninterruptibly()
            .getNow();
    connection
        .createStream(QuicStreamType.BIDIRECTIONAL, null)
        .syncUninterruptibly()
        .getNow()
        .writeAndFlush(QuicClients.request());
  }

  /** Each follows the number of its session, which is 0. */
  private final class Datagrams extends SimpleChannelInboundHandler<ByteBuf> {
    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
      received.add(ByteBufUtil.getBytes(datagram.skipBytes(1)));
    }
  }

  @Override
  public List<SocketAddress> resolveAll(SocketAddress address) {
    return List.of(server);
  }

  @Override
  public void poll(Receiver receiver) {
    for (byte[] datagram; (datagram = received.poll()) != null; ) {
      receiver.onDatagram(datagram, datagram.length, server, nanoTime());
    }
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    connection.writeAndFlush(
        connection.alloc().directBuffer(1 + length).writeByte(0).writeBytes(data, 0, length));
  }

  @Override
  public void flush() {}

  @Override
  public void start(Runnable heartbeat) {}

  @Override
  public SocketAddress localAddress() {
    return connection.parent().localAddress();
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void idle(long nanos) {
    LockSupport.parkNanos(nanos);
  }

  @Override
  public void close() {
    connection.close();
  }
}
