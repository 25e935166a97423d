package dev.ghostline.fleet;

import java.net.InetAddress;

/** Who makes a request, and from where. */
record Caller(String player, InetAddress address) {
  /** What limits count by: the IPv4 address, or the IPv6 /64. */
  String source() {
    return ClientAddresses.keyOf(address);
  }
}
