package dev.ghostline.browser.internal.substitute;

import org.jspecify.annotations.Nullable;

/** A host and a port, as a transfer or a lobby service names them. */
public final class BrowserInetSocketAddress extends BrowserSocketAddress {
  private final String host;
  private final int port;

  public BrowserInetSocketAddress(String host, int port) {
    if (port < 0 || port > 0xFFFF) {
      throw new IllegalArgumentException("There is no port " + port);
    }
    this.host = host;
    this.port = port;
  }

  public BrowserInetSocketAddress(BrowserInetAddress host, int port) {
    this(host.getHostAddress(), port);
  }

  public static BrowserInetSocketAddress createUnresolved(String host, int port) {
    return new BrowserInetSocketAddress(host, port);
  }

  public boolean isUnresolved() {
    return false;
  }

  public BrowserInetAddress getAddress() {
    return new BrowserInetAddress(host);
  }

  public String getHostString() {
    return host;
  }

  public int getPort() {
    return port;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BrowserInetSocketAddress that
        && host.equals(that.host)
        && port == that.port;
  }

  @Override
  public int hashCode() {
    return host.hashCode() + port;
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
