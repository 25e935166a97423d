package dev.ghostline.web.internal;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** The proxies whose word on a client's address counts. Immutable. */
public final class Proxies {
  private final List<IpSubnetFilterRule> networks;

  public Proxies(List<String> networks) {
    this.networks = networks.stream().map(Proxies::parse).toList();
  }

  private static IpSubnetFilterRule parse(String network) {
    String[] parts = network.strip().split("/", 2);
    InetAddress base = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    int bits = base == null ? 0 : base.getAddress().length * Byte.SIZE;
    int prefix =
        parts.length == 1 ? bits : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : -1;
    if (base == null || prefix < 0 || prefix > bits) {
      throw new IllegalArgumentException(
          "A proxy is an IP address or a network such as 10.0.0.0/8, not \"" + network + '"');
    }
    return new IpSubnetFilterRule(base, prefix, IpFilterRuleType.ACCEPT);
  }

  boolean include(InetAddress address) {
    return networks.stream().anyMatch(each -> each.matches(new InetSocketAddress(address, 0)));
  }

  /** Walks back from the last hop while a trusted proxy wrote it; a client can forge the rest. */
  InetAddress clientBehind(InetAddress peer, List<String> forwardedFor) {
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    InetAddress client = peer;
    for (int last = hops.length - 1; last >= 0 && include(client); last--) {
      // Some proxies add the client's port.
      String host = hops[last].strip().replaceFirst("^(\\[.*]|[^:]*):\\d+$", "$1");
      InetAddress named = NetUtil.createInetAddressFromIpAddressString(host);
      if (named == null) {
        return client;
      }
      client = named;
    }
    return client;
  }
}
