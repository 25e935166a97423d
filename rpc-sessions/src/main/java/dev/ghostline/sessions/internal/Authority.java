package dev.ghostline.sessions.internal;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code USER@HOST:PORT} of an address. {@link URI} gives none of them for a name that DNS
 * allows and RFC 2396 does not, such as a container's {@code my_redis}. {@link URL} does.
 *
 * @param rawUserInfo still percent-encoded
 * @param port -1 if there is none
 */
public record Authority(@Nullable String rawUserInfo, String host, int port) {
  private static final Pattern HOST = Pattern.compile("[\\w.-]+|\\[.+]");

  /** Null if the address names no host, or is malformed there. */
  public static @Nullable Authority of(URI uri) {
    if (uri.getRawAuthority() == null) {
      return null;
    }
    try {
      URL url = URI.create("http://" + uri.getRawAuthority()).toURL();
      return HOST.matcher(url.getHost()).matches() && url.getPort() <= 0xFFFF
          ? new Authority(url.getUserInfo(), url.getHost(), url.getPort())
          : null;
    } catch (MalformedURLException mayQuoteAPassword) {
      return null;
    }
  }

  /** Never shows the password. */
  @Override
  public String toString() {
    return port < 0 ? host : host + ":" + port;
  }
}
