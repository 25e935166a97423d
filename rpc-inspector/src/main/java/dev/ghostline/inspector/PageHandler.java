package dev.ghostline.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.ghostline.NetClient;
import dev.ghostline.net.DropCause;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the page's requests. Text of the game's or a player's leaves only inside JSON. */
final class PageHandler implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Inspector.class);

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private static final Map<String, String> FILES =
      Map.of(
          "index.html", "text/html",
          "page.css", "text/css",
          "icon.svg", "image/svg+xml",
          "page.js", "text/javascript",
          "chart.js", "text/javascript",
          "costs.js", "text/javascript",
          "table.js", "text/javascript",
          "explain.js", "text/javascript",
          "tables.js", "text/javascript",
          "view.js", "text/javascript");

  /** {@code age} is the seconds since {@code now} was taken, which tells of a stuck game thread. */
  private record State(
      boolean client,
      boolean closed,
      double age,
      Snapshot now,
      Snapshot before,
      List<Timeline.Point> points,
      Map<DropCause, String> causes) {}

  private final Gson gson =
      new GsonBuilder()
          .registerTypeAdapter(
              Duration.class,
              (JsonSerializer<Duration>)
                  (duration, type, context) -> new JsonPrimitive(Timeline.millis(duration)))
          .create();

  private final Inspector inspector;
  private final Gate gate;
  private final Questions questions;

  PageHandler(Inspector inspector, Gate gate) {
    this.inspector = inspector;
    this.gate = gate;
    questions = new Questions(inspector);
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        answer(exchange, admit(exchange));
      } catch (Refusal refusal) {
        send(exchange, refusal.status, "text/plain", (refusal.getMessage() + "\n").getBytes(UTF_8));
      } catch (RuntimeException e) {
        LOG.warn("The inspector could not answer a request", e);
        send(exchange, 500, "text/plain", "The inspector failed; see the log.\n".getBytes(UTF_8));
      }
    }
  }

  /** Returns the path under the root. */
  private String admit(HttpExchange exchange) throws Refusal {
    Headers headers = exchange.getRequestHeaders();
    if (!gate.allowsHost(headers.get("Host"), exchange.getLocalAddress().getAddress())) {
      throw new Refusal(
          403,
          "The inspector does not answer to that host name. Use its IP address, or pass the name to"
              + " Inspector.serve.");
    }
    if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      throw new Refusal(405, "The inspector is read-only.");
    }
    String path = gate.under(exchange.getRequestURI().getRawPath());
    if (path == null) {
      throw new Refusal(404, "Use the whole address that the inspector logged at its start.");
    }
    // Another site could not read the answer, but it could keep the game thread busy.
    String site = headers.getFirst("Sec-Fetch-Site");
    if (path.startsWith("api/") && site != null && !Set.of("same-origin", "none").contains(site)) {
      throw new Refusal(403, "Only the inspector's own page may ask this.");
    }
    return path.isEmpty() ? "index.html" : path;
  }

  private void answer(HttpExchange exchange, String path) throws IOException, Refusal {
    String type = FILES.get(path);
    if (type != null) {
      try (InputStream file = requireNonNull(PageHandler.class.getResourceAsStream(path), path)) {
        send(exchange, 200, type, file.readAllBytes());
      }
      return;
    }
    Object answer =
        switch (path) {
          case "api/view" -> view(exchange);
          case "api/explain" -> {
            checkRun(exchange);
            yield questions.explain(parameter(exchange, "id"), parameter(exchange, "player"));
          }
          case "api/state" -> state();
          case "api/actors" -> {
            checkRun(exchange);
            yield questions.actors(parameter(exchange, "text"));
          }
          case "api/actor" ->
              questions.actor(parameter(exchange, "id"), parameter(exchange, "player"));
          case "api/player" -> questions.traffic(parameter(exchange, "id"));
          default -> throw new Refusal(404, "The inspector has no such page.");
        };
    send(exchange, 200, "application/json", gson.toJson(answer).getBytes(UTF_8));
  }

  /** A question about the ids of an earlier run must not be answered with this run's. */
  private void checkRun(HttpExchange exchange) throws Refusal {
    String run = parameter(exchange, "run");
    if (!run.isEmpty() && !run.equals(inspector.run)) {
      throw new Refusal(409, "The game has restarted since.");
    }
  }

  private View view(HttpExchange exchange) throws Refusal {
    Timeline timeline = inspector.timeline();
    String moment = parameter(exchange, "moment");
    if (!moment.isEmpty()) {
      checkRun(exchange);
      if (!moment.matches("\\d{1,18}")) {
        throw new Refusal(400, "A moment is the number that an earlier view had.");
      }
      timeline = timeline.asOf(Long.parseLong(moment));
    }
    return View.of(inspector, timeline, parameter(exchange, "players"));
  }

  private State state() {
    Timeline timeline = inspector.timeline();
    return new State(
        inspector.endpoint instanceof NetClient,
        inspector.endpoint.isClosed(),
        timeline.ageSeconds(),
        timeline.newest().snapshot(),
        timeline.windowStart().snapshot(),
        timeline.points(),
        Stream.of(DropCause.values())
            .collect(Collectors.toMap(cause -> cause, DropCause::explanation)));
  }

  /** Empty if it is missing. The JDK's server has refused broken escapes already. */
  private static String parameter(HttpExchange exchange, String name) {
    String query = exchange.getRequestURI().getRawQuery();
    return Stream.of(query == null ? new String[0] : query.split("&", -1))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
        .findFirst()
        .orElse("");
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", type + "; charset=utf-8");
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("Referrer-Policy", "no-referrer");
    headers.set("Cache-Control", "no-store");
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, head ? -1 : body.length);
    if (!head) {
      exchange.getResponseBody().write(body);
    }
  }
}
