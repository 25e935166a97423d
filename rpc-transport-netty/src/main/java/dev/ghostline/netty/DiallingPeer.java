package dev.ghostline.netty;

import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * A sender's address that also knows which address of this host it sent to, so that a reply to it
 * can leave from there. It equals the plain address. Since the endpoint keeps it with a connection,
 * the transport needs no table of routes, which forged datagrams could fill or overwrite.
 */
final class DiallingPeer extends InetSocketAddress {
  private static final long serialVersionUID = 1;

  final InetAddress dialled;

  DiallingPeer(InetSocketAddress peer, InetAddress dialled) {
    super(peer.getAddress(), peer.getPort());
    this.dialled = dialled;
  }
}
