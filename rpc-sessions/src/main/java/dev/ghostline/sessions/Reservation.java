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

  /** Never shows the ticket. */
  @Override
  public String toString() {
    return "Reservation[" + session.id() + "]";
  }
}
