package dev.ghostline.browser;

import dev.ghostline.browser.internal.js.Js;
import dev.ghostline.browser.internal.js.Line;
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

/**
 * A client's transport in a browser: WebTransport's datagrams where they get through, and otherwise
 * a WebSocket. It connects to a {@link WebAddress}, or to the TCP port with the number of an {@link
 * InetSocketAddress}, by the page's own scheme. The page's thread.
 */
public final class BrowserTransport implements Transport {
  private static final String PATH = "ghostline/1";
  private static final int HEARTBEAT_MILLIS = 100;

  /** After a transfer, the server that was left is hung up on once the other has had this long. */
  private static final long UNUSED_NS = 5 * Nanos.SECOND;

  private final boolean triesWebTransport;

  /** One, and two during a transfer. */
  private final List<Dialled> servers = new ArrayList<>();

  private String lastUrl = "";
  private long sentAtNs;
  private int heartbeatTimer = -1;
  private boolean closed;

  private static final class Dialled {
    final WebAddress address;
    final Line line;
    long sentAtNs;

    Dialled(WebAddress address, Line line) {
      this.address = address;
      this.line = line;
    }
  }

  private BrowserTransport(boolean triesWebTransport) {
    this.triesWebTransport = triesWebTransport;
  }

  /** A transport that picks its way by itself. */
  public static BrowserTransport open() {
    return new BrowserTransport(true);
  }

  /** One that never tries WebTransport, to see a game as players without UDP do. */
  public static BrowserTransport openWebSocket() {
    return new BrowserTransport(false);
  }

  /** Whether packets go over WebTransport at present. */
  public boolean usesWebTransport() {
    return !servers.isEmpty() && !servers.get(0).line.isStream();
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
    return System.nanoTime();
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
    String base = lastUrl.isEmpty() ? Js.absoluteUrl(".") : lastUrl;
    boolean isWildcard = !inet.isUnresolved() && inet.getAddress().isAnyLocalAddress();
    return WebAddress.of(
        base.substring(0, base.indexOf("//") + 2)
            + (isWildcard ? Js.hostOf(base) + ":" + inet.getPort() : PeerText.address(inet)));
  }

  @Override
  public void poll(Receiver receiver) {
    for (int i = 0; i < servers.size(); i++) {
      Dialled server = servers.get(i);
      server.address.isStream = server.line.isStream();
      for (byte[] data; !closed && (data = server.line.receive()) != null; ) {
        long arrivalNanos = (long) (server.line.getArrivalMillis() * Nanos.MILLISECOND);
        receiver.onDatagram(data, data.length, server.address, arrivalNanos);
      }
    }
    if (servers.size() == 1 && servers.get(0).line.isUnreachable()) {
      String why = servers.get(0).address + " cannot be reached, or turns this page away";
      close();
      throw new UncheckedIOException(why, new IOException(why));
    }
    if (servers.size() > 1) {
      servers.removeIf(this::hangUpIfUnused);
    }
  }

  private boolean hangUpIfUnused(Dialled server) {
    boolean isUnused = sentAtNs - server.sentAtNs > UNUSED_NS;
    if (isUnused) {
      server.line.close();
    }
    return isUnused;
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    if (!closed && recipient instanceof WebAddress address) {
      Dialled server = dial(address);
      sentAtNs = nanoTime();
      server.sentAtNs = sentAtNs;
      address.isStream = server.line.isStream();
      server.line.send(Arrays.copyOf(data, length));
    }
  }

  private Dialled dial(WebAddress address) {
    for (Dialled server : servers) {
      if (server.address.equals(address)) {
        return server;
      }
    }
    lastUrl = address.url;
    Dialled server = new Dialled(address, Js.newLine(address.url + PATH, triesWebTransport));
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
      Js.clearTimer(heartbeatTimer);
      servers.forEach(server -> server.line.close());
      servers.clear();
    }
  }
}
