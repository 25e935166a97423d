package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.ANY_PORT;
import static dev.ghostline.fleet.Waiting.await;
import static dev.ghostline.fleet.Waiting.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.http.HttpProvider;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledIf(TestFleet.NEEDS_REDIS)
class LobbyServiceTest {
  private final TestFleet fleet = new TestFleet();

  @AfterEach
  void close() throws Exception {
    fleet.close();
  }

  private static String exchange(LobbyService service, String request) throws IOException {
    try (Socket socket = new Socket(ANY_PORT.getAddress(), service.localAddress().getPort())) {
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void onlyThoseWhomTheGameKnowsAreServedAndItsFailuresStayInside() throws IOException {
    assertThat(failureOf(fleet.player("banned").find(1, SessionQuery.ANY)).kind())
        .isEqualTo(Kind.UNAUTHORIZED);
    assertThat(exchange(fleet.lobby, "POST /v1/reservations?session=a HTTP/1.0\r\n\r\n"))
        .startsWith("HTTP/1.1 401");
    SessionException failure = failureOf(fleet.player("crash").find(1, SessionQuery.ANY));
    assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(failure).hasMessageNotContaining("hunter2");
  }

  @Test
  void anErrorFromTheAuthenticatorIsAnsweredLikeAnyOtherFailure() throws IOException {
    LobbyService lobby =
        fleet.own(
            LobbyService.builder(
                    fleet.directory,
                    new TicketIssuer(TestFleet.KEYS.getPrivate()),
                    token -> {
                      if (token.equals("eve")) {
                        throw new StackOverflowError();
                      }
                      return Optional.of(token);
                    })
                .listen(ANY_PORT));
    String search = "GET /v1/sessions?schema=1 HTTP/1.0\r\nAuthorization: Bearer ";
    assertThat(exchange(lobby, search + "eve\r\n\r\n")).startsWith("HTTP/1.1 503");
    assertThat(exchange(lobby, search + "ada\r\n\r\n")).startsWith("HTTP/1.1 200");
  }

  @Test
  void aBadRequestIsToldItsFault() throws IOException {
    Map<String, String> faults =
        Map.of(
            "GET /v1/sessions", "schema+is+missing",
            "GET /v1/sessions?schema=x", "no+whole+number",
            "GET /v1/sessions?schema=1&limit=9999", "not+9999",
            "GET /v1/sessions?schema=1&schema=2", "given+twice",
            "GET /v1/sessions?schema=1&a.map=a%09b", "printable",
            "POST /v1/reservations", "session+is+missing",
            "GET /v1/reservations?session=a", "has+no+GET");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      assertThat(
              exchange(
                  fleet.lobby, fault.getKey() + " HTTP/1.0\r\nAuthorization: Bearer ada\r\n\r\n"))
          .startsWith("HTTP/1.1 400")
          .contains(fault.getValue());
    }
  }

  @Test
  void aClientThatStopsHalfWayIsCutOff() throws IOException {
    LobbyService hasty =
        fleet.own(fleet.lobbyBuilder().requestTimeout(Duration.ofMillis(50)).listen(ANY_PORT));
    assertThat(exchange(hasty, "GET /v1/sess")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"GET /v1/sess", "POST /v1/reservations HTTP/1.1\r\nContent-Length: 9\r\n\r\n"})
  void moreSlowClientsThanThreadsKeepNobodyOut(String halfARequest) throws IOException {
    int port =
        fleet
            .own(fleet.lobbyBuilder().requestTimeout(Duration.ofMinutes(5)).listen(ANY_PORT))
            .localAddress()
            .getPort();
    for (int i = 0; i < 600; i++) {
      fleet
          .own(new Socket(ANY_PORT.getAddress(), port))
          .getOutputStream()
          .write(halfARequest.getBytes(UTF_8));
    }
    HttpProvider ada =
        fleet.own(new HttpProvider(URI.create("http://localhost:" + port), () -> "ada"));
    assertThat(await(ada.find(1, SessionQuery.ANY)).sessions()).isEmpty();
  }

  @Test
  void aGreedyPlayerAloneIsToldToSlowDown() {
    HttpProvider eve = fleet.player("eve");
    List<Throwable> failures =
        Stream.generate(() -> catchThrowable(() -> await(eve.find(1, SessionQuery.ANY))))
            .limit(1000)
            .filter(Objects::nonNull)
            .limit(1)
            .map(Throwable::getCause)
            .toList();
    assertThat(failures)
        .map(failure -> ((SessionException) failure).kind())
        .containsExactly(Kind.BUSY);
    assertThat(await(fleet.player("ada").find(1, SessionQuery.ANY)).sessions()).isEmpty();
  }

  private static int status(LobbyService lobby, String route, String token, String forwardedFor) {
    String request = "%s HTTP/1.0\r\nAuthorization: Bearer %s\r\nX-Forwarded-For: %s\r\n\r\n";
    try {
      return Integer.parseInt(
          exchange(lobby, request.formatted(route, token, forwardedFor)).substring(9, 12));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private LobbyService.Builder behindThisTest() {
    return fleet.lobbyBuilder().trustedProxies(ANY_PORT.getAddress().getHostAddress());
  }

  @Test
  void refusedTokensCountAgainstAnAddressThatNoHeaderOfItsOwnCanChange() {
    String search = "GET /v1/sessions?schema=1";
    assertThat(IntStream.range(0, 100).map(i -> status(fleet.lobby, search, "banned", "::1")))
        .containsOnly(401);

    LobbyService direct =
        fleet.own(fleet.lobbyBuilder().requestsPerSecondPerAddress(1).listen(ANY_PORT));
    assertThat(IntStream.range(0, 50).map(i -> status(direct, search, "banned", "192.0.2." + i)))
        .startsWith(401, 401, 401, 401, 401)
        .contains(429);

    LobbyService proxied =
        fleet.own(behindThisTest().requestsPerSecondPerAddress(1).listen(ANY_PORT));
    assertThat(IntStream.range(0, 50).map(i -> status(proxied, search, "p" + i, "2001:db8::" + i)))
        .contains(200, 429);
    assertThat(IntStream.range(0, 50).map(i -> status(proxied, search, "p" + i, "192.0.2." + i)))
        .containsOnly(200);
  }

  @Test
  void theAccountsAtOneAddressShareItsReservationsAcrossServices() {
    LobbyService one = fleet.own(behindThisTest().reservationsPerAddress(2).listen(ANY_PORT));
    LobbyService two = fleet.own(behindThisTest().reservationsPerAddress(2).listen(ANY_PORT));
    Session raid = TestFleet.session(SessionSettings.of("raid", 40));
    await(fleet.directory.publish(raid, Set.of()));
    String reserve = "POST /v1/reservations?session=" + raid.id();
    assertThat(status(one, reserve, "eve 1", "192.0.2.1")).isEqualTo(200);
    assertThat(status(two, reserve, "eve 2", "192.0.2.1")).isEqualTo(200);
    assertThat(status(one, reserve, "eve 3", "192.0.2.1")).isEqualTo(429);
    assertThat(status(one, reserve, "eve 2", "192.0.2.1")).as("a retry").isEqualTo(200);
    assertThat(status(one, reserve, "ada", "192.0.2.2")).isEqualTo(200);
    assertThat(status(one, reserve, "ada", "192.0.2.1")).as("moved there").isEqualTo(429);

    await(fleet.directory.publish(raid.withPlayers(1), Set.of("eve 1")));
    assertThat(status(two, reserve, "eve 3", "192.0.2.1")).isEqualTo(200);
    assertThat(status(two, reserve, "eve 1", "192.0.2.1")).as("in the match").isEqualTo(200);
  }

  @Test
  void itWillNotListenInTheClearOffLoopbackAndNamesAPortInUse() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fleet.lobbyBuilder().listen(new InetSocketAddress(0)))
        .withMessageContaining("TLS")
        .withMessageNotContaining("/");
    assertThatThrownBy(() -> fleet.lobbyBuilder().listen(fleet.lobby.localAddress()))
        .hasMessageContaining(":" + fleet.lobby.localAddress().getPort())
        .hasMessageNotContaining("/");
  }

  @Test
  void closingLeavesNoThreadEvenAfterAFailedBind() throws Exception {
    assertThatThrownBy(() -> fleet.lobbyBuilder().listen(fleet.lobby.localAddress()))
        .hasCauseInstanceOf(IOException.class);
    await(fleet.newPlayer().find(1, SessionQuery.ANY));
    await(fleet.directory.find(1, SessionQuery.ANY));
    fleet.close();
    Waiting.until(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(
                    thread ->
                        thread
                            .getName()
                            .matches("ghostline-(lobby|redis).*|HTTP-Dispatcher|.*-timeout-task")));
  }

  @Test
  void overHttpsTheCertificateMustBeTrustedAndForThatName(@TempDir Path folder) throws Exception {
    SSLContext context = selfSignedForLocalhost(folder.resolve("lobby.p12"));
    int port =
        fleet.own(fleet.lobbyBuilder().tls(context).listen(ANY_PORT)).localAddress().getPort();
    URI byName = URI.create("https://localhost:" + port);
    assertThat(
            await(
                    fleet
                        .own(new HttpProvider(byName, () -> "ada", context))
                        .find(1, SessionQuery.ANY))
                .sessions())
        .isEmpty();
    for (HttpProvider wary :
        List.of(
            new HttpProvider(byName, () -> "ada"),
            new HttpProvider(URI.create("https://127.0.0.1:" + port), () -> "ada", context))) {
      assertThat(failureOf(fleet.own(wary).find(1, SessionQuery.ANY)))
          .hasCauseInstanceOf(SSLHandshakeException.class);
    }
  }

  private static SSLContext selfSignedForLocalhost(Path file) throws Exception {
    String password = "password";
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    assertThat(
            new ProcessBuilder(
                    keytool,
                    "-J-XX:TieredStopAtLevel=1",
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=localhost",
                    "-ext",
                    "san=dns:localhost",
                    "-storepass",
                    password,
                    "-keystore",
                    file.toString())
                .start()
                .waitFor())
        .isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, password.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
