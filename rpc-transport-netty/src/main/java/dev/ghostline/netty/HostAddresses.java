package dev.ghostline.netty;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lists the addresses at which a client may dial this host. */
@FunctionalInterface
interface HostAddresses {
  /** For a socket that only dials, and so lets the system choose its source address. */
  HostAddresses NONE = List::of;

  List<InetAddress> list() throws SocketException;

  /** Those of the interfaces that are up. A link-local one is its link's source address anyway. */
  static List<InetAddress> ofInterfaces() throws SocketException {
    List<InetAddress> addresses = new ArrayList<>();
    // Linux answers at all of 127/8, but lists only 127.0.0.1. These two are in common use: as a
    // second address for trials, and as the address of the host's own name on Debian and Ubuntu.
    for (String alias : List.of("127.0.0.2", "127.0.1.1")) {
      addresses.add(new InetSocketAddress(alias, 0).getAddress());
    }
    for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (each.isUp()) {
        addresses.addAll(Collections.list(each.getInetAddresses()));
      }
    }
    addresses.removeIf(InetAddress::isLinkLocalAddress);
    return addresses;
  }
}
