package dev.ghostline.examples.quickstart;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetServer;
import dev.ghostline.web.WebListener;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** The quickstart's server, which also serves the page and lets its player in. */
public final class QuickstartSite {
  private QuickstartSite() {}

  /** Runs on free ports of loopback, until the last player has left. */
  public static void main(String[] args) {
    InetSocketAddress free = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    WebListener.Builder site = WebListener.builder();
    for (String name : List.of("index.html", "ghostline.js", "game.wasm")) {
      site.file(name, requireNonNull(QuickstartSite.class.getResource("/quickstart-page/" + name)));
    }
    WebListener listener = site.bind(free);
    NetServer server = Quickstart.server(free);
    server.alsoListen(listener);
    System.out.println("Open http://127.0.0.1:" + listener.localAddress().getPort() + "/");
    server.run(60);
  }
}
