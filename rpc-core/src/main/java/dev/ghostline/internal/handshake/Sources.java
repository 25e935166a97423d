package dev.ghostline.internal.handshake;

import dev.ghostline.internal.link.RoutedAddress;
import dev.ghostline.net.PeerAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;

/** Names the party behind an address, among which a server shares what is scarce. */
public final class Sources {
  private Sources() {}

  /** An IPv4 address or an IPv6 /64, as text: a hash table can order text whose hashes collide. */
  public static String of(SocketAddress sender) {
    SocketAddress plain = RoutedAddress.plain(sender);
    InetAddress host =
        plain instanceof InetSocketAddress inet
            ? inet.getAddress()
            : plain instanceof PeerAddress peer ? peer.source() : null;
    if (host != null) {
      byte[] address = host.getAddress();
      return textOf(address, 0, Math.min(address.length, 8));
    }
    return sender.toString();
  }

  /** Bytes as a key, one character each. */
  static String textOf(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
  }
}
