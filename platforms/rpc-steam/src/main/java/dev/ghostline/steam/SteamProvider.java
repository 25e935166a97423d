package dev.ghostline.steam;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetServer;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.PeerProvider;
import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists sessions as Steam lobbies, and connects their players through Steam. A session's code is
 * its lobby's id. The game initializes {@code SteamAPI} first, and runs its callbacks each frame.
 * It closes this, and its servers and clients, before it shuts Steam down. Any thread.
 */
public final class SteamProvider implements PeerProvider {
  private static final Logger LOG = LoggerFactory.getLogger(SteamProvider.class);

  private final SteamCalls steam;
  private final OwnLobbies own;
  private final LobbyFinder finder;
  private volatile Consumer<String> invitations = code -> {};
  private volatile boolean closed;

  // Guarded by this. Steam has one queue for each channel, so there can be one of each.
  private @Nullable SteamTransport forServer;
  private @Nullable SteamTransport forClient;
  private @Nullable NetServer attached;
  private boolean disposed;

  SteamProvider(Function<SteamCalls.Events, SteamCalls> steam, boolean isPublic) {
    this.steam = steam.apply(new Events());
    own = new OwnLobbies(this.steam, isPublic);
    finder = new LobbyFinder(this.steam, own);
  }

  /**
   * A provider whose sessions no search finds. Friends join them, or those who are invited.
   *
   * @throws IllegalStateException if {@code SteamAPI.init} has not succeeded
   */
  public static SteamProvider forFriends() {
    return new SteamProvider(Steamworks::new, false);
  }

  /** The same, with sessions that anyone can find. */
  public static SteamProvider forEveryone() {
    return new SteamProvider(Steamworks::new, true);
  }

  /**
   * The transport for a server that has no other. Any other server gets it beside its own, with its
   * first session.
   *
   * @throws IllegalStateException if a server that is still open has it
   */
  public synchronized Transport serverTransport() {
    if (closed || (forServer != null && !forServer.isClosed())) {
      throw new IllegalStateException(
          closed
              ? "The provider is closed"
              : "Steam carries one server at a time; close the other first");
    }
    attached = null;
    forServer = new SteamTransport(steam, true, this::disposeIfUnused);
    return forServer;
  }

  /**
   * Opens Steam's overlay, in which the host picks friends to invite.
   *
   * @throws IllegalArgumentException if the session is not hosted here
   */
  public void invite(Session hosted) {
    long lobby = own.lobbyOf(hosted.id());
    if (lobby == 0) {
      throw new IllegalArgumentException("Only its host can invite to a session");
    }
    steam.openInviteDialog(lobby);
  }

  /**
   * Sets who hears that the player has accepted an invitation, or chosen to join a friend. It gets
   * the code to join, on the thread that runs Steam's callbacks. A game that was not running is
   * started with {@code +connect_lobby CODE} instead.
   */
  public void onInvitation(Consumer<String> listener) {
    invitations = requireNonNull(listener);
  }

  @Override
  public synchronized void attach(
      NetServer server, String sessionId, @Nullable InetSocketAddress publicAddress) {
    if (server != attached && !(server.localAddress() instanceof SteamAddress)) {
      server.alsoListen(serverTransport());
      attached = server;
    }
  }

  @Override
  public CompletionStage<Void> publish(Session session, Set<String> identities) {
    return ifOpen(() -> own.publish(session));
  }

  @Override
  public @Nullable String codeOf(String sessionId) {
    long lobby = own.lobbyOf(sessionId);
    return lobby == 0 ? null : Long.toUnsignedString(lobby);
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    own.withdraw(sessionId);
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return ifOpen(() -> finder.find(schemaHash, query));
  }

  @Override
  public CompletionStage<Session> findByCode(String code) {
    return ifOpen(
        () -> {
          long lobby = LobbyFinder.lobbyOf(code);
          if (lobby == 0) {
            throw new SessionException(
                Kind.NO_SUCH_CODE, "That is no code: on Steam it is a lobby's number");
          }
          return finder.refresh(lobby).thenApply(LobbyFinder::sessionOf);
        });
  }

  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    return ifOpen(
        () ->
            finder
                .locate(session)
                .thenCompose(listing -> finder.refresh(listing.lobby()))
                .thenApply(listing -> Reservation.ifJoinable(LobbyFinder.sessionOf(listing))));
  }

  /** Steam needs no socket, so the supplier is not asked. */
  @Override
  public CompletionStage<Line> dial(Session session, Supplier<? extends Transport> socket) {
    return ifOpen(() -> finder.locate(session).thenApply(listing -> lineTo(listing.host())));
  }

  private synchronized Line lineTo(long host) {
    if (closed) {
      throw closedFailure();
    }
    if (host == steam.ownId()) {
      throw new SessionException(Kind.INVALID, "A host joins its own game with connectLocal");
    }
    if (forClient != null && !forClient.isClosed()) {
      throw new SessionException(
          Kind.INVALID, "Steam carries one client at a time; close the other first");
    }
    forClient = new SteamTransport(steam, false, this::disposeIfUnused);
    return new Line(forClient, forClient.addressOf(host));
  }

  /** Leaves its lobbies. Games that are running go on. */
  @Override
  public void close() {
    closed = true;
    own.close(closedFailure());
    finder.close(closedFailure());
    disposeIfUnused();
  }

  private synchronized void disposeIfUnused() {
    if (closed
        && !disposed
        && (forServer == null || forServer.isClosed())
        && (forClient == null || forClient.isClosed())) {
      disposed = true;
      steam.dispose();
    }
  }

  private <T> CompletionStage<T> ifOpen(Supplier<CompletionStage<T>> operation) {
    try {
      return closed ? CompletableFuture.failedFuture(closedFailure()) : operation.get();
    } catch (SessionException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private static SessionException closedFailure() {
    return new SessionException(Kind.CLOSED, "The Steam provider is closed");
  }

  private final class Events implements SteamCalls.Events {
    @Override
    public void onLobbyCreated(long lobby, String result) {
      own.onCreated(lobby, result);
    }

    @Override
    public void onLobbyList(long[] lobbies) {
      finder.onLobbyList(lobbies);
    }

    @Override
    public void onLobbyData(long lobby, boolean exists) {
      finder.onLobbyData(lobby, exists);
    }

    @Override
    public void onSessionRequest(long user) {
      synchronized (SteamProvider.this) {
        if (forServer != null) {
          forServer.onSessionRequest(user);
        }
      }
    }

    @Override
    public void onJoinRequested(long lobby) {
      try {
        invitations.accept(Long.toUnsignedString(lobby));
      } catch (Throwable e) {
        // It must not unwind into Steam's native code.
        LOG.error("The listener for invitations threw", e);
      }
    }
  }
}
