package dev.ghostline.testing;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A network's routers, and what becomes of a datagram's addresses on its way through them. */
final class Routers {
  /** 198.18.0.0/15 is set aside for tests (RFC 2544), and is no private network. */
  private static final int FIRST_PUBLIC_HOST = 0xc612_0001;

  /** 172.16.0.0/12. No two routers share a network, so an address names one transport. */
  private static final int FIRST_NETWORK = 0xac10_0000;

  /** The router whose network each private address is in. All others are on the internet. */
  final Map<InetAddress, SimulatedRouter> byInnerHost = new HashMap<>();

  final Map<InetAddress, SimulatedRouter> byOuterHost = new HashMap<>();

  private int publicHostsUsed;
  private int networksUsed;

  InetAddress newPublicHost() {
    return SimulatedNetwork.host(FIRST_PUBLIC_HOST + publicHostsUsed++);
  }

  int newNetwork() {
    return FIRST_NETWORK + (networksUsed++ << 8);
  }

  /** Takes a datagram out as far as the recipient's network. Null if it cannot get there. */
  @Nullable SocketAddress senderOnArrival(InetSocketAddress from, SocketAddress to) {
    if (byOuterHost.isEmpty() || !(to instanceof InetSocketAddress recipient)) {
      return from;
    }
    SimulatedRouter goal = byInnerHost.get(recipient.getAddress());
    InetSocketAddress sender = from;
    for (SimulatedRouter router = byInnerHost.get(from.getAddress());
        router != goal;
        router = router.parent) {
      if (router == null || router == byOuterHost.get(recipient.getAddress())) {
        return null;
      }
      sender = router.mapOutbound(sender, recipient);
    }
    return sender;
  }

  /** Takes a datagram in through the routers at its address. Null if one of them drops it. */
  @Nullable SocketAddress recipientOnArrival(SocketAddress from, SocketAddress to) {
    SocketAddress recipient = to;
    while (recipient instanceof InetSocketAddress outer
        && from instanceof InetSocketAddress sender) {
      SimulatedRouter router = byOuterHost.get(outer.getAddress());
      if (router == null) {
        break;
      }
      recipient = router.mapInbound(sender, outer.getPort());
    }
    return recipient;
  }
}
