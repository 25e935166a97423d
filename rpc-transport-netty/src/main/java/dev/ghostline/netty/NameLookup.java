package dev.ghostline.netty;

import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns a host's name into the addresses that a socket can send to. */
final class NameLookup {
  private NameLookup() {}

  static InetSocketAddress first(InetSocketAddress address, boolean preferIpv4) {
    if (!address.isUnresolved()) {
      return address;
    }
    try {
      InetAddress[] hosts = InetAddress.getAllByName(address.getHostString());
      InetAddress host =
          Arrays.stream(hosts)
              .filter(candidate -> preferIpv4 && candidate instanceof Inet4Address)
              .findFirst()
              .orElse(hosts[0]);
      return new InetSocketAddress(host, address.getPort());
    } catch (UnknownHostException e) {
      throw new UncheckedIOException("Cannot resolve the host " + address.getHostString(), e);
    }
  }

  /**
   * The address itself, and then the others of its name. {@code new InetSocketAddress(name, port)}
   * keeps only a name's first address, so the name is looked up again.
   */
  static List<SocketAddress> withAlternatives(InetSocketAddress first, boolean onlyIpv4) {
    List<SocketAddress> all = new ArrayList<>();
    all.add(first);
    try {
      for (InetAddress host : InetAddress.getAllByName(first.getHostString())) {
        if (!host.equals(first.getAddress()) && (!onlyIpv4 || host instanceof Inet4Address)) {
          all.add(new InetSocketAddress(host, first.getPort()));
        }
      }
    } catch (UnknownHostException unlisted) {
      // The game gave an address a name of its own, and that address is all there is.
    }
    return all;
  }
}
