package dev.ghostline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** An Agones sidecar on an ephemeral port. It records the well-formed calls. */
final class MockSidecar implements AutoCloseable {
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  final AtomicInteger refused = new AtomicInteger();
  final AtomicInteger reads = new AtomicInteger();
  volatile boolean isUp = true;
  volatile String gameServer = "{}";

  MockSidecar() {
    try {
      server = HttpServer.create(TestFleet.ANY_PORT, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String request =
          exchange.getRequestMethod()
              + " "
              + exchange.getRequestHeaders().getFirst("Content-Type")
              + " "
              + new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      boolean isRead = path.equals("/gameserver") && request.startsWith("GET");
      if (!isUp || !(isRead || request.equals("POST application/json {}"))) {
        refused.incrementAndGet();
        exchange.sendResponseHeaders(503, -1);
        return;
      }
      byte[] body = (isRead ? gameServer : "{}").getBytes(UTF_8);
      if (isRead) {
        reads.incrementAndGet();
      } else {
        calls.add(path);
      }
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  int port() {
    return server.getAddress().getPort();
  }

  int healthReports() {
    return Collections.frequency(calls, "/health");
  }

  List<String> states() {
    return calls.stream().filter(call -> !call.equals("/health")).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
