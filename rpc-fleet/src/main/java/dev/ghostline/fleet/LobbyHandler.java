package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.LobbyWire;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the requests that {@link LobbyWire} and {@link HostedWire} describe. */
final class LobbyHandler implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(LobbyService.class);
  private static final long LOG_PAUSE = TimeUnit.SECONDS.toNanos(10);
  private static final String BEARER = "Bearer ";
  private static final int MOST_BODY_BYTES = 16 << 10;

  private final AtomicLong loggedAt = new AtomicLong(System.nanoTime() - LOG_PAUSE);
  private final @Nullable FleetDesk fleet;
  private final @Nullable MeetingPoint meetings;
  private final LobbyService.@Nullable Authenticator authenticator;
  private final PlayerRates rates;
  private final AddressLimits addressLimits;
  private final RequestThreads threads;

  /** Without an authenticator, a player is known by their address. */
  LobbyHandler(
      @Nullable FleetDesk fleet,
      @Nullable MeetingPoint meetings,
      LobbyService.@Nullable Authenticator authenticator,
      PlayerRates rates,
      AddressLimits addressLimits,
      RequestThreads threads) {
    this.fleet = fleet;
    this.meetings = meetings;
    this.authenticator = authenticator;
    this.rates = rates;
    this.addressLimits = addressLimits;
    this.threads = threads;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
    // Read here, where a client that dawdles has to make way.
    byte[] sent =
        meetings != null && route.startsWith("POST /" + HostedWire.PREFIX)
            ? exchange.getRequestBody().readNBytes(MOST_BODY_BYTES + 1)
            : new byte[0];
    int status = 200;
    Reply reply;
    try {
      reply = threads.serve(() -> answer(exchange, route, sent));
    } catch (RuntimeException | Error e) {
      SessionException failure = forThePlayer(e);
      status = statusOf(failure.kind());
      reply = Reply.of(LobbyWire.write(failure));
    }
    respond(exchange, status, reply);
  }

  private Reply answer(HttpExchange exchange, String route, byte[] sent) {
    // First, so that refused tokens count, and a flood of them does not reach the authenticator.
    InetAddress address = addressLimits.admit(exchange);
    BiFunction<Form, Caller, Reply> action = actionOf(route);
    String player =
        authenticator == null
            ? ClientAddresses.keyOf(address)
            : authenticate(exchange, authenticator);
    if (!rates.allows(player, System.nanoTime())) {
      throw new SessionException(Kind.BUSY, "This player asks too often");
    }
    if (sent.length > MOST_BODY_BYTES) {
      throw new IllegalArgumentException("A request has at most " + MOST_BODY_BYTES + " bytes");
    }
    String query = requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    return action.apply(
        Form.parse(sent.length > 0 ? new String(sent, UTF_8).strip() : query),
        new Caller(player, address));
  }

  private BiFunction<Form, Caller, Reply> actionOf(String route) {
    BiFunction<Form, Caller, Reply> action = fleet == null ? null : fleet.actionOf(route);
    if (action == null && meetings != null) {
      action = meetings.actionOf(route);
    }
    if (action == null) {
      throw new IllegalArgumentException(
          meetings == null && route.contains(" /" + HostedWire.PREFIX)
              ? "This lobby service does not list games that players host"
              : "This service has no " + route);
    }
    return action;
  }

  private static String authenticate(
      HttpExchange exchange, LobbyService.Authenticator authenticator) {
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
      case NOT_FOUND, NO_SUCH_CODE -> 404;
      case FULL, LOCKED, SCHEMA_MISMATCH -> 409;
      case BUSY -> 429;
      case UNAVAILABLE, TIMEOUT, CLOSED, NO_PATH -> 503;
    };
  }

  private static void respond(HttpExchange exchange, int status, Reply reply) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    if (status == 401) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
    }
    Consumer<HttpExchange> keeper = reply.keeper();
    if (keeper != null) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().flush();
      keeper.accept(exchange);
      return;
    }
    try (exchange) {
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(status, -1);
      } else {
        byte[] bytes = (reply.body() + "\n").getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
      }
    }
  }
}
