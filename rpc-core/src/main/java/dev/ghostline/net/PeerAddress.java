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

  /**
   * Whether its datagrams travel in order on something that resends them, such as TCP. A packet
   * that is late is then not sent again, and a server waits with its state until the stream has
   * caught up. Game thread.
   */
  public boolean isStream() {
    return false;
  }

  /**
   * The largest datagram that reaches it, at least {@link Limits#MIN_DATAGRAM}. A client asks this
   * of its server's address, and has both ends keep to it. Game thread.
   */
  public int maxDatagramBytes() {
    return Transport.MAX_DATAGRAM;
  }
}
