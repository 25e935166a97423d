package dev.ghostline.browser;

import dev.ghostline.browser.internal.js.Js;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Where a server's {@code WebListener} is, for a {@link BrowserTransport}. The page's thread. */
public final class WebAddress extends PeerAddress {
  private static final long serialVersionUID = 1;

  /** It fits one of QUIC's smallest packets, and still holds an unreliable call of 1,000 bytes. */
  private static final int MOST_DATAGRAM_BYTES = 1160;

  /** It ends with a slash. */
  final String url;

  /** Set by the transport that dials it. */
  boolean isStream = true;

  WebAddress(String url) {
    this.url = url;
  }

  /**
   * The listener at a URL, such as {@code https://play.example.com/eu}. A relative one starts from
   * the page, so {@code "."} is the server that the page came from.
   *
   * @throws IllegalArgumentException unless it leads to {@code http} or {@code https}
   */
  public static WebAddress of(String url) {
    String absolute = Js.absoluteUrl(url);
    if (!absolute.startsWith("http://") && !absolute.startsWith("https://")) {
      throw new IllegalArgumentException("A server's URL is http or https, and not \"" + url + '"');
    }
    return new WebAddress(absolute.endsWith("/") ? absolute : absolute + "/");
  }

  /** Null: a page cannot know. */
  @Override
  public @Nullable InetAddress source() {
    return null;
  }

  @Override
  public NetPath path() {
    return NetPath.DIRECT;
  }

  @Override
  public boolean isStream() {
    return isStream;
  }

  @Override
  public int maxDatagramBytes() {
    return MOST_DATAGRAM_BYTES;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WebAddress address && url.equals(address.url);
  }

  @Override
  public int hashCode() {
    return url.hashCode();
  }

  @Override
  public String toString() {
    return url;
  }
}
