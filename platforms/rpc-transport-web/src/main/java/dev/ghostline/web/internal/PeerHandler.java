package dev.ghostline.web.internal;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Log;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

/** A handler for one peer, whose every failure closes that peer alone. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close that fails.
abstract class PeerHandler<T> extends SimpleChannelInboundHandler<T> {
  private static final Log LOG = Log.of(Multiplexer.class);

  final Multiplexer mux;
  final Peer peer;

  PeerHandler(Class<T> messages, Multiplexer mux, Peer peer) {
    super(messages);
    this.mux = mux;
    this.peer = peer;
  }

  @Override
  public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Anyone can cause one, so it is no warning.
    LOG.debug("Closing {}: {}", peer, PeerText.escape(cause.toString()));
    peer.channel.close();
  }
}
