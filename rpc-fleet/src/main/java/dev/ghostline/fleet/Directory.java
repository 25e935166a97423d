package dev.ghostline.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The operations of {@code directory.lua}, in terms of sessions. Any thread; each blocks.
 *
 * <p>A term names one index: a schema that is accepted, a match type or none, and an attribute or
 * none. So a search with up to one attribute reads exactly its results. Its parts are joined by
 * line feeds and terms by tabs, neither of which a session's text can hold.
 */
final class Directory {
  private static final String ANY_TYPE = "";

  /** Redis serves nobody else meanwhile. */
  private static final int WITHDRAWALS_AT_ONCE = 128;

  private final RedisScript script;
  private final String prefix;

  Directory(RedisScript script, String namespace) {
    this.script = script;
    prefix = namespace + ":";
  }

  void publish(Session session, Set<String> identities, Duration expiry) {
    StringJoiner terms = new StringJoiner("\t");
    Set<Long> builds = new TreeSet<>(session.accepted().olderHashes());
    builds.add(session.schemaHash());
    for (long build : builds) {
      for (String type : List.of(ANY_TYPE, session.settings().matchType())) {
        terms.add(term(build, type));
        attributeTerms(build, type, session.settings().attributes()).forEach(terms::add);
      }
    }
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                session.id(),
                LobbyWire.write(session),
                terms,
                session.settings().slots(),
                session.players(),
                session.isLocked(),
                expiry.toMillis()));
    arguments.addAll(identities);
    run("publish", arguments);
  }

  void withdraw(List<String> ids) {
    for (int from = 0; from < ids.size(); from += WITHDRAWALS_AT_ONCE) {
      run("withdraw", ids.subList(from, Math.min(ids.size(), from + WITHDRAWALS_AT_ONCE)));
    }
  }

  SessionPage find(long schemaHash, SessionQuery query) {
    String type = requireNonNullElse(query.matchType(), ANY_TYPE);
    String terms =
        query.attributes().isEmpty()
            ? term(schemaHash, type)
            : String.join("\t", attributeTerms(schemaHash, type, query.attributes()));
    List<Session> found = new ArrayList<>();
    String after = query.cursor();
    do {
      List<String> answer =
          run(
              "find",
              List.of(query.joinableOnly(), terms, after, query.limit() + 1 - found.size()));
      after = answer.get(0);
      for (int i = 1; i < answer.size(); i += 2) {
        found.add(sessionAt(answer, i));
      }
    } while (!after.isEmpty());
    return SessionPage.of(query, found);
  }

  /** Holds a slot until the player arrives or the time is up. */
  Session reserve(String id, String player, Duration hold) {
    return held(run("reserve", List.of(id, player, hold.toMillis())));
  }

  /** The same, unless the player's address has its most unused reservations. */
  Session reserve(String id, String player, Duration hold, String address, int mostPerAddress) {
    return held(run("reserve", List.of(id, player, hold.toMillis(), address, mostPerAddress)));
  }

  private static Session held(List<String> answer) {
    return switch (answer.get(0)) {
      case "HELD" -> sessionAt(answer, 1);
      case "FULL" -> throw new SessionException(Kind.FULL, "The session is full");
      case "LOCKED" -> throw new SessionException(Kind.LOCKED, "The match has started");
      case "BUSY" ->
          throw new SessionException(Kind.BUSY, "This player has too many unused reservations");
      case "IN_DEBT" ->
          throw new SessionException(
              Kind.BUSY,
              "This player has kept slots for too long without joining; try again later");
      case "CROWDED" ->
          throw new SessionException(Kind.BUSY, "This address has too many unused reservations");
      default -> throw new SessionException(Kind.NOT_FOUND, "The session is gone");
    };
  }

  private static Session sessionAt(List<String> answer, int index) {
    try {
      Session session = LobbyWire.readSession(Form.parse(answer.get(index)));
      int taken = Integer.parseInt(answer.get(index + 1));
      return session.withPlayers(
          Math.max(session.players(), Math.min(taken, session.settings().slots())));
    } catch (IllegalArgumentException e) {
      throw new SessionException(
          Kind.UNAVAILABLE, "Redis holds an entry that is no session: " + e.getMessage(), e);
    }
  }

  private static String term(long schemaHash, String type) {
    return Long.toHexString(schemaHash) + "\n" + type;
  }

  private static List<String> attributeTerms(
      long schemaHash, String type, Map<String, String> attributes) {
    return attributes.entrySet().stream()
        .map(each -> term(schemaHash, type) + "\n" + each.getKey() + "\n" + each.getValue())
        .toList();
  }

  private List<String> run(String operation, Collection<?> arguments) {
    return script.run(
        Stream.concat(Stream.of(prefix, operation), arguments.stream().map(Object::toString))
            .toList());
  }
}
