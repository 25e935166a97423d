package dev.ghostline.net;

import java.net.InetAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A peer that a {@link Transport} reaches in another way than at a UDP address: through a relay, a
 * stream or a platform's network. Equal addresses stand for one peer. Its {@code toString} must
 * differ between peers and never change, since the handshake's cookie covers it. Any thread.
 */
public abstract class PeerAddress extends SocketAddress {
  private static final long serialVersionUID = 1;

  /** For a transport's own class of addresses. */
  protected PeerAddress() {}

  /**
   * Where the peer is on the internet, or null if that is unknown. A server shares its handshakes
   * and its waiting room among sources. A peer with none counts as a source of its own.
   */
  public abstract @Nullable InetAddress source();

  /** The way that packets take to it at present. Game thread. */
  public abstract NetPath path();
}
