package dev.ghostline.sessions.http;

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
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.JoinCodes;
import dev.ghostline.sessions.internal.LobbyWire;
import dev.ghostline.sessions.internal.Workers;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Hosts and joins games behind home routers, with a lobby service as the meeting point. The two
 * ends connect directly where they can, and otherwise through the service's relay. Any thread.
 */
public final class InternetProvider implements PeerProvider {
  private static final int THREADS = 4;
  private static final int JOINS_AT_ONCE = 16;

  private final Workers requests = new Workers("lobby-client", THREADS);
  private final Workers joins = new Workers("path-search", JOINS_AT_ONCE);
  private final LobbyClient lobby;
  private final HostedListings listings;

  /** The last answer to a look-up, which saves the join that follows a round trip. */
  private final AtomicReference<@Nullable Whereabouts> latest = new AtomicReference<>();

  private InternetProvider(Builder builder) {
    lobby = new LobbyClient(builder.service, builder.token, builder.tls);
    listings = new HostedListings(lobby, builder.isPublic, builder.relayOnly);
  }

  /**
   * Starts to build a provider.
   *
   * @param service an {@code https} address, with the {@code #pin=} that the service printed if it
   *     did, or an {@code http} one on loopback
   */
  public static Builder builder(URI service) {
    return new Builder(service);
  }

  /** Whether a text has the form of a code, for a field that also takes an address. */
  public static boolean isCode(String text) {
    return JoinCodes.isCode(text);
  }

  @Override
  public void attach(
      NetServer server, String sessionId, @Nullable InetSocketAddress publicAddress) {
    listings.attach(server, sessionId, publicAddress);
  }

  @Override
  public CompletionStage<Void> publish(Session session, Set<String> identities) {
    return listings.publish(session);
  }

  @Override
  public @Nullable String codeOf(String sessionId) {
    return listings.codeOf(sessionId);
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    return listings.withdraw(sessionId);
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return requests.submit(
        () ->
            lobby.call(
                "GET",
                HostedWire.GAMES + "?" + LobbyWire.write(schemaHash, query),
                "",
                body -> LobbyWire.readPage(query, body)));
  }

  @Override
  public CompletionStage<Session> findByCode(String typed) {
    return requests.submit(
        () -> {
          String code = JoinCodes.parse(typed);
          return lookUp("code", code).game().session().withCode(code);
        });
  }

  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    return requests.submit(
        () -> {
          HostedWire.Game game = lookUp("id", session.id()).game();
          if (!game.isOpen()) {
            throw new SessionException(Kind.NOT_FOUND, "The host has ended this session");
          }
          return Reservation.ifJoinable(game.session());
        });
  }

  @Override
  public CompletionStage<Line> dial(Session session, Supplier<? extends Transport> socket) {
    Transport opened = socket.get();
    Whereabouts known = latest.getAndSet(null);
    CompletableFuture<Line> line =
        joins.submit(
            () -> {
              Whereabouts host =
                  known != null && known.isFreshFor(session) ? known : lookUp("id", session.id());
              return new PathSearch(lobby, requests, host, opened).run();
            });
    return line.whenComplete(
        (found, error) -> {
          if (error != null) {
            opened.close();
          }
        });
  }

  private Whereabouts lookUp(String by, String value) {
    Whereabouts found =
        lobby.post(HostedWire.LOOKUPS, new Form().put(by, value), Whereabouts::read);
    latest.set(found);
    return found;
  }

  /**
   * Waits up to 2 s for its sessions to be withdrawn. Games go on, but can no longer ask the lobby
   * service for a new path.
   */
  @Override
  public void close() {
    joins.close();
    requests.close();
    listings.close();
  }

  /** The provider's settings. One thread at a time. */
  public static final class Builder {
    private final URI service;
    private @Nullable Supplier<String> token;
    private @Nullable SSLSocketFactory tls;
    private boolean isPublic;
    private boolean relayOnly;

    private Builder(URI service) {
      this.service = requireNonNull(service);
    }

    /** Lets anyone find the sessions hosted here. By default only their code leads to them. */
    public Builder listPublicly() {
      isPublic = true;
      return this;
    }

    /**
     * Makes all players of the sessions hosted here come through the relay, so that none learns
     * another's address. Creating a session fails if the service has no relay.
     */
    public Builder relayOnly() {
      relayOnly = true;
      return this;
    }

    /**
     * Sets the player's bearer token, for a service that has accounts. It is asked for each
     * request, on a thread that may block.
     */
    public Builder token(Supplier<String> token) {
      this.token = requireNonNull(token);
      return this;
    }

    /** Trusts what a context does, in place of the JDK's authorities. A pin overrides it. */
    public Builder trust(SSLContext context) {
      tls = context.getSocketFactory();
      return this;
    }

    /**
     * Builds the provider, which connects when it is first used.
     *
     * @throws IllegalArgumentException if the address is none of a lobby service
     */
    public InternetProvider build() {
      return new InternetProvider(this);
    }
  }
}
