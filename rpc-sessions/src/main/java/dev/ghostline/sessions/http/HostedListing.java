package dev.ghostline.sessions.http;

import dev.ghostline.NetServer;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.JoinCodes;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.HostTransport;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One session's entry in the lobby service. Any thread may change it, and the writer's thread sends
 * the latest state. A session that is withdrawn while its server runs keeps a closed entry, through
 * which its players can still find a new path.
 */
final class HostedListing {
  private static final Log LOG = Log.of(InternetProvider.class);

  /** The service keeps an entry for 15 s, and the JDK an idle connection for 5. */
  private static final long RENEWAL_NS = 4 * Nanos.SECOND;

  private static final long RETRY_NS = Nanos.SECOND;

  /** This machine's addresses can change, and listing them can be slow. */
  private static final long SETUP_NS = 60 * Nanos.SECOND;

  private record Attachment(
      NetServer server, HostTransport transport, @Nullable InetSocketAddress publicAddress) {}

  private record Receipt(String code, HostedWire.Servers servers) {}

  private final LobbyClient lobby;
  private final String id;
  private final boolean isPublic;
  private final boolean relayOnly;
  private final Runnable wakeWriter;
  private final Consumer<Candidates> listener = this::onCandidates;

  private @Nullable Session session;
  private @Nullable Attachment attachment;
  private Candidates candidates = Candidates.NONE;
  private boolean isOpen = true;
  private boolean hasEnded;
  private boolean isDirty;
  private CompletableFuture<Void> nextWrite = new CompletableFuture<>();
  private volatile CompletableFuture<Void> writeUnderWay = nextWrite;
  private volatile @Nullable String code;
  private volatile @Nullable OfferReader reader;

  // The writer's. The service derives the code from the secret, so it outlasts a restart there.
  private String secret = HostedWire.newSecret();
  private long dueAtNs = System.nanoTime();
  private HostedWire.@Nullable Servers servers;
  private @Nullable Candidates readingAt;
  private long configuredAtNs;
  private boolean isFailing;

  HostedListing(
      LobbyClient lobby, String id, boolean isPublic, boolean relayOnly, Runnable wakeWriter) {
    this.lobby = lobby;
    this.id = id;
    this.isPublic = isPublic;
    this.relayOnly = relayOnly;
    this.wakeWriter = wakeWriter;
  }

  void attach(NetServer server, HostTransport transport, @Nullable InetSocketAddress address) {
    synchronized (this) {
      attachment = new Attachment(server, transport, address);
    }
    transport.setListener(listener);
  }

  /** Another session has taken the server over. */
  synchronized void detachFrom(NetServer server) {
    if (attachment != null && attachment.server() == server) {
      attachment = null;
      var unused = change();
    }
  }

  private synchronized void onCandidates(Candidates changed) {
    candidates = changed;
    var unused = change();
  }

  synchronized CompletionStage<Void> publish(Session changed) {
    session = changed;
    isOpen = true;
    return change();
  }

  synchronized CompletionStage<Void> withdraw() {
    isOpen = false;
    return hasEnded ? CompletableFuture.completedFuture(null) : change();
  }

  /** Withdraws it altogether. */
  synchronized void end() {
    attachment = null;
    var unused = withdraw();
  }

  void abandon(SessionException why) {
    CompletableFuture<Void> waiting;
    synchronized (this) {
      hasEnded = true;
      waiting = nextWrite;
    }
    stopReading();
    writeUnderWay.completeExceptionally(why);
    waiting.completeExceptionally(why);
  }

  @Nullable String code() {
    return code;
  }

  synchronized boolean hasEnded() {
    return hasEnded;
  }

  private CompletionStage<Void> change() {
    isDirty = true;
    wakeWriter.run();
    return nextWrite;
  }

  /** On the writer's thread. No lock is held while it blocks, or while a future completes. */
  void writeIfDue() {
    HostedWire.Game game;
    Attachment attached;
    synchronized (this) {
      attached = attachment;
      boolean ends = !isOpen && (attached == null || attached.server().isClosed() || code == null);
      if (hasEnded
          || !(ends || (session != null && (isDirty || System.nanoTime() - dueAtNs >= 0)))) {
        return;
      }
      hasEnded = ends;
      game =
          ends || session == null
              ? null
              : new HostedWire.Game(session, candidates, isPublic, relayOnly, isOpen);
      isDirty = false;
      writeUnderWay = nextWrite;
      nextWrite = new CompletableFuture<>();
    }
    try {
      if (game == null) {
        remove();
      } else {
        write(game, attached);
      }
      dueAtNs = System.nanoTime() + RENEWAL_NS;
      isFailing = false;
      writeUnderWay.complete(null);
    } catch (RuntimeException | Error e) {
      if (code != null && game != null && !isFailing) {
        LOG.warn("The game goes on, but nobody can join it for now: {}", e.toString());
      }
      dueAtNs = System.nanoTime() + RETRY_NS;
      isFailing = true;
      writeUnderWay.completeExceptionally(e);
    }
  }

  private void write(HostedWire.Game game, @Nullable Attachment attached) {
    Receipt receipt;
    try {
      receipt =
          lobby.post(
              HostedWire.GAMES,
              HostedWire.write(game).put("secret", secret),
              form ->
                  new Receipt(JoinCodes.parse(form.text("code")), HostedWire.readServers(form)));
    } catch (SessionException e) {
      if (e.kind() != Kind.LOCKED || code != null) {
        throw e;
      }
      // Another host has this code. The service limits how often one may try.
      secret = HostedWire.newSecret();
      write(game, attached);
      return;
    }
    code = receipt.code();
    if (attached == null) {
      stopReading();
      return;
    }
    if (!receipt.servers().equals(servers) || System.nanoTime() - configuredAtNs > SETUP_NS) {
      servers = receipt.servers();
      configuredAtNs = System.nanoTime();
      HostTransport transport = attached.transport();
      transport.configureFor(
          listener,
          Setups.of(
              lobby,
              receipt.servers(),
              transport.localAddress(),
              attached.publicAddress(),
              relayOnly));
    }
    // A router that has forgotten the socket has forgotten the long poll's connection too.
    if (!game.candidates().equals(readingAt) && !hasEnded()) {
      readingAt = game.candidates();
      stopReading();
      reader = OfferReader.start(lobby, credentials(), attached.transport());
    }
  }

  private void remove() {
    stopReading();
    if (code != null) {
      var unused = lobby.post(HostedWire.WITHDRAWALS, credentials(), form -> form);
    }
  }

  private Form credentials() {
    return new Form().put("id", id).put("secret", secret);
  }

  private void stopReading() {
    OfferReader running = reader;
    if (running != null) {
      running.stop();
    }
  }
}
