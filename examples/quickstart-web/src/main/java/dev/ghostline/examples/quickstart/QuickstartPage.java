package dev.ghostline.examples.quickstart;

import dev.ghostline.NetClient;
import dev.ghostline.browser.BrowserLoop;
import dev.ghostline.browser.BrowserTransport;
import dev.ghostline.browser.WebAddress;

/** The quickstart's client, as TeaVM compiles it. */
public final class QuickstartPage {
  private QuickstartPage() {}

  /** Connects to the server that the page came from. */
  public static void main(String[] args) {
    NetClient client = Quickstart.client("browser", BrowserTransport.open(), WebAddress.of("."));
    BrowserLoop.run(client, () -> {});
  }
}
