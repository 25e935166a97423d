package dev.ghostline.fleet;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.ghostline.internal.io.PeerText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The HTTP service that stands between players and Redis: it finds sessions, holds slots and hands
 * out tickets. It can also be the meeting point of games that players host. Any number may run side
 * by side. Any thread.
 */
public final class LobbyService implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LobbyService.class);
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

  private final @Nullable MeetingPoint meetings;

  private LobbyService(Builder builder, HttpServer server, InetSocketAddress address)
      throws IOException {
    this.server = server;
    threads = new RequestThreads(builder.requestTimeout);
    try {
      meetings = builder.meetingPoint(address, threads);
    } catch (IOException e) {
      // A server that has never run keeps its port when it is stopped.
      server.start();
      server.stop(0);
      threads.close();
      throw e;
    }
    AddressLimits addressLimits = builder.addressLimits();
    server.setExecutor(threads);
    server.createContext(
        "/",
        new LobbyHandler(
            builder.directory == null || builder.issuer == null
                ? null
                : new FleetDesk(builder.directory, builder.issuer, addressLimits.reservations()),
            meetings,
            builder.authenticator,
            new PlayerRates(builder.requestsPerSecond),
            addressLimits,
            threads));
    server.start();
  }

  /** Starts to build a service. The directory stays the caller's to close. */
  public static Builder builder(
      RedisProvider directory, TicketIssuer issuer, Authenticator authenticator) {
    return new Builder(directory.directory, requireNonNull(issuer)).authenticator(authenticator);
  }

  /**
   * Starts to build a service with no fleet, for {@linkplain Builder#hostedGames() games that
   * players host}. They are anonymous until it is given an authenticator.
   */
  public static Builder builder() {
    return new Builder(null, null);
  }

  /** The address that it listens on. */
  public InetSocketAddress localAddress() {
    return server.getAddress();
  }

  /** Stops at once. Tickets that it gave out stay good. */
  @Override
  public void close() {
    server.stop(0);
    if (meetings != null) {
      meetings.close();
    }
    threads.close();
  }

  /** A lobby service's settings. One thread at a time. */
  public static final class Builder {
    private final @Nullable Directory directory;
    private final @Nullable TicketIssuer issuer;
    private @Nullable Authenticator authenticator;
    private @Nullable Supplier<MeetingStore> meetingStore;
    private @Nullable RelayAccounts relay;
    private @Nullable InetSocketAddress stunServer;
    private @Nullable SSLContext tls;
    private boolean behindTlsProxy;
    private Duration requestTimeout = Duration.ofSeconds(5);
    private int requestsPerSecond = 10;
    private int requestsPerSecondPerAddress;
    private int reservationsPerAddress;
    private List<ClientAddresses.Network> proxies = List.of();

    private Builder(@Nullable Directory directory, @Nullable TicketIssuer issuer) {
      this.directory = directory;
      this.issuer = issuer;
    }

    /** Sets who says which player a request is from. */
    public Builder authenticator(Authenticator authenticator) {
      this.authenticator = requireNonNull(authenticator);
      return this;
    }

    /**
     * Lists the games that players host with an {@code InternetProvider}, gives them codes, and
     * passes addresses between their ends. They are kept in this process, and never mix with a
     * fleet's. The service then answers STUN too, on UDP at its own address. Off by default.
     */
    public Builder hostedGames() {
      meetingStore = MemoryMeetings::new;
      return this;
    }

    /**
     * The same, kept in a Redis that any number of services share. It stays the caller's to close.
     */
    public Builder hostedGames(RedisProvider redis) {
      meetingStore = redis::newMeetingStore;
      return this;
    }

    /**
     * Gives players expiring credentials for a TURN server, for when no direct path works.
     *
     * @param server as players reach it, over UDP; a name may stay unresolved
     * @param secret what coturn has as its {@code static-auth-secret}
     */
    public Builder relay(InetSocketAddress server, String secret) {
      relay = new RelayAccounts(server, secret);
      return this;
    }

    /**
     * Sends players to this STUN server, such as the relay, and answers no STUN here. It is for a
     * service whose UDP port players cannot reach, as behind a proxy.
     */
    public Builder stunServer(InetSocketAddress server) {
      if (server.getPort() == 0) {
        throw new IllegalArgumentException("A STUN server cannot be on port 0");
      }
      stunServer = server;
      return this;
    }

    private @Nullable MeetingPoint meetingPoint(InetSocketAddress address, RequestThreads threads)
        throws IOException {
      if (meetingStore == null) {
        return null;
      }
      StunService stun =
          stunServer == null ? StunService.listen(address) : StunService.elsewhere(stunServer);
      return new MeetingPoint(meetingStore.get(), stun, relay, threads);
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
     * Limits how often one address may ask this service, refused tokens included; five seconds'
     * worth may come at once. More fail as {@code BUSY}. An IPv6 address counts by its /64. Off by
     * default, since many players may share an address.
     */
    public Builder requestsPerSecondPerAddress(int most) {
      if (most < 1) {
        throw new IllegalArgumentException(
            "An address needs at least 1 request a second, not " + most);
      }
      requestsPerSecondPerAddress = most;
      return this;
    }

    /**
     * Limits the unused reservations that all players at one address have together, across the
     * services that set this. More fail as {@code BUSY}. Off by default; set it where accounts are
     * free.
     */
    public Builder reservationsPerAddress(int most) {
      if (most < 1) {
        throw new IllegalArgumentException("An address needs at least 1 reservation, not " + most);
      }
      reservationsPerAddress = most;
      return this;
    }

    /**
     * Names the proxies whose {@code X-Forwarded-For} the limits by address believe. Each must
     * append its peer to that header. None by default.
     *
     * @param networks IP addresses, or networks such as {@code 10.0.0.0/8}
     */
    public Builder trustedProxies(String... networks) {
      proxies = Stream.of(networks).map(ClientAddresses.Network::parse).toList();
      return this;
    }

    private AddressLimits addressLimits() {
      boolean limitsRequests = requestsPerSecondPerAddress > 0;
      if (behindTlsProxy
          && proxies.isEmpty()
          && (limitsRequests || reservationsPerAddress > 0 || meetingStore != null)) {
        LOG.warn("All players count as the proxy's address, until it is named in trustedProxies");
      }
      return new AddressLimits(
          new ClientAddresses(proxies),
          limitsRequests ? new PlayerRates(requestsPerSecondPerAddress) : null,
          reservationsPerAddress);
    }

    /**
     * Starts the service.
     *
     * @throws IllegalArgumentException off loopback, with neither TLS nor a proxy
     * @throws IllegalStateException if it has neither a fleet nor hosted games, or a relay without
     *     those
     * @throws UncheckedIOException if the address does not resolve or is in use
     */
    public LobbyService listen(InetSocketAddress address) {
      if (meetingStore == null && (directory == null || relay != null || stunServer != null)) {
        throw new IllegalStateException(
            "These settings are for games that players host: call hostedGames too");
      }
      if (tls == null
          && !behindTlsProxy
          && !address.isUnresolved()
          && !address.getAddress().isLoopbackAddress()) {
        throw new IllegalArgumentException(
            "On "
                + PeerText.address(address)
                + " a lobby service needs TLS, of its own or from a proxy");
      }
      try {
        if (tls == null) {
          return new LobbyService(this, bind(HttpServer.create(), address), address);
        }
        HttpsServer secure = HttpsServer.create();
        secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        return new LobbyService(this, bind(secure, address), address);
      } catch (IOException e) {
        throw new UncheckedIOException(
            "Cannot listen on " + PeerText.address(address) + ": " + e.getMessage(), e);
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
