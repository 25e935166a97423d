package dev.ghostline.browser.internal.substitute;

/** A host as it was written. A page cannot look one up. */
public final class BrowserInetAddress {
  private final String host;

  BrowserInetAddress(String host) {
    this.host = host;
  }

  public String getHostAddress() {
    return host;
  }

  public boolean isAnyLocalAddress() {
    return host.chars().allMatch(each -> each == '0' || each == '.' || each == ':');
  }
}
