package dev.ghostline.steam;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A session as a lobby's data. One value holds all of it, so that a reader never sees half a
 * change. Each thing that a search can ask for is a key of its own, named by a hash: Steam's keys
 * are short, and its text passes through JNI's own kind of UTF-8.
 */
final class LobbyData {
  /** The number is the format's version. */
  static final String SESSION = "ghostline1";

  /** k_cubChatMetadataMax, less the zero at the end. */
  private static final int MOST_VALUE_BYTES = 8191;

  private static final String YES = "1";

  /** A lobby's session, and the account that hosts it. Steam tells the owner only to members. */
  record Listing(long lobby, long host, Session session) {}

  private LobbyData() {}

  static Map<String, String> of(Session session, long host) {
    String line = LobbyWire.write(session).put("steam", Long.toUnsignedString(host)).toString();
    if (line.length() > MOST_VALUE_BYTES) {
      throw new SessionException(
          SessionException.Kind.INVALID,
          "The session and its builds take "
              + line.length()
              + " bytes, and Steam holds "
              + MOST_VALUE_BYTES);
    }
    Map<String, String> data =
        termsOf(
            session.settings().matchType(), session.settings().attributes(), session.isJoinable());
    data.put(idTerm(session.id()), YES);
    data.put(buildTerm(session.schemaHash()), YES);
    session.accepted().olderHashes().forEach(hash -> data.put(buildTerm(hash), YES));
    data.put(SESSION, line);
    return data;
  }

  static Map<String, String> filterOf(long schemaHash, SessionQuery query) {
    Map<String, String> filter =
        termsOf(query.matchType(), query.attributes(), query.joinableOnly());
    filter.put(buildTerm(schemaHash), YES);
    return filter;
  }

  static Map<String, String> filterOf(String sessionId) {
    return Map.of(idTerm(sessionId), YES);
  }

  /** Null if the lobby holds no session, as another game's under a shared app id. */
  static @Nullable Listing read(SteamCalls steam, long lobby) {
    try {
      Form form = Form.parse(steam.lobbyData(lobby, SESSION));
      return new Listing(
          lobby, Long.parseUnsignedLong(form.text("steam")), LobbyWire.readSession(form));
    } catch (IllegalArgumentException noSession) {
      return null;
    }
  }

  private static Map<String, String> termsOf(
      @Nullable String matchType, Map<String, String> attributes, boolean isJoinable) {
    Map<String, String> terms = new TreeMap<>();
    if (matchType != null) {
      terms.put(term("type\n" + matchType), YES);
    }
    attributes.forEach((name, value) -> terms.put(term("attribute\n" + name + "\n" + value), YES));
    if (isJoinable) {
      terms.put(term("joinable"), YES);
    }
    return terms;
  }

  private static String buildTerm(long hash) {
    return term("build\n" + hash);
  }

  private static String idTerm(String id) {
    return term("id\n" + id);
  }

  /** A collision does no harm, since what a search returns is checked again. */
  private static String term(String text) {
    return "g"
        + Long.toHexString(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getMostSignificantBits());
  }
}
