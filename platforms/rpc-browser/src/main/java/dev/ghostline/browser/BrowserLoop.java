package dev.ghostline.browser;

import dev.ghostline.NetClient;
import dev.ghostline.browser.internal.js.Js;

/** What a page has for {@code client.run}. The page's thread. */
public final class BrowserLoop {
  private BrowserLoop() {}

  /**
   * Returns at once, and from then on ticks the client until it closes: before each frame, and up
   * to 20 times a second while the tab is hidden.
   *
   * @param draw runs after the tick of each frame, and so never while the tab is hidden. What it
   *     throws goes to the page's console, and the loop goes on.
   */
  public static void run(NetClient client, Runnable draw) {
    Js.everyFrame(
        isDrawn -> {
          client.tick();
          if (isDrawn && !client.isClosed()) {
            draw.run();
          }
          return !client.isClosed();
        });
  }
}
