package dev.ghostline.browser.internal.substitute;

import dev.ghostline.browser.internal.js.Js;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;

/** Asks the lobby service by {@code fetch}, so the browser decides which certificates count. */
public final class BrowserHttpProvider implements SessionProvider {
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  private final String base;
  private final Supplier<String> token;

  public BrowserHttpProvider(URI service, Supplier<String> token) {
    String url = Js.absoluteUrl(service.toString());
    if (service.getRawFragment() != null
        || !(url.startsWith("https:")
            || (url.startsWith("http:") && LOOPBACK.contains(Js.hostOf(url))))) {
      throw new IllegalArgumentException(
          "A page needs a lobby service on https or loopback, and cannot pin its key: " + service);
    }
    base = url.endsWith("/") ? url : url + "/";
    this.token = token;
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    Form form = LobbyWire.write(schemaHash, query);
    return ask("GET", LobbyWire.SESSIONS, form, body -> LobbyWire.readPage(query, body));
  }

  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    Form form = new Form().put("session", session.id());
    return ask(
        "POST",
        LobbyWire.RESERVATIONS,
        form,
        body -> LobbyWire.readReservation(Form.parse(body.trim())));
  }

  private <T> CompletionStage<T> ask(
      String method, String path, Form query, Function<String, T> reader) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    Js.request(
        method,
        base + path + "?" + query,
        token.get(),
        (status, body) -> {
          try {
            if (status == 200) {
              answer.complete(reader.apply(body));
            } else {
              answer.completeExceptionally(LobbyWire.readFailure(Form.parse(body.trim())));
            }
          } catch (IllegalArgumentException unusable) {
            String why = status == 0 ? body : "status " + status;
            answer.completeExceptionally(
                new SessionException(
                    status == 429 ? Kind.BUSY : Kind.UNAVAILABLE,
                    "No usable answer from the lobby service at " + base + ": " + why));
          }
        });
    return answer;
  }

  @Override
  public CompletionStage<Void> publish(Session session, Set<String> identities) {
    return Backports.failedFuture(new SessionException(Kind.INVALID, "A page cannot host"));
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void close() {}
}
