package dev.ghostline.sessions.internal.nat;

import java.net.InetSocketAddress;

/** One way to the other end: straight to an address, or through the relay to its allocation. */
record Route(InetSocketAddress address, boolean isRelayed) {
  static boolean isPrivate(InetSocketAddress address) {
    return address.getAddress().isSiteLocalAddress() || address.getAddress().isLoopbackAddress();
  }

  /** Lower is better: a private network, then the internet, then the relay. */
  int rank() {
    if (isRelayed) {
      return 2;
    }
    return isPrivate(address) ? 0 : 1;
  }
}
