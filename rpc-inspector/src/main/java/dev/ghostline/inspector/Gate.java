package dev.ghostline.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which requests may see the page. Checking the Host header defeats DNS rebinding, where a
 * foreign site points its own name at this machine. Immutable.
 */
final class Gate {
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
  private static final int SECRET_BYTES = 16;

  /** The path that all others lie under, with both its slashes. */
  final String root;

  private final Set<String> names = new HashSet<>(LOOPBACK);

  Gate(InetAddress bound, List<String> hostNames) {
    for (String name : hostNames) {
      if (!name.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
        throw new IllegalArgumentException(
            "\"" + name + "\" is not a host name; leave out the scheme, port and path");
      }
      names.add(name.toLowerCase(Locale.ROOT));
    }
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    root = bound.isLoopbackAddress() ? "/" : "/" + HexFormat.of().formatHex(secret) + "/";
  }

  /** Any port will do, since a tunnel changes it. {@code reached} is this end of the connection. */
  boolean allowsHost(@Nullable List<String> headers, InetAddress reached) {
    if (headers == null || headers.size() != 1) {
      return false;
    }
    String host = headers.get(0).toLowerCase(Locale.ROOT).replaceFirst(":\\d{1,5}$", "");
    return names.contains(host) || host.equals(reached.getHostAddress()) || isIpv6Of(host, reached);
  }

  private static boolean isIpv6Of(String host, InetAddress address) {
    try {
      // In brackets and with a colon it is parsed, and never looked up.
      return host.matches("\\[[\\p{XDigit}.]*:[\\p{XDigit}:.]*]")
          && InetAddress.getByName(host).equals(address);
    } catch (IOException e) {
      return false;
    }
  }

  /** What follows the root, or null if the path does not start with it. */
  @Nullable String under(@Nullable String path) {
    return path != null
            && path.length() >= root.length()
            && MessageDigest.isEqual(
                root.getBytes(UTF_8), path.substring(0, root.length()).getBytes(UTF_8))
        ? path.substring(root.length())
        : null;
  }
}
