package dev.ghostline.web.internal;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Log;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;

/** A handler for one peer, whose every failure closes that peer alone. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from a close that fails.
abstract class Guarded<T> extends SimpleChannelInboundHandler<T> {
  private static final Log LOG = Log.of(Hub.class);

  final Hub hub;
  final Peer peer;

  Guarded(Class<T> messages, Hub hub, Peer peer) {
    super(messages);
    this.hub = hub;
    this.peer = peer;
  }

  @Override
  public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // Anyone can cause one, so it is no warning.
    LOG.debug("Closing {}: {}", peer, PeerText.escape(cause.toString()));
    peer.channel.close();
  }
}
