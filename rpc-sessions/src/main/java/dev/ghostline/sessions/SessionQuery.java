package dev.ghostline.sessions;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which sessions to find. Text is compared exactly. Immutable; any thread.
 *
 * @param matchType the match type that they have, or null for any
 * @param attributes attributes that they all have, with these values
 * @param joinableOnly whether to leave out those that are full or locked
 * @param limit the most on one page; 1 to 200
 * @param cursor where the page begins, in the provider's own terms; empty for the first
 */
public record SessionQuery(
    @Nullable String matchType,
    Map<String, String> attributes,
    boolean joinableOnly,
    int limit,
    String cursor) {
  /** The first 50 sessions that can be joined. */
  public static final SessionQuery ANY = new SessionQuery(null, Map.of(), true, 50, "");

  private static final int LARGEST_PAGE = 200;

  /** Throws {@link IllegalArgumentException} for a value that is out of its bounds. */
  public SessionQuery {
    if (matchType != null) {
      Texts.name("A match type", matchType);
    }
    attributes = Texts.attributes(attributes);
    if (limit < 1 || limit > LARGEST_PAGE) {
      throw new IllegalArgumentException(
          "A page holds 1 to " + LARGEST_PAGE + " sessions, not " + limit);
    }
    requireNonNull(cursor);
  }

  /** The first 50 sessions of a match type that can be joined. */
  public static SessionQuery of(String matchType) {
    return new SessionQuery(requireNonNull(matchType), Map.of(), true, ANY.limit, "");
  }

  /** This query, narrowed by an attribute. */
  public SessionQuery withAttribute(String name, String value) {
    return new SessionQuery(
        matchType, Texts.with(attributes, name, value), joinableOnly, limit, cursor);
  }

  /** This query, with full and locked sessions too. */
  public SessionQuery includingUnjoinable() {
    return new SessionQuery(matchType, attributes, false, limit, cursor);
  }

  /** This query with another size of page. */
  public SessionQuery withLimit(int sessions) {
    return new SessionQuery(matchType, attributes, joinableOnly, sessions, cursor);
  }

  /** This query for a later page. For providers; games use {@link SessionPage#next()}. */
  public SessionQuery withCursor(String position) {
    return new SessionQuery(matchType, attributes, joinableOnly, limit, position);
  }

  /** Whether a session passes the filters. */
  public boolean matches(Session session) {
    return (matchType == null || matchType.equals(session.settings().matchType()))
        && (!joinableOnly || session.isJoinable())
        && session.settings().attributes().entrySet().containsAll(attributes.entrySet());
  }
}
