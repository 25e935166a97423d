package dev.ghostline.fleet;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which address a request counts against. Immutable; any thread. */
final class ClientAddresses {
  /** A subscriber gets a whole /64, and may use any address in it. */
  private static final int IPV6_PREFIX_BYTES = 8;

  private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern IPV4 = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");
  private static final Pattern IPV6 = Pattern.compile("[0-9A-Fa-f]{0,4}:[0-9A-Fa-f:.]{1,44}");
  private static final Pattern NETWORK = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?");

  /** Some proxies add the client's port. */
  private static final Pattern WITH_PORT = Pattern.compile("\\[(.+)](?::\\d+)?|([^:]+):\\d+");

  /** The addresses that agree with one in all but their last bits. */
  record Network(InetAddress base, int hostBits) {
    static Network parse(String text) {
      Matcher parts = NETWORK.matcher(text.strip());
      InetAddress base = parts.matches() ? literal(parts.group(1)) : null;
      if (base != null) {
        int bits = base.getAddress().length * Byte.SIZE;
        int prefix = parts.group(2) == null ? bits : Integer.parseInt(parts.group(2));
        if (prefix <= bits) {
          return new Network(base, bits - prefix);
        }
      }
      throw new IllegalArgumentException(
          "A proxy is an IP address or a network such as 10.0.0.0/8, not \"" + text + "\"");
    }

    boolean contains(InetAddress address) {
      byte[] own = base.getAddress();
      byte[] other = address.getAddress();
      return own.length == other.length
          && new BigInteger(1, own).xor(new BigInteger(1, other)).bitLength() <= hostBits;
    }
  }

  private final List<Network> proxies;

  ClientAddresses(List<Network> proxies) {
    this.proxies = proxies;
  }

  /**
   * The client's address. Each proxy appends its own peer to {@code X-Forwarded-For}, so the list
   * is read from its end, for as long as a trusted proxy wrote the entry. All before that is the
   * client's own word.
   */
  InetAddress clientOf(InetAddress peer, List<String> forwardedFor) {
    InetAddress client = peer;
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    for (int i = hops.length - 1; i >= 0 && isProxy(client); i--) {
      InetAddress hop = literal(withoutPort(hops[i].strip()));
      if (hop == null) {
        break;
      }
      client = hop;
    }
    return client;
  }

  /** What limits count by: an IPv4 address, or an IPv6 prefix. */
  static String keyOf(InetAddress client) {
    return client instanceof Inet4Address
        ? client.getHostAddress()
        : HexFormat.of().formatHex(client.getAddress(), 0, IPV6_PREFIX_BYTES);
  }

  private boolean isProxy(InetAddress address) {
    return proxies.stream().anyMatch(network -> network.contains(address));
  }

  private static String withoutPort(String hop) {
    Matcher parts = WITH_PORT.matcher(hop);
    return parts.matches() ? parts.group(parts.group(1) == null ? 2 : 1) : hop;
  }

  /** Null unless the text is an IP address. The JDK would look anything else up as a name. */
  private static @Nullable InetAddress literal(String text) {
    boolean isIpv6 = IPV6.matcher(text).matches();
    try {
      return isIpv6 || IPV4.matcher(text).matches()
          ? InetAddress.getAllByName(isIpv6 ? "[" + text + "]" : text)[0]
          : null;
    } catch (UnknownHostException malformed) {
      return null;
    }
  }
}
