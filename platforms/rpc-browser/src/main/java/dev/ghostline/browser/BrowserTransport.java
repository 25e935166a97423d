package dev.ghostline.browser;

import dev.ghostline.browser.internal.js.Js;
import dev.ghostline.browser.internal.js.Link;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client's transport in a browser: WebTransport's datagrams where they get through, and otherwise
 * a WebSocket. It connects to a {@link WebAddress}, or to the TCP port with the number of an {@link
 * InetSocketAddress}, by the page's own scheme. The page's thread.
 */
public final class BrowserTransport implements Transport {
  private static final String PATH = "ghostline/1";
  private static final int HEARTBEAT_MILLIS = 100;

  /** After a transfer, the server that was left is closed once the other has had this long. */
  private static final long UNUSED_NS = 5 * Nanos.SECOND;

  private final Browser browser;

  /** One, and two during a transfer. */
  private final List<Server> servers = new ArrayList<>();

  /** The one that was heard last. Another that is only asked for a place soon falls silent. */
  private @Nullable Server present;

  private long sentAtNs;
  private int heartbeatTimer = -1;
  private boolean closed;

  private static final class Server {
    final WebAddress address;
    final Link link;
    long sentAtNs;

    Server(WebAddress address, Link link) {
      this.address = address;
      this.link = link;
    }
  }

  /** What it needs of the browser, which a test on a JVM plays. */
  interface Browser {
    Link dial(String url);

    default WebAddress addressOf(String url) {
      return WebAddress.of(url);
    }

    default String hostOf(String url) {
      return Js.hostOf(url);
    }

    default long nanoTime() {
      return System.nanoTime();
    }
  }

  BrowserTransport(Browser browser) {
    this.browser = browser;
  }

  /** A transport that chooses between the two by itself. */
  public static BrowserTransport open() {
    return new BrowserTransport(url -> Js.newLink(url, true));
  }

  /** One that never tries WebTransport, to see a game as players without UDP do. */
  public static BrowserTransport openWebSocket() {
    return new BrowserTransport(url -> Js.newLink(url, false));
  }

  /** Whether packets go over WebTransport at present. */
  public boolean usesWebTransport() {
    return !closed && present != null && !present.link.isStream();
  }

  @Override
  public void start(Runnable heartbeat) {
    if (heartbeatTimer >= 0) {
      throw new IllegalStateException("Another endpoint has this transport already");
    }
    heartbeatTimer = Js.setInterval(heartbeat::run, HEARTBEAT_MILLIS);
  }

  /** The page's own address. */
  @Override
  public SocketAddress localAddress() {
    return new WebAddress(Js.absoluteUrl("."));
  }

  @Override
  public long nanoTime() {
    return browser.nanoTime();
  }

  @Override
  public SocketAddress resolve(SocketAddress address) {
    if (address instanceof WebAddress web) {
      return new WebAddress(web.url);
    }
    if (!(address instanceof InetSocketAddress inet)) {
      throw new IllegalArgumentException("A browser cannot connect to " + address);
    }
    // A transfer to the wildcard stays on the host of the present server.
    String base = present == null ? Js.absoluteUrl(".") : present.address.url;
    boolean isWildcard = !inet.isUnresolved() && inet.getAddress().isAnyLocalAddress();
    return browser.addressOf(
        base.substring(0, base.indexOf("//") + 2)
            + (isWildcard ? browser.hostOf(base) + ":" + inet.getPort() : PeerText.address(inet)));
  }

  @Override
  public void poll(Receiver receiver) {
    for (int i = 0; i < servers.size(); i++) {
      Server server = servers.get(i);
      server.address.isStream = server.link.isStream();
      for (byte[] data; !closed && (data = server.link.receive()) != null; ) {
        present = server;
        long arrivalNanos = (long) (server.link.getArrivalMillis() * Nanos.MILLISECOND);
        receiver.onDatagram(data, data.length, server.address, arrivalNanos);
      }
    }
    // Only for the first server: a client that a transfer has sent on can still turn back.
    if (present == null && servers.size() == 1 && servers.get(0).link.isUnreachable()) {
      String why = servers.get(0).address + " cannot be reached, or turns this page away";
      close();
      throw new UncheckedIOException(why, new IOException(why));
    }
    if (servers.size() > 1) {
      servers.removeIf(this::closeIfUnused);
    }
  }

  private boolean closeIfUnused(Server server) {
    boolean isUnused = sentAtNs - server.sentAtNs > UNUSED_NS;
    if (isUnused) {
      server.link.close();
    }
    return isUnused;
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (!closed && recipient instanceof WebAddress address) {
      Server server = dial(address);
      sentAtNs = nanoTime();
      server.sentAtNs = sentAtNs;
      address.isStream = server.link.isStream();
      server.link.send(Arrays.copyOf(data, length));
    }
  }

  private Server dial(WebAddress address) {
    for (Server server : servers) {
      if (server.address.equals(address)) {
        return server;
      }
    }
    Server server = new Server(address, browser.dial(address.url + PATH));
    servers.add(server);
    return server;
  }

  /** Does nothing, since {@link #send} holds nothing back. */
  @Override
  public void flush() {}

  /** Always throws, since a page cannot wait. */
  @Override
  public void idle(long nanos) {
    throw new UnsupportedOperationException(
        "A page cannot wait between ticks: use BrowserLoop.run(client, ...) for client.run");
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      if (heartbeatTimer >= 0) {
        Js.clearTimer(heartbeatTimer);
      }
      servers.forEach(server -> server.link.close());
      servers.clear();
    }
  }
}
