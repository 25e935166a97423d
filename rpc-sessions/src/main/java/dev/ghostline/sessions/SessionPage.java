package dev.ghostline.sessions;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search. A session that matches from the first page to the last is on exactly one of
 * them. Immutable; any thread.
 *
 * @param sessions in the provider's order
 * @param next the query for the next page, or null after the last
 */
public record SessionPage(List<Session> sessions, @Nullable SessionQuery next) {
  /** Copies the list. */
  public SessionPage {
    sessions = List.copyOf(sessions);
  }

  /**
   * The page of a provider whose cursor is the id of the last session before it.
   *
   * @param matches those after the query's cursor, by id; one more than its limit shows that
   *     another page follows
   */
  public static SessionPage of(SessionQuery query, List<Session> matches) {
    int limit = query.limit();
    return matches.size() <= limit
        ? new SessionPage(matches, null)
        : new SessionPage(matches.subList(0, limit), query.withCursor(matches.get(limit - 1).id()));
  }
}
