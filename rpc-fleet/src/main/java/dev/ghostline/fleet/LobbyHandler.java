package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the requests that {@link LobbyWire} describes. */
final class LobbyHandler implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(LobbyService.class);
  private static final long LOG_PAUSE = TimeUnit.SECONDS.toNanos(10);
  private static final String BEARER = "Bearer ";

  private final AtomicLong loggedAt = new AtomicLong(System.nanoTime() - LOG_PAUSE);
  private final Directory directory;
  private final TicketIssuer issuer;
  private final LobbyService.Authenticator authenticator;
  private final PlayerRates rates;
  private final AddressLimits addressLimits;
  private final RequestThreads threads;

  LobbyHandler(
      Directory directory,
      TicketIssuer issuer,
      LobbyService.Authenticator authenticator,
      PlayerRates rates,
      AddressLimits addressLimits,
      RequestThreads threads) {
    this.directory = directory;
    this.issuer = issuer;
    this.authenticator = authenticator;
    this.rates = rates;
    this.addressLimits = addressLimits;
    this.threads = threads;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      int status = 200;
      String body;
      try {
        body = threads.serve(() -> answer(exchange));
      } catch (RuntimeException | Error e) {
        SessionException failure = forThePlayer(e);
        status = statusOf(failure.kind());
        body = LobbyWire.write(failure).toString();
      }
      respond(exchange, status, body);
    }
  }

  private String answer(HttpExchange exchange) {
    // First, so that refused tokens count, and a flood of them does not reach the authenticator.
    String address = addressLimits.admit(exchange);
    String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
    boolean isSearch = route.equals("GET /" + LobbyWire.SESSIONS);
    if (!isSearch && !route.equals("POST /" + LobbyWire.RESERVATIONS)) {
      throw new IllegalArgumentException("This service has no " + route);
    }
    String player = authenticate(exchange);
    if (!rates.allows(player, System.nanoTime())) {
      throw new SessionException(Kind.BUSY, "This player asks too often");
    }
    Form request = Form.parse(requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
    return isSearch
        ? LobbyWire.write(
            directory.find(LobbyWire.readSchemaHash(request), LobbyWire.readQuery(request)))
        : LobbyWire.write(reserve(request.text("session"), player, address)).toString();
  }

  private Reservation reserve(String id, String player, String address) {
    // The slot is held for as long as any server could accept the ticket.
    Duration hold = issuer.lifetime.plus(TicketGate.LEEWAY.multipliedBy(2));
    Session session =
        addressLimits.reservations() == 0
            ? directory.reserve(id, player, hold)
            : directory.reserve(id, player, hold, address, addressLimits.reservations());
    return new Reservation(session, issuer.issue(player, session));
  }

  private String authenticate(HttpExchange exchange) {
    String header = requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), "");
    Optional<String> player = Optional.empty();
    try {
      if (header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
        player = authenticator.playerOf(header.substring(BEARER.length()));
        player.ifPresent(TicketIssuer::checkPlayer);
      }
    } catch (Throwable e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new SessionException(Kind.UNAVAILABLE, "The authenticator failed: " + e, e);
    }
    return player.orElseThrow(
        () -> new SessionException(Kind.UNAUTHORIZED, "The player's token is not accepted"));
  }

  /** What went wrong inside is for the log alone. */
  private SessionException forThePlayer(Throwable error) {
    if (error instanceof IllegalArgumentException) {
      return new SessionException(
          Kind.INVALID, requireNonNullElse(error.getMessage(), "Bad request"));
    }
    if (error instanceof SessionException known && known.kind() != Kind.UNAVAILABLE) {
      return known;
    }
    long last = loggedAt.get();
    long now = System.nanoTime();
    if (now - last >= LOG_PAUSE && loggedAt.compareAndSet(last, now)) {
      LOG.warn("Cannot serve players: {}", error.toString());
      LOG.debug("The cause", error);
    }
    return new SessionException(Kind.UNAVAILABLE, "The lobby service is out of order for now");
  }

  private static int statusOf(Kind kind) {
    return switch (kind) {
      case INVALID -> 400;
      case UNAUTHORIZED -> 401;
      case NOT_FOUND -> 404;
      case FULL, LOCKED, SCHEMA_MISMATCH -> 409;
      case BUSY -> 429;
      case UNAVAILABLE, TIMEOUT, CLOSED -> 503;
    };
  }

  private static void respond(HttpExchange exchange, int status, String body) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    if (status == 401) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
    }
    if (exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(status, -1);
    } else {
      byte[] bytes = (body + "\n").getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
