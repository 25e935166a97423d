package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.sessions.SessionException.Kind;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds games by UDP broadcast, with nothing to install, and measures their ping. It holds no slots
 * and gives no tickets, and whoever is on the LAN can list a session. Any thread.
 */
public final class LanProvider implements SessionProvider {
  private static final int MOST_SEARCHES = 64;

  private final NavigableMap<String, Session> published = new ConcurrentSkipListMap<>();
  private final Set<DatagramSocket> searches = new HashSet<>();
  private final @Nullable InetAddress onlyOn;
  private final List<Integer> ports;
  private final List<InetSocketAddress> hosts;
  private final Duration window;
  private @Nullable LanResponder responder;
  private boolean closed;

  private LanProvider(Builder builder) {
    onlyOn = builder.onlyOn;
    ports = builder.ports;
    hosts = builder.hosts;
    window = builder.window;
  }

  /** Starts to build a provider. */
  public static Builder builder() {
    return new Builder();
  }

  /** Where it answers searches, or null until it has published a session. */
  public synchronized @Nullable InetSocketAddress localAddress() {
    return responder == null ? null : responder.address();
  }

  @Override
  public synchronized CompletionStage<Void> publish(Session session, Set<String> identities) {
    try {
      checkOpen();
      if (session.address().isUnresolved()) {
        throw new SessionException(
            Kind.INVALID,
            "A LAN session needs an IP address, not " + PeerText.address(session.address()));
      }
      if (responder == null) {
        responder = new LanResponder(onEachPort(onlyOn), published, mayAsk());
      }
      published.put(session.id(), session);
      return CompletableFuture.completedFuture(null);
    } catch (SessionException e) {
      return Backports.failedFuture(e);
    }
  }

  private Predicate<InetAddress> mayAsk() {
    return onlyOn == null
        ? Neighbours.watch(() -> new LocalNetworks()::contains)
        : InetAddress::isLoopbackAddress;
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    published.remove(sessionId);
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return search(schemaHash, found -> false)
        .thenApply(
            found ->
                SessionPage.of(
                    query,
                    found.tailMap(query.cursor(), false).values().stream()
                        .filter(query::matches)
                        .collect(Backports.toList())));
  }

  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    return search(session.schemaHash(), found -> found.containsKey(session.id()))
        .thenApply(
            found -> {
              Session current = found.get(session.id());
              if (current == null) {
                throw new SessionException(Kind.NOT_FOUND, "The session's host does not answer");
              }
              return Reservation.ifJoinable(current);
            });
  }

  private CompletableFuture<NavigableMap<String, Session>> search(
      long schemaHash, Predicate<Map<String, Session>> enough) {
    DatagramSocket socket;
    try {
      socket = openSearch();
    } catch (SessionException e) {
      return Backports.failedFuture(e);
    }
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return new LanSearch(socket, schemaHash).run(targets(), window, enough);
          } catch (IOException e) {
            throw searchFailure(e);
          } finally {
            closeSearch(socket);
          }
        },
        task -> Threads.daemon("lan-search", task).start());
  }

  private synchronized DatagramSocket openSearch() {
    checkOpen();
    if (searches.size() == MOST_SEARCHES) {
      throw new SessionException(Kind.BUSY, MOST_SEARCHES + " LAN searches are under way");
    }
    try {
      DatagramSocket socket = new DatagramSocket(0, onlyOn);
      searches.add(socket);
      return socket;
    } catch (IOException e) {
      throw searchFailure(e);
    }
  }

  private synchronized void closeSearch(DatagramSocket socket) {
    searches.remove(socket);
    socket.close();
  }

  private synchronized SessionException searchFailure(IOException cause) {
    checkOpen();
    return new SessionException(
        Kind.UNAVAILABLE, "Cannot search the LAN: " + cause.getMessage(), cause);
  }

  private List<InetSocketAddress> targets() throws IOException {
    if (!hosts.isEmpty()) {
      return hosts;
    }
    List<InetSocketAddress> targets = new ArrayList<>(onEachPort(InetAddress.getLoopbackAddress()));
    if (onlyOn == null) {
      new LocalNetworks().broadcastAddresses().forEach(each -> targets.addAll(onEachPort(each)));
    }
    return targets;
  }

  private List<InetSocketAddress> onEachPort(@Nullable InetAddress address) {
    return ports.stream()
        .map(port -> new InetSocketAddress(address, port))
        .collect(Backports.toList());
  }

  private void checkOpen() {
    if (closed) {
      throw new SessionException(Kind.CLOSED, "This LAN provider is closed");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    published.clear();
    searches.forEach(DatagramSocket::close);
    if (responder != null) {
      responder.close();
    }
  }

  /** A LAN provider's settings. One thread at a time. */
  public static final class Builder {
    private static final int MOST_PORTS = 64;

    private @Nullable InetAddress onlyOn;
    private List<Integer> ports = List.of();
    private List<InetSocketAddress> hosts = List.of();
    private Duration window = Duration.ofMillis(600);

    private Builder() {
      ports(17770, 17777);
    }

    /**
     * Sets the UDP ports of searches; 17770 to 17777 by default. A host takes the first that is
     * free and a search asks them all, so that many can host on one machine. With 0 and 0 a host
     * takes any port, and is found only by those who {@link #ask} it.
     */
    public Builder ports(int first, int last) {
      if (first < 0
          || last > 0xFFFF
          || first > last
          || last - first >= MOST_PORTS
          || (first == 0 && last != 0)) {
        throw new IllegalArgumentException(
            first + " to " + last + " is no range of up to " + MOST_PORTS + " ports");
      }
      ports = IntStream.rangeClosed(first, last).boxed().collect(Backports.toList());
      return this;
    }

    /** Answers and searches on this machine alone, as tests should. */
    public Builder loopbackOnly() {
      onlyOn = InetAddress.getLoopbackAddress();
      return this;
    }

    /** Asks these hosts instead of broadcasting, as on a network that passes no broadcasts. */
    public Builder ask(List<InetSocketAddress> hosts) {
      if (hosts.isEmpty() || hosts.stream().anyMatch(InetSocketAddress::isUnresolved)) {
        throw new IllegalArgumentException(
            "A search needs resolved addresses, not "
                + hosts.stream().map(PeerText::address).collect(Backports.toList()));
      }
      this.hosts = List.copyOf(hosts);
      return this;
    }

    /** Sets how long a search listens. 600 ms by default. */
    public Builder window(Duration window) {
      if (requireNonNull(window).toMillis() < 1) {
        throw new IllegalArgumentException("A search lasts at least 1 ms, not " + window);
      }
      this.window = window;
      return this;
    }

    /** Builds the provider. Nothing is bound until it is used. */
    public LanProvider build() {
      return new LanProvider(this);
    }
  }
}
