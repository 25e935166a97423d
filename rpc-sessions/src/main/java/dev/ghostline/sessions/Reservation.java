package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A provider's leave to join. Immutable; any thread.
 *
 * @param session as it is now
 * @param ticket the login to present to its server, or null if the provider has none to give
 */
public record Reservation(Session session, @Nullable String ticket) {
  /** Refuses a null session. */
  public Reservation {
    requireNonNull(session);
  }

  /**
   * A reservation with no ticket, for a provider that holds no slots.
   *
   * @throws SessionException if the session is locked or full
   */
  public static Reservation ifJoinable(Session session) {
    if (session.isLocked()) {
      throw new SessionException(SessionException.Kind.LOCKED, "The match has started");
    }
    if (session.isFull()) {
      throw new SessionException(SessionException.Kind.FULL, "The session is full");
    }
    return new Reservation(session, null);
  }

  /** Never shows the ticket. */
  @Override
  public String toString() {
    return "Reservation[" + session.id() + "]";
  }
}
