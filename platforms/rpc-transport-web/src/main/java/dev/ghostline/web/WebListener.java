package dev.ghostline.web;

import static java.util.Objects.requireNonNull;

import dev.ghostline.net.Transport;
import dev.ghostline.web.internal.Origins;
import dev.ghostline.web.internal.PageFile;
import dev.ghostline.web.internal.Proxies;
import dev.ghostline.web.internal.Settings;
import dev.ghostline.web.internal.Sockets;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URL;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.X509KeyManager;
import org.jspecify.annotations.Nullable;

/**
 * A server's transport for browsers: WebSocket on a TCP port, and WebTransport on a UDP port of its
 * own if QUIC's native library is on the class path. Give it to {@code server.alsoListen}, or to
 * {@code listen} for a game with no other players. It has one daemon thread, and the threading
 * rules of {@link Transport}.
 */
public final class WebListener implements Transport {
  private final Sockets sockets;

  private WebListener(Sockets sockets) {
    this.sockets = sockets;
  }

  /** Starts to build one. */
  public static Builder builder() {
    return new Builder();
  }

  /** The TCP address. */
  @Override
  public InetSocketAddress localAddress() {
    return sockets.tcpAddress();
  }

  /** The UDP port that it has bound for WebTransport, or none if it has WebSocket alone. */
  public OptionalInt webTransportPort() {
    return sockets.quicPort();
  }

  @Override
  public void start(Runnable heartbeat) {
    sockets.start(heartbeat);
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public void poll(Receiver receiver) {
    sockets.poll(receiver);
  }

  @Override
  public void send(byte[] data, int length, SocketAddress recipient) {
    sockets.send(data, length, recipient);
  }

  @Override
  public void flush() {
    sockets.flush();
  }

  @Override
  public void idle(long nanos) {
    LockSupport.parkNanos(this, nanos);
  }

  @Override
  public void close() {
    sockets.close();
  }

  /** A listener's settings. One thread at a time. */
  public static final class Builder {
    /** A player sends a packet for each of the server's ticks, and a few more. */
    private static final long FRAMES_PER_SECOND_PER_CONNECTION = 125;

    private static final long LEAST_FRAMES_PER_SECOND = 4000;

    private final Map<String, PageFile> files = new HashMap<>();
    private Origins origins = new Origins(List.of());
    private Proxies proxies = new Proxies(List.of());
    private @Nullable KeyManagerFactory certificate;
    private int quicPort = Settings.NEXT_PORT;
    private int advertisedQuicPort;
    private int connections = 2048;
    private int connectionsPerAddress = 32;

    private Builder() {}

    /**
     * Serves a file of the game's page, which is read now. {@code index.html} is also at the root.
     *
     * @param name its path without the first slash, such as {@code game.wasm}
     * @throws UncheckedIOException if it cannot be read
     */
    public Builder file(String name, URL content) {
      files.put("/" + name, PageFile.read(name, requireNonNull(content, name + " has no content")));
      return this;
    }

    /**
     * Lets in the pages of these origins alone, such as {@code https://play.example.com}. By
     * default a page must come from the host name that it connects to.
     */
    public Builder origins(String... allowed) {
      if (allowed.length == 0) {
        throw new IllegalArgumentException("With no origin, no page could connect");
      }
      origins = new Origins(List.of(allowed));
      return this;
    }

    /**
     * Believes {@code X-Forwarded-For} from these addresses or networks, such as {@code
     * 10.0.0.0/8}. Each proxy must append its own peer to it.
     */
    public Builder trustedProxies(String... networks) {
      proxies = new Proxies(List.of(networks));
      return this;
    }

    /**
     * Uses a certificate that browsers trust, on both ports. Without one, TCP carries plain HTTP,
     * and WebTransport has short-lived certificates that the listener makes.
     *
     * @param keys initialised with a private key and its chain
     */
    public Builder certificate(KeyManagerFactory keys) {
      if (Arrays.stream(keys.getKeyManagers()).noneMatch(Builder::hasKey)) {
        throw new IllegalArgumentException(
            "The key store has no private key for RSA or EC, and browsers take no other");
      }
      certificate = keys;
      return this;
    }

    private static boolean hasKey(KeyManager manager) {
      return manager instanceof X509KeyManager keys
          && (keys.chooseServerAlias("EC", null, null) != null
              || keys.chooseServerAlias("RSA", null, null) != null);
    }

    /**
     * Sets WebTransport's UDP port, which by default is one above the TCP port.
     *
     * @param local the one to bind; 0 takes a free one
     * @param advertised the one that browsers dial, if a router or container changes it; else 0
     */
    public Builder webTransportPort(int local, int advertised) {
      quicPort = within("The local port", local, 0, 65_535);
      advertisedQuicPort = within("The advertised port", advertised, 0, 65_535);
      return this;
    }

    /** Sets how many connections may be open, 2,048 by default. */
    public Builder connections(int most) {
      connections = within("connections", most, 2, Integer.MAX_VALUE);
      return this;
    }

    /**
     * Sets how many of them one address may have, 32 by default. It may open as many each second,
     * and send 125 frames a second for each, or 4,000 if that is more.
     */
    public Builder connectionsPerAddress(int most) {
      connectionsPerAddress = within("connectionsPerAddress", most, 2, Integer.MAX_VALUE);
      return this;
    }

    private static int within(String name, int value, int least, int most) {
      if (value < least || value > most) {
        throw new IllegalArgumentException(
            name + " must be from " + least + " to " + most + ", not " + value);
      }
      return value;
    }

    /**
     * Listens on this TCP port of every address. Give it the number of the game's UDP port, which
     * is where a browser looks after a transfer or a lobby service has named that.
     *
     * @throws UncheckedIOException if a port is in use or not allowed
     */
    public WebListener bind(int port) {
      return bind(new InetSocketAddress(port));
    }

    /** The same at one address. Port 0 takes free ports. */
    public WebListener bind(InetSocketAddress address) {
      return new WebListener(
          new Sockets(
              address,
              new Settings(
                  Map.copyOf(files),
                  origins,
                  proxies,
                  certificate,
                  quicPort,
                  advertisedQuicPort,
                  connections,
                  connectionsPerAddress,
                  Math.max(
                      LEAST_FRAMES_PER_SECOND,
                      FRAMES_PER_SECOND_PER_CONNECTION * connectionsPerAddress)),
              InstantSource.system()));
    }
  }
}
