package dev.ghostline.sessions;

import java.util.Set;
import java.util.concurrent.CompletionStage;

/**
 * A place where sessions are listed. {@code dev.ghostline.sessions.testing.ProviderContract} checks
 * one.
 *
 * <p>Any thread may call it, and only {@link #close} may block. A stage may complete on any thread,
 * and fails with a {@link SessionException}. {@link Sessions} adds the timeout and the way to the
 * game thread.
 */
public interface SessionProvider extends AutoCloseable {
  /**
   * Lists a session, in place of any with its id, until it is withdrawn or this provider closes or
   * dies. The last call for an id counts. After a failure the provider goes on trying. One whose
   * cause is a {@link java.net.ConnectException} says that the list may not be up yet, and {@link
   * Sessions#create} waits for it.
   *
   * @param identities of those of its players who have one; their reservations are used up
   */
  CompletionStage<Void> publish(Session session, Set<String> identities);

  /** Takes a session that it published off the list. An unknown id is no error. */
  CompletionStage<Void> withdraw(String sessionId);

  /**
   * One page of the sessions that {@linkplain Session#accepts accept} this schema hash and match
   * the query.
   */
  CompletionStage<SessionPage> find(long schemaHash, SessionQuery query);

  /** Checks that this player can join now, and holds a slot if the provider is able to. */
  CompletionStage<Reservation> reserve(Session session);

  /** Withdraws its sessions and releases everything. Later calls fail as closed. */
  @Override
  void close();
}
