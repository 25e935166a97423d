package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.SessionException.Kind;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Hosts one session at a time, and finds and joins those of others.
 *
 * <p>Every operation returns at once. Its future completes on the game thread, in {@link #poll} or
 * through an {@linkplain #deliverOn executor}, and fails with a {@link SessionException}. Any
 * thread may start an operation, but for {@code create}.
 */
public final class Sessions implements AutoCloseable {
  private static final Log LOG = Log.of(Sessions.class);
  private static final long WATCH_MILLIS = 200;

  /** A lobby service limits a player's requests, so a search gives an empty page in the end. */
  private static final int MOST_PAGES_PASSED = 4;

  private final Schema schema;
  private final SessionProvider provider;
  private final ScheduledThreadPoolExecutor timer;
  private final Results results;
  private final Object lock = new Object();
  private volatile @Nullable Hosting hosting;

  private Sessions(Builder builder) {
    schema = builder.schema;
    provider = builder.provider != null ? builder.provider : LanProvider.builder().build();
    timer = new ScheduledThreadPoolExecutor(1, task -> Threads.daemon("sessions", task));
    timer.setRemoveOnCancelPolicy(true);
    results = new Results(timer, builder.timeout);
    var unused =
        timer.scheduleWithFixedDelay(
            this::watchServer, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Starts to build the sessions of a game with this schema. */
  public static Builder builder(Schema schema) {
    return new Builder(schema);
  }

  /**
   * Lists a server, in place of any session that is hosted here. From then on the entry follows its
   * players, those who come past the slots are refused, and the session ends with the server. A
   * provider that is not up yet is asked until the timeout. If the provider fails, no session is
   * left. On the server's game thread.
   */
  public CompletableFuture<Session> create(NetServer server, SessionSettings settings) {
    return createAt(server, settings, null);
  }

  /** The same for a server that players reach at another address than the one that it bound. */
  public CompletableFuture<Session> create(
      NetServer server, SessionSettings settings, InetSocketAddress publicAddress) {
    return createAt(server, settings, requireNonNull(publicAddress));
  }

  private CompletableFuture<Session> createAt(
      NetServer server, SessionSettings settings, @Nullable InetSocketAddress publicAddress) {
    String id = UUID.randomUUID().toString();
    FirstListing listing = new FirstListing(timer);
    CompletableFuture<Session> answer =
        results.ask(
            "Creating the session",
            () -> {
              if (server.isClosed()) {
                throw new SessionException(Kind.CLOSED, "The server is closed");
              }
              Session session =
                  new Session(
                      id,
                      settings,
                      schema.hash(),
                      server.serverIdentity(),
                      addressOf(server, publicAddress),
                      0,
                      false,
                      null,
                      server.acceptedBuilds(),
                      /* code= */ null);
              if (provider instanceof PeerProvider peers) {
                peers.attach(server, id, publicAddress);
              }
              return replaceWith(new Hosting(server, provider, session), listing);
            });
    return deliver(
        answer.exceptionally(
            error -> {
              abandon(id);
              SessionException failure = listing.explain(Results.explain(error));
              if (failure.kind() != Kind.CLOSED) {
                // A server that nobody can find looks healthy, and its game may not have listened.
                LOG.warn(
                    "No session was created, and nothing tries again: {}",
                    String.valueOf(failure.getMessage()));
              }
              throw failure;
            }));
  }

  private InetSocketAddress addressOf(NetServer server, @Nullable InetSocketAddress publicAddress) {
    if (provider instanceof PeerProvider) {
      // A list must not give away where players live. No name under "invalid" resolves (RFC 6761).
      return InetSocketAddress.createUnresolved("peer.invalid", 1);
    }
    SocketAddress address = publicAddress != null ? publicAddress : server.localAddress();
    if (!(address instanceof InetSocketAddress reachable)) {
      throw new SessionException(
          Kind.INVALID, PeerText.address(address) + " is no internet address");
    }
    return reachable;
  }

  private CompletionStage<Session> replaceWith(Hosting next, FirstListing listing) {
    synchronized (lock) {
      var unused = endHosting();
      hosting = next;
      return listing.publish(next);
    }
  }

  /** Changes the hosted session's settings. It keeps its id and its players. */
  public CompletableFuture<Session> update(SessionSettings settings) {
    return change("Updating the session", session -> session.withSettings(settings));
  }

  /** Marks the hosted session as started. That holds here at once, even if the provider fails. */
  public CompletableFuture<Session> start() {
    return change("Starting the session", Session::asStarted);
  }

  private CompletableFuture<Session> change(String what, UnaryOperator<Session> edit) {
    return deliver(
        results.ask(
            what,
            () -> {
              Hosting current = hosting;
              if (current == null) {
                throw new SessionException(Kind.NOT_FOUND, "No session is hosted here");
              }
              return current.change(edit);
            }));
  }

  /** Takes the hosted session, if any, off the list. The server and its players stay. */
  public CompletableFuture<Void> destroy() {
    return deliver(results.ask("Destroying the session", this::endHosting));
  }

  /** The session that is hosted here, or null. */
  public @Nullable Session hosted() {
    Hosting current = hosting;
    return current == null ? null : current.session();
  }

  /** Finds one page of the sessions that would accept this build, with its mods. */
  public CompletableFuture<SessionPage> find(SessionQuery query) {
    return deliver(results.ask("The search", () -> findWithMods(query, MOST_PAGES_PASSED)));
  }

  /** A provider matches the game's hash alone. A page of which nothing is left is passed over. */
  private CompletionStage<SessionPage> findWithMods(SessionQuery query, int pagesToPass) {
    return provider
        .find(schema.hash(), query)
        .thenCompose(
            page -> {
              List<Session> open =
                  page.sessions().stream()
                      .filter(session -> session.accepted().hasRequiredMods(schema))
                      .collect(Backports.toList());
              SessionQuery next = page.next();
              return open.isEmpty() && !page.sessions().isEmpty() && next != null && pagesToPass > 0
                  ? findWithMods(next, pagesToPass - 1)
                  : CompletableFuture.completedFuture(new SessionPage(open, next));
            });
  }

  /**
   * Reserves a slot and builds a client that pins the session's key. A ticket from the provider
   * stands in for the builder's login, and the builder is not changed. The client has not been
   * ticked: add its listeners, and it connects like any other.
   *
   * <p>A builder that {@linkplain NetClient.Builder#rejoin rejoins} goes straight to the server,
   * which alone knows the token. The session may be full, locked or no longer listed, and the
   * provider may be down. It gets neither a slot nor a ticket, so a false token gains nothing. A
   * {@link PeerProvider} is still needed, to find the way.
   *
   * @param transport opened only once the slot is there, as by {@code NettyTransport::open}
   */
  public CompletableFuture<NetClient> join(
      Session session, NetClient.Builder client, Supplier<? extends Transport> transport) {
    return new Joining(schema, provider, results, client, transport).join(session);
  }

  /**
   * Joins the session with a {@linkplain Session#code code}, in any letter case and with or without
   * spaces. The provider must be a {@link PeerProvider}.
   */
  public CompletableFuture<NetClient> join(
      String code, NetClient.Builder client, Supplier<? extends Transport> transport) {
    return new Joining(schema, provider, results, client, transport).join(() -> lookUp(code));
  }

  /** The session with a code, to show before joining it. It may be full, or of another build. */
  public CompletableFuture<Session> findByCode(String code) {
    return deliver(results.ask("Looking up the code", () -> lookUp(code)));
  }

  private CompletionStage<Session> lookUp(String code) {
    if (!(provider instanceof PeerProvider peers)) {
      throw new SessionException(
          Kind.INVALID, "This provider has no codes; use an InternetProvider");
    }
    return peers.findByCode(code);
  }

  /**
   * Completes futures through an executor, such as a {@link NetServer} or an engine's queue,
   * instead of in {@link #poll}. Once it rejects tasks, they complete on any thread.
   */
  public void deliverOn(Executor gameThread) {
    results.deliverOn(requireNonNull(gameThread));
  }

  /** Completes the futures whose answers have come. Call it each frame, on the game thread. */
  public void poll() {
    results.poll();
  }

  /**
   * Polls until a future completes, for a program that has no loop yet. On the game thread.
   *
   * @throws SessionException if that is what the future failed with
   */
  public <T> T await(CompletableFuture<T> result) throws InterruptedException {
    return results.await(result);
  }

  /** Destroys the hosted session, closes the provider and fails what is unfinished. Game thread. */
  @Override
  public void close() {
    if (!timer.isShutdown()) {
      timer.shutdownNow();
      try {
        var unused = endHosting();
        provider.close();
      } finally {
        results.close();
      }
    }
  }

  private <T> CompletableFuture<T> deliver(CompletableFuture<T> answer) {
    return results.deliver(answer, value -> value);
  }

  private void watchServer() {
    Hosting current = hosting;
    if (current != null && current.hasLostItsServer()) {
      abandon(current.session().id());
    }
  }

  private void abandon(String id) {
    synchronized (lock) {
      Session current = hosted();
      if (current != null && current.id().equals(id)) {
        var unused = endHosting();
      }
    }
  }

  private CompletionStage<Void> endHosting() {
    synchronized (lock) {
      Hosting ending = hosting;
      hosting = null;
      return ending == null ? CompletableFuture.completedFuture(null) : ending.end();
    }
  }

  /** The settings of {@link Sessions}. One thread at a time. */
  public static final class Builder {
    /** The most that a timer can count. */
    private static final Duration ENDLESS = Duration.ofNanos(Long.MAX_VALUE);

    private final Schema schema;
    private @Nullable SessionProvider provider;
    private Duration timeout = Duration.ofSeconds(10);

    private Builder(Schema schema) {
      this.schema = requireNonNull(schema);
    }

    /** Replaces the default {@link LanProvider}. The sessions own the provider, and close it. */
    public Builder provider(SessionProvider provider) {
      this.provider = requireNonNull(provider);
      return this;
    }

    /** Sets how long an operation may take. 10 s by default. */
    public Builder timeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero()) {
        throw new IllegalArgumentException("The timeout must be positive, but is " + timeout);
      }
      this.timeout = timeout.compareTo(ENDLESS) < 0 ? timeout : ENDLESS;
      return this;
    }

    /** Builds the sessions. Nothing is sent or bound until the first operation. */
    public Sessions build() {
      return new Sessions(this);
    }
  }
}
