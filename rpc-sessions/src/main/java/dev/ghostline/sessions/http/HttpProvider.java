package dev.ghostline.sessions.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.internal.Authority;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import dev.ghostline.sessions.internal.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Finds sessions and gets tickets from a fleet's lobby service. It is for players, and cannot host.
 * Any thread.
 */
public final class HttpProvider implements SessionProvider {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern TOKEN = Pattern.compile("[!-~]{1,8192}");
  private static final int MOST_BODY_BYTES = 1 << 20;
  private static final int PATIENCE_MILLIS = 10_000;
  private static final int THREADS = 4;

  private final Workers workers = new Workers("lobby-client", THREADS);
  private final String base;
  private final boolean loopback;
  private final Supplier<String> token;
  private final @Nullable SSLSocketFactory tls;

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
    Authority authority = Authority.of(service);
    if (authority == null
        || authority.rawUserInfo() != null
        || service.getQuery() != null
        || service.getFragment() != null) {
      throw new IllegalArgumentException(
          "A lobby service's address is https://HOST[:PORT][/PATH], with no user or query");
    }
    loopback = LOOPBACK.matcher(authority.host()).matches();
    if (!"https".equalsIgnoreCase(service.getScheme())
        && !(loopback && "http".equalsIgnoreCase(service.getScheme()))) {
      throw new IllegalArgumentException(
          "Off loopback a lobby service needs https, since credentials, keys and tickets cross it: "
              + service);
    }
    base = service.toString().endsWith("/") ? service.toString() : service + "/";
    this.token = requireNonNull(token);
    this.tls = tls;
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
    return workers.submit(
        () -> {
          String bearer = token.get();
          if (!TOKEN.matcher(bearer).matches()) {
            throw new SessionException(
                Kind.INVALID, "A token is 1 to 8,192 visible ASCII characters");
          }
          try {
            return reader.apply(exchange(method, path, bearer));
          } catch (IOException | IllegalArgumentException e) {
            throw new SessionException(
                e instanceof SocketTimeoutException ? Kind.TIMEOUT : Kind.UNAVAILABLE,
                "No usable answer from the lobby service at " + base + ": " + e,
                e);
          }
        });
  }

  private String exchange(String method, String path, String bearer) throws IOException {
    URL url = URI.create(base + path).toURL();
    HttpURLConnection connection =
        (HttpURLConnection) (loopback ? url.openConnection(Proxy.NO_PROXY) : url.openConnection());
    if (tls != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(tls);
    }
    // A redirect could take the token elsewhere.
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setConnectTimeout(PATIENCE_MILLIS);
    connection.setReadTimeout(PATIENCE_MILLIS);
    connection.setRequestMethod(method);
    connection.setRequestProperty("Authorization", "Bearer " + bearer);
    if (method.equals("POST")) {
      // Makes it send a length, which proxies want.
      connection.setDoOutput(true);
      connection.getOutputStream().close();
    }
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      byte[] body = in == null ? new byte[0] : Backports.readAtMost(in, MOST_BODY_BYTES + 1);
      if (body.length > MOST_BODY_BYTES) {
        connection.disconnect();
        throw new IOException("it is longer than " + MOST_BODY_BYTES + " bytes");
      }
      if (status != HttpURLConnection.HTTP_OK) {
        throw failure(status, new String(body, UTF_8));
      }
      return new String(body, UTF_8);
    }
  }

  private SessionException failure(int status, String body) {
    try {
      return LobbyWire.readFailure(Form.parse(body.trim()));
    } catch (IllegalArgumentException fromAProxy) {
      Kind kind =
          switch (status) {
            case 401, 403 -> Kind.UNAUTHORIZED;
            case 429 -> Kind.BUSY;
            default -> Kind.UNAVAILABLE;
          };
      return new SessionException(kind, "The lobby service at " + base + " answered " + status);
    }
  }

  @Override
  public void close() {
    workers.close();
  }
}
