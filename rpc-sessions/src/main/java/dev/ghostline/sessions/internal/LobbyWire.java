package dev.ghostline.sessions.internal;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.AcceptedBuilds;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import java.io.BufferedReader;
import java.io.StringReader;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a lobby service and its clients say. Each line is a {@link Form}, and unknown fields are
 * ignored. Reading something else throws IllegalArgumentException.
 *
 * <pre>
 * GET  v1/sessions?schema [type] [a.NAME ...] [joinable] [limit] [cursor]
 *      count [next], then a line for each session
 * POST v1/reservations?session
 *      a session and its ticket
 *
 * session  id type slots joinInProgress a.NAME ... schema [older] [mods] key host port players started
 * older    hashes with a dot between them
 * mods     the same for the versions of each required mod, with a star between the mods
 * failure  error message
 * </pre>
 */
public final class LobbyWire {
  public static final String SESSIONS = "v1/sessions";
  public static final String RESERVATIONS = "v1/reservations";

  private static final String ATTRIBUTE = "a.";
  private static final Pattern HOST = Pattern.compile("[A-Za-z0-9_.:%-]{1,253}");

  private LobbyWire() {}

  public static Form write(Session session) {
    SessionSettings settings = session.settings();
    AcceptedBuilds accepted = session.accepted();
    return new Form()
        .put("id", session.id())
        .put("type", settings.matchType())
        .put("slots", settings.slots())
        .put("joinInProgress", settings.joinInProgress())
        .putAll(ATTRIBUTE, settings.attributes())
        .put("schema", session.schemaHash())
        .put("older", emptyAsNull(textOf(accepted.olderHashes())))
        .put(
            "mods",
            emptyAsNull(
                accepted.requiredMods().stream()
                    .map(LobbyWire::textOf)
                    .collect(Collectors.joining("*"))))
        .put("key", session.key())
        .put("host", checkedHost(session.address().getHostString()))
        .put("port", session.address().getPort())
        .put("players", session.players())
        .put("started", session.started());
  }

  /** The address is left unresolved: a list must not cost a look-up for each line. */
  public static Session readSession(Form form) {
    return new Session(
        form.text("id"),
        new SessionSettings(
            form.text("type"),
            form.count("slots"),
            form.all(ATTRIBUTE),
            form.flag("joinInProgress")),
        readSchemaHash(form),
        ServerIdentity.parse(form.text("key")),
        InetSocketAddress.createUnresolved(checkedHost(form.text("host")), form.count("port")),
        form.count("players"),
        form.flag("started"),
        null,
        new AcceptedBuilds(
            hashesOf(form.optional("older")),
            split(form.optional("mods"), "\\*")
                .map(LobbyWire::hashesOf)
                .collect(Backports.toList())),
        /* code= */ null);
  }

  private static String textOf(Set<Long> hashes) {
    return hashes.stream().map(Object::toString).collect(Collectors.joining("."));
  }

  private static Set<Long> hashesOf(@Nullable String text) {
    return split(text, "\\.").map(Long::valueOf).collect(Collectors.toSet());
  }

  private static Stream<String> split(@Nullable String text, String separator) {
    return text == null ? Stream.empty() : Stream.of(text.split(separator, -1));
  }

  private static @Nullable String emptyAsNull(String text) {
    return text.isEmpty() ? null : text;
  }

  private static String checkedHost(String host) {
    if (!HOST.matcher(host).matches()) {
      throw new IllegalArgumentException("\"" + host + "\" is no host name or address");
    }
    return host;
  }

  public static Form write(long schemaHash, SessionQuery query) {
    return new Form()
        .put("schema", schemaHash)
        .put("type", query.matchType())
        .putAll(ATTRIBUTE, query.attributes())
        .put("joinable", query.joinableOnly())
        .put("limit", query.limit())
        .put("cursor", query.cursor());
  }

  public static long readSchemaHash(Form form) {
    return form.number("schema", Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public static SessionQuery readQuery(Form form) {
    return new SessionQuery(
        form.optional("type"),
        form.all(ATTRIBUTE),
        form.optional("joinable") == null || form.flag("joinable"),
        form.optional("limit") == null ? SessionQuery.ANY.limit() : form.count("limit"),
        requireNonNullElse(form.optional("cursor"), ""));
  }

  public static String write(SessionPage page) {
    SessionQuery next = page.next();
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        new Form()
            .put("count", page.sessions().size())
            .put("next", next == null ? null : next.cursor())
            .toString());
    page.sessions().forEach(session -> lines.add(write(session).toString()));
    return lines.toString();
  }

  public static SessionPage readPage(SessionQuery query, String body) {
    List<Form> lines =
        new BufferedReader(new StringReader(body))
            .lines()
            .map(Form::parse)
            .collect(Backports.toList());
    if (lines.isEmpty() || lines.get(0).count("count") != lines.size() - 1) {
      throw new IllegalArgumentException("The list is incomplete");
    }
    String next = lines.get(0).optional("next");
    return new SessionPage(
        lines.stream().skip(1).map(LobbyWire::readSession).collect(Backports.toList()),
        next == null ? null : query.withCursor(next));
  }

  public static Form write(Reservation reservation) {
    return write(reservation.session()).put("ticket", reservation.ticket());
  }

  public static Reservation readReservation(Form form) {
    return new Reservation(readSession(form), form.text("ticket"));
  }

  public static Form write(SessionException failure) {
    return new Form().put("error", failure.kind()).put("message", failure.getMessage());
  }

  public static SessionException readFailure(Form form) {
    return new SessionException(
        SessionException.Kind.valueOf(form.text("error")), form.text("message"));
  }
}
