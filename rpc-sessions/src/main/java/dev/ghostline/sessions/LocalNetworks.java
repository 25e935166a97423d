package dev.ghostline.sessions;

import dev.ghostline.internal.platform.Backports;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * The networks that this machine is directly on, as they were at one moment. Listing them can take
 * over a second, as on Windows with many adapters.
 */
final class LocalNetworks {
  private final List<InterfaceAddress> addresses = new ArrayList<>();

  LocalNetworks() throws SocketException {
    for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (each.isUp()) {
        addresses.addAll(each.getInterfaceAddresses());
      }
    }
  }

  List<InetAddress> broadcastAddresses() {
    return addresses.stream()
        .map(InterfaceAddress::getBroadcast)
        .filter(Objects::nonNull)
        .filter(address -> !address.isAnyLocalAddress())
        .distinct()
        .collect(Backports.toList());
  }

  boolean contains(InetAddress address) {
    return addresses.stream()
        .anyMatch(own -> sharePrefix(own.getAddress(), address, own.getNetworkPrefixLength()));
  }

  static boolean sharePrefix(InetAddress first, InetAddress second, int bits) {
    byte[] a = first.getAddress();
    byte[] b = second.getAddress();
    return a.length == b.length
        && bits > 0
        && new BigInteger(1, a).xor(new BigInteger(1, b)).bitLength() <= a.length * 8 - bits;
  }
}
