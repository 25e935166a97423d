package dev.ghostline.sessions.http;

import static java.util.Objects.requireNonNull;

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
import dev.ghostline.sessions.internal.Workers;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds sessions and gets tickets from a fleet's lobby service. It is for players, and cannot host.
 * Any thread.
 */
public final class HttpProvider implements SessionProvider {
  private static final int THREADS = 4;

  private final Workers workers = new Workers("lobby-client", THREADS);
  private final LobbyClient lobby;

  /**
   * A client that trusts the JDK's certificate authorities.
   *
   * @param service an {@code https} address, or an {@code http} one on loopback
   * @param token the player's credentials, as a bearer token; asked for each request, on a thread
   *     that may block
   * @throws IllegalArgumentException for any other address
   */
  public HttpProvider(URI service, Supplier<String> token) {
    this(service, token, (SSLSocketFactory) null);
  }

  /** A client that trusts what a context does, such as a studio's own authority. */
  public HttpProvider(URI service, Supplier<String> token, SSLContext trust) {
    this(service, token, trust.getSocketFactory());
  }

  private HttpProvider(URI service, Supplier<String> token, @Nullable SSLSocketFactory tls) {
    lobby = new LobbyClient(service, requireNonNull(token), tls);
  }

  /** Always fails: servers list themselves in the fleet's directory. */
  @Override
  public CompletionStage<Void> publish(Session session, Set<String> identities) {
    return Backports.failedFuture(
        new SessionException(
            Kind.INVALID, "A lobby service's client cannot host; a server uses RedisProvider"));
  }

  @Override
  public CompletionStage<Void> withdraw(String sessionId) {
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return call(
        "GET",
        LobbyWire.SESSIONS + "?" + LobbyWire.write(schemaHash, query),
        body -> LobbyWire.readPage(query, body));
  }

  @Override
  public CompletionStage<Reservation> reserve(Session session) {
    return call(
        "POST",
        LobbyWire.RESERVATIONS + "?" + new Form().put("session", session.id()),
        body -> LobbyWire.readReservation(Form.parse(body.trim())));
  }

  private <T> CompletionStage<T> call(String method, String path, Function<String, T> reader) {
    return workers.submit(() -> lobby.call(method, path, "", reader));
  }

  @Override
  public void close() {
    workers.close();
  }
}
