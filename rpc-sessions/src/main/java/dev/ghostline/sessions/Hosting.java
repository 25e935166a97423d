package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.platform.Log;
import dev.ghostline.net.Registration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One session of one server: follows its players, and keeps the provider's entry current. */
final class Hosting {
  private static final Log LOG = Log.of(Sessions.class);

  private final NetServer server;
  private final SessionProvider provider;
  private final List<Registration> listeners;
  private final Set<PlayerController> seated = new HashSet<>();
  private final Set<String> identities = new HashSet<>();

  private Session session;
  private boolean ended;

  /** On the server's game thread. Everything else is for any thread. */
  Hosting(NetServer server, SessionProvider provider, Session session) {
    this.server = server;
    this.provider = provider;
    server.players().forEach(this::seat);
    this.session = session.withPlayers(seated.size());
    listeners =
        List.of(
            server.checkAdmission(this::onAdmit),
            server.onJoin(this::onJoin),
            server.onLeave((player, reason) -> onLeave(player)));
  }

  synchronized Session session() {
    return withCode(session);
  }

  private Session withCode(Session listed) {
    return provider instanceof PeerProvider peers
        ? listed.withCode(peers.codeOf(listed.id()))
        : listed;
  }

  boolean hasLostItsServer() {
    return server.isClosed();
  }

  /** Publishes under the lock, so that the provider hears of changes in their order. */
  synchronized CompletionStage<Session> change(UnaryOperator<Session> edit) {
    Session changed = edit.apply(session);
    session = changed;
    return ended
        ? Backports.failedFuture(
            new SessionException(SessionException.Kind.NOT_FOUND, "The session has been destroyed"))
        : tell(() -> provider.publish(changed, Set.copyOf(identities)))
            .thenApply(done -> withCode(changed));
  }

  synchronized CompletionStage<Void> end() {
    ended = true;
    try {
      server.execute(() -> listeners.forEach(Registration::remove));
    } catch (RejectedExecutionException serverIsClosed) {
      // Its listeners went with it.
    }
    return tell(() -> provider.withdraw(session.id()));
  }

  /** A provider may be the game's own. What it throws must not end the timer or a player's join. */
  private static CompletionStage<Void> tell(Supplier<CompletionStage<Void>> call) {
    try {
      return requireNonNull(call.get(), "The session provider returned null");
    } catch (Throwable e) {
      LOG.error("The session provider threw, where it should fail its stage", e);
      return Backports.failedFuture(e);
    }
  }

  /** The server has the last word on slots: a provider may hold none, or have lost them. */
  private synchronized Admission onAdmit(Admission admitted) {

    // One who is seated takes no second slot: they replace their own connection.
    return ended || identities.contains(admitted.identity()) || session.isJoinable()
        ? admitted
        : Admission.refuse(session.isLocked() ? "the match has started" : "the session is full");
  }

  private synchronized void onJoin(PlayerController player) {
    if (!ended && !seated.contains(player)) {

      seat(player);
      recount();
    }
  }

  private synchronized void onLeave(PlayerController player) {
    if (!ended && seated.remove(player)) {
      identities.remove(player.identity());

      recount();
    }
  }

  private void seat(PlayerController player) {
    seated.add(player);
    String identity = player.identity();
    if (identity != null) {
      identities.add(identity);
    }
  }

  private void recount() {
    // Nobody waits for this: a provider that fails goes on trying.
    var unused = change(old -> old.withPlayers(seated.size()));
  }
}
