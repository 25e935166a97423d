package dev.ghostline.fleet;

import static java.util.Objects.requireNonNull;

import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.internal.LobbyWire;
import dev.ghostline.sessions.internal.Workers;
import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Lists sessions in Redis or Valkey, for servers and the {@link LobbyService}. Players never hold
 * one: they use {@code HttpProvider}. Any thread.
 */
public final class RedisProvider implements SessionProvider {
  private static final int SEARCH_THREADS = 4;

  final Directory directory;
  private final RedisScript script;
  private final Listings listings;
  private final URI uri;
  private final String namespace;
  private final Workers searches = new Workers("redis-search", SEARCH_THREADS);

  private RedisProvider(Builder builder) {
    uri = builder.uri;
    namespace = builder.namespace;
    script = new RedisScript(builder.uri, "directory.lua");
    directory = new Directory(script, builder.namespace);
    listings = new Listings(directory, builder.expiry);
  }

  /**
   * Starts to build a provider.
   *
   * @param uri {@code redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]}, or {@code rediss://} for
   *     TLS
   */
  public static Builder builder(URI uri) {
    return new Builder(uri);
  }

  @Override
  public CompletionStage<Void> publish(Session session, Set<String> identities) {
    InetAddress host = session.address().getAddress();
    if (host != null && host.isAnyLocalAddress()) {
      return invalid(
          "The server is bound to every address, so give create the one that players reach");
    }
    try {
      // Here, since on the writer's thread one bad entry would hold up the others.
      var unused = LobbyWire.write(session);
    } catch (IllegalArgumentException e) {
      return invalid("Cannot list the session: " + e.getMessage());
    }
    return listings.publish(session, identities);
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    return listings.withdraw(sessionId);
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return searches.submit(() -> directory.find(schemaHash, query));
  }

  /** Always fails: a slot is held for a player whom the lobby service has authenticated. */
  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    return invalid("A player joins a fleet through its lobby service, with HttpProvider");
  }

  /** No namespace has a colon, so these keys never meet a fleet's. */
  MeetingStore newMeetingStore() {
    String hosted = namespace + ":hosted";
    return new RedisMeetings(
        new RedisScript(uri, "meetings.lua"), hosted, new Directory(script, hosted));
  }

  private static <T> CompletionStage<T> invalid(String message) {
    return CompletableFuture.failedFuture(
        new SessionException(SessionException.Kind.INVALID, message));
  }

  /** Waits up to 2 s for its sessions to be withdrawn. */
  @Override
  public void close() {
    listings.close();
    searches.close();
    script.close();
  }

  /** A Redis provider's settings. One thread at a time. */
  public static final class Builder {
    private final URI uri;
    private String namespace = "ghostline";
    private Duration expiry = Duration.ofSeconds(15);

    private Builder(URI uri) {
      this.uri = requireNonNull(uri);
    }

    /** Sets what all keys begin with, so that fleets can share a Redis. "ghostline" by default. */
    public Builder namespace(String namespace) {
      this.namespace = RedisScript.checkNamespace(namespace);
      return this;
    }

    /**
     * Sets how long a dead server stays listed. A live one renews three times as often. 15 s by
     * default.
     */
    public Builder expiry(Duration expiry) {
      if (expiry.toMillis() < 100) {
        throw new IllegalArgumentException("The expiry is at least 100 ms, not " + expiry);
      }
      this.expiry = expiry;
      return this;
    }

    /**
     * Builds the provider, which connects when it is first used.
     *
     * @throws IllegalArgumentException if the address is none of Redis
     */
    public RedisProvider build() {
      return new RedisProvider(this);
    }
  }
}
