package dev.ghostline.sessions;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers what is published, and answers as a test has set. */
final class ScriptedProvider implements SessionProvider {
  final Map<String, Session> listed = new ConcurrentHashMap<>();
  Set<String> identities;
  CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
  CompletableFuture<SessionPage> page =
      CompletableFuture.completedFuture(new SessionPage(List.of(), null));
  Reservation reservation;

  @Override
  public CompletionStage<Void> publish(Session session, Set<String> identities) {
    listed.put(session.id(), session);
    this.identities = identities;
    return written;
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    listed.remove(sessionId);
    return written;
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return page;
  }

  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    return CompletableFuture.completedFuture(
        reservation == null ? new Reservation(session, null) : reservation);
  }

  @Override
  public void close() {}
}
