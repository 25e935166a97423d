package dev.ghostline.sessions.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.internal.Authority;
import dev.ghostline.sessions.internal.CertificatePin;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URL;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes requests of one lobby service. Any thread; each blocks, and fails as a SessionException.
 */
final class LobbyClient {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern TOKEN = Pattern.compile("[!-~]{1,8192}");
  private static final int MOST_BODY_BYTES = 1 << 20;
  private static final int PATIENCE_MILLIS = 10_000;

  private final String base;
  private final String host;
  private final boolean loopback;
  private final boolean isPinned;
  private final @Nullable Supplier<String> token;
  private final @Nullable SSLSocketFactory tls;

  /** Without a token, the player is anonymous. */
  LobbyClient(URI service, @Nullable Supplier<String> token, @Nullable SSLSocketFactory tls) {
    Authority authority = Authority.of(service);
    if (authority == null || authority.rawUserInfo() != null || service.getQuery() != null) {
      throw new IllegalArgumentException(
          "A lobby service's address is https://HOST[:PORT][/PATH][#pin=KEY], with no user or"
              + " query");
    }
    loopback = LOOPBACK.matcher(authority.host()).matches();
    if (!"https".equalsIgnoreCase(service.getScheme())
        && !(loopback && "http".equalsIgnoreCase(service.getScheme()))) {
      throw new IllegalArgumentException(
          "Off loopback a lobby service needs https, since credentials, keys and tickets cross it: "
              + service);
    }
    String pin = service.getRawFragment();
    if (pin != null && !"https".equalsIgnoreCase(service.getScheme())) {
      throw new IllegalArgumentException("Only an https address can have a pin: " + service);
    }
    String address = service.toString().split("#", -1)[0];
    base = address.endsWith("/") ? address : address + "/";
    host = authority.host();
    isPinned = pin != null;
    this.token = token;
    this.tls = pin == null ? tls : CertificatePin.socketsFor(pin);
  }

  String host() {
    return host;
  }

  /** A request and an answer of one line each. Secrets go in the body, which proxies do not log. */
  <T> T post(String path, Form request, Function<Form, T> reader) {
    return call("POST", path, request.toString(), body -> reader.apply(Form.parse(body.trim())));
  }

  <T> T call(String method, String path, String request, Function<String, T> reader) {
    String bearer = token == null ? null : requireNonNull(token.get());
    if (bearer != null && !TOKEN.matcher(bearer).matches()) {
      throw new SessionException(Kind.INVALID, "A token is 1 to 8,192 visible ASCII characters");
    }
    try {
      return reader.apply(exchange(method, path, request, bearer));
    } catch (IOException | IllegalArgumentException e) {
      throw new SessionException(
          e instanceof SocketTimeoutException ? Kind.TIMEOUT : Kind.UNAVAILABLE,
          "No usable answer from the lobby service at " + base + ": " + e,
          e);
    }
  }

  private String exchange(String method, String path, String request, @Nullable String bearer)
      throws IOException {
    URL url = URI.create(base + path).toURL();
    HttpURLConnection connection =
        (HttpURLConnection) (loopback ? url.openConnection(Proxy.NO_PROXY) : url.openConnection());
    if (tls != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(tls);
      if (isPinned) {
        // The key says who it is. A service at home does not know the name by which it is reached.
        secure.setHostnameVerifier((name, session) -> true);
      }
    }
    // A redirect could take the token elsewhere.
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setConnectTimeout(PATIENCE_MILLIS);
    connection.setReadTimeout(PATIENCE_MILLIS);
    connection.setRequestMethod(method);
    if (bearer != null) {
      connection.setRequestProperty("Authorization", "Bearer " + bearer);
    }
    if (method.equals("POST")) {
      // Even an empty body makes it send a length, which proxies want.
      connection.setDoOutput(true);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(request.getBytes(UTF_8));
      }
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
}
