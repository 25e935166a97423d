package dev.ghostline.sessions.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionQuery;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpProviderTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();

  private SessionException failureOf(String token, int status, String body) throws IOException {
    HttpServer mock =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mock.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
    mock.start();
    URI address = URI.create("http://127.0.0.1:" + mock.getAddress().getPort() + "/lobby");
    try (HttpProvider provider = new HttpProvider(address, () -> token)) {
      return (SessionException)
          catchThrowable(provider.find(1, SessionQuery.ANY).toCompletableFuture()::join).getCause();
    } finally {
      mock.stop(0);
    }
  }

  /** The constructor only reads the address. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://lobby.invalid",
        "http://127.0.0.1.invalid",
        "http://localhost.invalid",
        "http://localhost@lobby.invalid",
        "http://my_lobby",
        "https://user@my_lobby",
        "https://my_lobby:65536",
        "ftp://localhost",
        "localhost:8080"
      })
  void offLoopbackOnlyHttpsWillDo(String address) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new HttpProvider(URI.create(address), () -> "token"))
        .withMessageContaining("https");
  }

  @Test
  void aHostMayBeNamedAsContainersAre() {
    assertThatNoException()
        .isThrownBy(
            () -> new HttpProvider(URI.create("https://my_lobby:8443/a"), () -> "token").close());
  }

  @ParameterizedTest
  @CsvSource({
    "302, '', UNAVAILABLE",
    "502, <html>, UNAVAILABLE",
    "429, slow down, BUSY",
    "401, '', UNAUTHORIZED",
    "200, <html>, UNAVAILABLE",
    "200, count=2, UNAVAILABLE",
    "409, error=FULL&message=full, FULL"
  })
  void anUnusableAnswerIsAFailureAndNoRedirectIsFollowed(int status, String body, Kind kind)
      throws IOException {
    assertThat(failureOf("token", status, body).kind()).isEqualTo(kind);
    assertThat(requests).containsExactly("/lobby/v1/sessions");
  }

  @Test
  void aHugeAnswerIsNotKept() throws IOException {
    assertThat(failureOf("token", 200, "x".repeat(2 << 20))).hasMessageContaining("longer than");
  }

  @Test
  void aTokenThatIsNoHeaderIsNeitherSentNorShown() throws IOException {
    assertThat(failureOf("secret\r\nX: y", 200, ""))
        .hasMessageContaining("ASCII")
        .hasMessageNotContaining("secret");
    assertThat(requests).isEmpty();
  }
}
