package dev.ghostline.browser.internal.substitute;

/** Keeps the sockets of the default provider out of a page. */
@SuppressWarnings("DoNotCallSuggester")
public final class BrowserLanProvider {
  private BrowserLanProvider() {}

  public static Builder builder() {
    return new Builder();
  }

  public static final class Builder {
    public BrowserLanProvider build() {
      throw new IllegalStateException(
          "A page cannot search the LAN: give its sessions an HttpProvider");
    }
  }
}
