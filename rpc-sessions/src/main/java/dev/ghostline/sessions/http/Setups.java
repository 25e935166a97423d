package dev.ghostline.sessions.http;

import dev.ghostline.internal.platform.Log;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.nat.Setup;
import dev.ghostline.sessions.internal.stun.TurnAccount;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the servers' names and lists this machine's addresses. Both may block. */
final class Setups {
  private static final Log LOG = Log.of(InternetProvider.class);

  /** With a named address and two mapped ones, these make a full list of candidates. */
  private static final int MOST_IPV4 = 3;

  private static final int MOST_IPV6 = 2;

  private Setups() {}

  /** A name that does not resolve costs its server, and the other paths may still work. */
  static Setup of(
      LobbyClient lobby,
      HostedWire.Servers servers,
      SocketAddress socket,
      @Nullable InetSocketAddress named,
      boolean relayOnly) {
    List<InetAddress> hosts = new ArrayList<>();
    List<InetSocketAddress> own = new ArrayList<>();
    InetSocketAddress local = socket instanceof InetSocketAddress inet ? inet : null;
    if (local != null) {
      hosts = addressesOf(local.getAddress());
    }
    boolean hasIpv4 = hosts.isEmpty() || hosts.stream().anyMatch(Inet4Address.class::isInstance);
    String stunHost = servers.stun();
    InetSocketAddress stun =
        resolve(stunHost == null ? lobby.host() : stunHost, servers.stunPort(), hasIpv4);
    InetSocketAddress forwarded =
        named == null ? null : resolve(named.getHostString(), named.getPort(), true);
    if (forwarded != null) {
      own.add(forwarded);
    }
    if (local != null) {
      for (InetAddress host : likeliest(hosts, stun)) {
        own.add(new InetSocketAddress(host, local.getPort()));
      }
    }
    HostedWire.Relay relay = servers.relay();
    InetSocketAddress turn = relay == null ? null : resolve(relay.host(), relay.port(), hasIpv4);
    return new Setup(
        own,
        stun,
        relay == null || turn == null
            ? null
            : new TurnAccount(turn, relay.username(), relay.password()),
        relayOnly);
  }

  /** Of several addresses, every player takes the same: both ends must meet on one relay. */
  private static @Nullable InetSocketAddress resolve(String name, int port, boolean prefersIpv4) {
    try {
      return Stream.of(InetAddress.getAllByName(name))
          .min(
              Comparator.comparing(
                      (InetAddress each) -> each instanceof Inet4Address != prefersIpv4)
                  .thenComparing(InetAddress::getHostAddress))
          .map(host -> new InetSocketAddress(host, port))
          .orElse(null);
    } catch (UnknownHostException e) {
      LOG.warn("Some paths will not be found, since a name does not resolve: {}", e.toString());
      return null;
    }
  }

  private static List<InetAddress> addressesOf(InetAddress bound) {
    List<InetAddress> hosts = new ArrayList<>();
    if (!bound.isAnyLocalAddress()) {
      hosts.add(bound);
      return hosts;
    }
    try {
      for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        if (each.isUp()) {
          hosts.addAll(Collections.list(each.getInetAddresses()));
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot list this machine's addresses: {}", e.toString());
    }
    hosts.removeIf(
        host ->
            host.isLoopbackAddress()
                || host.isLinkLocalAddress()
                || (bound instanceof Inet4Address && !(host instanceof Inet4Address)));
    return hosts;
  }

  /** Containers and virtual machines add many addresses. The one that leads out comes first. */
  private static Set<InetAddress> likeliest(
      List<InetAddress> hosts, @Nullable InetSocketAddress outside) {
    Set<InetAddress> chosen = new LinkedHashSet<>();
    List<InetAddress> ordered = new ArrayList<>(hosts);
    InetAddress leadsOut = outside == null || hosts.size() < 2 ? null : sourceToward(outside);
    ordered.sort(Comparator.comparing(host -> !host.equals(leadsOut)));
    ordered.stream().filter(Inet4Address.class::isInstance).limit(MOST_IPV4).forEach(chosen::add);
    ordered.stream()
        .filter(host -> !(host instanceof Inet4Address))
        // Unique local addresses, fc00::/7, reach no further than the LAN's IPv4 does.
        .sorted(Comparator.comparing(host -> (host.getAddress()[0] & 0xFE) == 0xFC))
        .limit(MOST_IPV6)
        .forEach(chosen::add);
    return chosen;
  }

  /** Connecting a UDP socket asks the routing table, and sends nothing. */
  private static @Nullable InetAddress sourceToward(InetSocketAddress outside) {
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(outside);
      return socket.getLocalAddress();
    } catch (IOException noRoute) {
      return null;
    }
  }
}
