package dev.ghostline.sessions;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.PeerProvider.Line;
import dev.ghostline.sessions.SessionException.Kind;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** One join: a reservation, a way to the host if the provider finds those, and then a client. */
final class Joining {
  private static final String WHAT = "Joining the session";

  private final CompletableFuture<NetClient> result = new CompletableFuture<>();
  private final Schema schema;
  private final SessionProvider provider;
  private final Results results;
  private final NetClient.Builder client;
  private final Supplier<? extends Transport> transport;

  Joining(
      Schema schema,
      SessionProvider provider,
      Results results,
      NetClient.Builder client,
      Supplier<? extends Transport> transport) {
    this.schema = schema;
    this.provider = provider;
    this.results = results;
    this.client = client;
    this.transport = transport;
  }

  CompletableFuture<NetClient> join(Session session) {
    return connect(results.ask(WHAT, () -> reserve(session)));
  }

  /** A session that has just been looked up needs no second question. */
  CompletableFuture<NetClient> join(Supplier<CompletionStage<Session>> lookUp) {
    return connect(results.ask(WHAT, () -> lookUp.get().thenApply(this::admit)));
  }

  private CompletionStage<Reservation> reserve(Session chosen) {
    checkBuild(chosen);
    if (client.hasRejoinToken()) {
      return CompletableFuture.completedFuture(new Reservation(chosen, null));
    }
    return provider
        .reserve(chosen)
        .thenApply(
            reservation -> {
              if (!reservation.session().key().equals(chosen.key())) {
                throw new SessionException(Kind.NOT_FOUND, "The session now has another key");
              }
              return reservation;
            });
  }

  private Reservation admit(Session session) {
    checkBuild(session);
    return client.hasRejoinToken()
        ? new Reservation(session, null)
        : Reservation.ifJoinable(session);
  }

  private void checkBuild(Session session) {
    if (!session.accepts(schema.hash())) {
      throw new SessionException(
          Kind.SCHEMA_MISMATCH,
          "The session's server was built from other classes, or speaks another protocol version");
    }
    if (!session.accepted().hasRequiredMods(schema)) {
      throw new SessionException(
          Kind.SCHEMA_MISMATCH, "The session's server requires a mod that this build lacks");
    }
  }

  private CompletableFuture<NetClient> connect(CompletableFuture<Reservation> answer) {
    results.deliver(answer, result, this::onReserved);
    return result;
  }

  private void onReserved(Reservation reservation) {
    results.checkOpen();
    Session session = reservation.session();
    // The caller may use the builder again, for a server that must not see this ticket.
    NetClient.Builder pinned = client.copy().pin(session.key());
    String ticket = reservation.ticket();
    if (ticket != null) {
      pinned.login(ticket);
    }
    if (provider instanceof PeerProvider peers) {
      results.deliver(
          results.ask(
              "Reaching the host", () -> peers.dial(session, transport).thenApply(this::guard)),
          result,
          line -> {
            results.checkOpen();
            result.complete(pinned.connect(line.transport(), line.host()));
          });
    } else {
      result.complete(pinned.connect(transport.get(), session.address()));
    }
  }

  /** A line may come after the timeout, or after the game has cancelled. */
  private Line guard(Line line) {
    var unused =
        result.whenComplete(
            (joined, error) -> {
              if (error != null) {
                line.transport().close();
              }
            });
    return line;
  }
}
