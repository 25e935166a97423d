package dev.ghostline.sessions.http;

import dev.ghostline.NetServer;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Workers;
import dev.ghostline.sessions.internal.nat.HostTransport;
import java.lang.ref.WeakReference;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that one provider hosts. One thread of its own writes them to the lobby service, in
 * order and whether or not the game ticks. Any thread.
 */
final class HostedListings {
  private static final Duration RECHECK = Duration.ofMillis(500);
  private static final long CLOSING_SECONDS = 2;

  /** Finds a transport under a game's own wrappers. Weak, since it refers to its server. */
  private final Map<NetServer, WeakReference<HostTransport>> transports =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<String, HostedListing> listings = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor writer =
      new ScheduledThreadPoolExecutor(1, Workers.daemons("lobby-writer"));
  private final LobbyClient lobby;
  private final boolean isPublic;
  private final boolean relayOnly;
  private boolean isWriting;

  HostedListings(LobbyClient lobby, boolean isPublic, boolean relayOnly) {
    this.lobby = lobby;
    this.isPublic = isPublic;
    this.relayOnly = relayOnly;
  }

  void attach(NetServer server, String id, @Nullable InetSocketAddress publicAddress) {
    if (!(server.localAddress() instanceof InetSocketAddress)) {
      throw new SessionException(Kind.INVALID, "The server's first transport must be a UDP socket");
    }
    HostedListing listing = listingOf(id);
    HostTransport transport = transportOf(server);
    listings.values().forEach(other -> other.detachFrom(server));
    listing.attach(server, transport, publicAddress);
  }

  /**
   * A socket has one allocation on the relay, so it keeps its transport from session to session.
   */
  private HostTransport transportOf(NetServer server) {
    WeakReference<HostTransport> known = transports.get(server);
    HostTransport earlier = known == null ? null : known.get();
    if (earlier != null) {
      return earlier;
    }
    HostTransport transport =
        server.wrapTransport(
            first -> first instanceof HostTransport same ? same : new HostTransport(first));
    transports.put(server, new WeakReference<>(transport));
    return transport;
  }

  CompletionStage<Void> publish(Session session) {
    try {
      return listingOf(session.id()).publish(session);
    } catch (SessionException closed) {
      return Backports.failedFuture(closed);
    }
  }

  @Nullable String codeOf(String id) {
    HostedListing listing = listings.get(id);
    return listing == null ? null : listing.code();
  }

  CompletionStage<Void> withdraw(String id) {
    HostedListing listing = listings.get(id);
    return listing == null ? CompletableFuture.completedFuture(null) : listing.withdraw();
  }

  private synchronized HostedListing listingOf(String id) {
    if (writer.isShutdown()) {
      throw closedFailure();
    }
    if (!isWriting) {
      isWriting = true;
      Workers.repeat(writer, RECHECK, this::writeAll);
    }
    return listings.compute(
        id,
        (unused, known) ->
            known != null && !known.hasEnded()
                ? known
                : new HostedListing(lobby, id, isPublic, relayOnly, this::wake));
  }

  private void wake() {
    try {
      writer.execute(this::writeAll);
    } catch (RejectedExecutionException closed) {
      // Closing fails whatever still waits.
    }
  }

  private void writeAll() {
    listings.forEach(
        (id, listing) -> {
          listing.writeIfDue();
          if (listing.hasEnded()) {
            listings.remove(id, listing);
          }
        });
  }

  void close() {
    synchronized (this) {
      listings.values().forEach(HostedListing::end);
      writer.shutdown();
    }
    try {
      var unused = writer.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    listings.values().forEach(listing -> listing.abandon(closedFailure()));
    listings.clear();
  }

  private static SessionException closedFailure() {
    return new SessionException(Kind.CLOSED, "The provider is closed");
  }
}
