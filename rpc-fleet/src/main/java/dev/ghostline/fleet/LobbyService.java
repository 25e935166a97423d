package dev.ghostline.fleet;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP service that stands between players and Redis: it finds sessions, holds slots and hands
 * out tickets. Any number may run side by side. Any thread.
 */
public final class LobbyService implements AutoCloseable {
  private static final int BACKLOG = 1024;

  /** The game's own authentication. */
  @FunctionalInterface
  public interface Authenticator {
    /**
     * The lasting id of the player whose bearer token this is, or empty to refuse. It runs for each
     * request, on many threads, and may block. If it throws, the player hears only that the service
     * is out of order.
     */
    Optional<String> playerOf(String token) throws IOException, InterruptedException;
  }

  private final HttpServer server;
  private final RequestThreads threads;

  private LobbyService(Builder builder, HttpServer server) {
    this.server = server;
    threads = new RequestThreads(builder.requestTimeout);
    server.setExecutor(threads);
    server.createContext(
        "/",
        new LobbyHandler(
            builder.directory,
            builder.issuer,
            builder.authenticator,
            new PlayerRates(builder.requestsPerSecond),
            threads));
    server.start();
  }

  /** Starts to build a service. The directory stays the caller's to close. */
  public static Builder builder(
      RedisProvider directory, TicketIssuer issuer, Authenticator authenticator) {
    return new Builder(directory.directory, issuer, authenticator);
  }

  /** The address that it listens on. */
  public InetSocketAddress localAddress() {
    return server.getAddress();
  }

  /** Stops at once. Tickets that it gave out stay good. */
  @Override
  public void close() {
    server.stop(0);
    threads.close();
  }

  /** A lobby service's settings. One thread at a time. */
  public static final class Builder {
    private final Directory directory;
    private final TicketIssuer issuer;
    private final Authenticator authenticator;
    private @Nullable SSLContext tls;
    private boolean behindTlsProxy;
    private Duration requestTimeout = Duration.ofSeconds(5);
    private int requestsPerSecond = 10;

    private Builder(Directory directory, TicketIssuer issuer, Authenticator authenticator) {
      this.directory = directory;
      this.issuer = requireNonNull(issuer);
      this.authenticator = requireNonNull(authenticator);
    }

    /** Speaks HTTPS with this context's certificate. */
    public Builder tls(SSLContext context) {
      tls = requireNonNull(context);
      return this;
    }

    /** Allows plain HTTP off loopback, because players reach it only through a proxy with TLS. */
    public Builder behindTlsProxy() {
      behindTlsProxy = true;
      return this;
    }

    /** Sets how long a request may take, from its first byte to the answer. 5 s by default. */
    public Builder requestTimeout(Duration timeout) {
      if (timeout.toMillis() < 1) {
        throw new IllegalArgumentException("A request needs at least 1 ms, not " + timeout);
      }
      requestTimeout = timeout;
      return this;
    }

    /**
     * Sets how often one player may ask this service; five seconds' worth may come at once. More
     * fail as {@code BUSY}. 10 by default.
     */
    public Builder requestsPerSecond(int perPlayer) {
      if (perPlayer < 1) {
        throw new IllegalArgumentException(
            "A player needs at least 1 request a second, not " + perPlayer);
      }
      requestsPerSecond = perPlayer;
      return this;
    }

    /**
     * Starts the service.
     *
     * @throws IllegalArgumentException off loopback, with neither TLS nor a proxy
     * @throws UncheckedIOException if the address does not resolve or is in use
     */
    public LobbyService listen(InetSocketAddress address) {
      if (tls == null
          && !behindTlsProxy
          && !address.isUnresolved()
          && !address.getAddress().isLoopbackAddress()) {
        throw new IllegalArgumentException(
            "On " + address + " a lobby service needs TLS, of its own or from a proxy");
      }
      try {
        if (tls == null) {
          return new LobbyService(this, bind(HttpServer.create(), address));
        }
        HttpsServer secure = HttpsServer.create();
        secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new LobbyService(this, bind(secure, address));
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot listen on " + address + ": " + e.getMessage(), e);
      }
    }

    private static HttpServer bind(HttpServer server, InetSocketAddress address)
        throws IOException {
      try {
        server.bind(address, BACKLOG);
        return server;
      } catch (IOException e) {
        // It has a timer thread already.
        server.stop(0);
        throw e;
      }
    }
  }
}
