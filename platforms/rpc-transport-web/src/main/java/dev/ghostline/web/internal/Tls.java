package dev.ghostline.web.internal;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/**
 * TLS on a TCP connection, with a limit on records that carry no data. No count of frames sees
 * them, and the JDK answers each key update or renegotiation, whether or not the peer reads.
 */
final class Tls extends SslHandler {
  /** A handshake takes about four. */
  private static final int MOST_CONTROL_RECORDS = 16;

  private int controlRecords;

  private Tls(SSLEngine engine) {
    super(engine);
  }

  static SslContext contextOf(KeyManagerFactory keys) {
    try {
      return SslContextBuilder.forServer(keys).sslProvider(SslProvider.JDK).build();
    } catch (SSLException e) {
      throw new IllegalArgumentException("Cannot use the certificate: " + e.getMessage(), e);
    }
  }

  static void install(Channel channel, SslContext context) {
    Tls tls = new Tls(context.newEngine(channel.alloc()));
    channel.pipeline().addLast(tls, tls.new DataRecords());
  }

  /** With the JDK's engine, each call takes one record or none. */
  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out)
      throws SSLException {
    if (controlRecords > MOST_CONTROL_RECORDS) {
      in.skipBytes(in.readableBytes());
      throw new SSLException("Too many records carry no data");
    }
    int unread = in.readableBytes();
    super.decode(context, in, out);
    controlRecords += in.readableBytes() < unread ? 1 : 0;
  }

  /** Does not wait for a peer that is not reading, which could go on sending meanwhile. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The promise tells of it.
  public void close(ChannelHandlerContext context, ChannelPromise promise) throws Exception {
    super.close(context, promise);
    context.close();
  }

  /** Takes each record that had data off the count again. */
  private final class DataRecords extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object data) {
      controlRecords--;
      context.fireChannelRead(data);
    }
  }
}
