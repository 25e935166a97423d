package dev.ghostline.browser.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.fleet.LobbyService;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.TicketGate;
import dev.ghostline.fleet.TicketIssuer;
import dev.ghostline.fleet.TicketKeys;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogType;

class ChromiumTest {
  private static ChromeDriver browser;

  private final Facts facts = new Facts();

  @BeforeAll
  static void start() {
    browser = Chromium.start();
  }

  @AfterEach
  void leave() {
    browser.manage().logs().get(LogType.BROWSER).getAll().stream()
        .limit(8)
        .forEach(System.out::println);
    browser.get("about:blank");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  private static String optionFor(String way) {
    return way.equals("WebSocket") ? "websocket" : "auto";
  }

  @ParameterizedTest
  @ValueSource(strings = {"WebTransport", "WebSocket"})
  void everyTypeArrivesRightAndTheEndIsHeard(String way) throws IOException {
    try (Match match = new Match()) {
      browser.get(
          match.page(facts, optionFor(way), "", "pin", match.server.serverIdentity().toString()));
      match.checkEverything(facts, way);
      match.server.execute(match.server::close);
      assertThat(facts.get("ended")).startsWith("SERVER_SHUTDOWN");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"WebTransport", "WebSocket"})
  void aWrongKeyIsRefused(String way) throws IOException {
    try (Match match = new Match()) {
      browser.get(
          match.page(facts, optionFor(way), "", "pin", ServerKey.generate().identity().toString()));
      assertThat(facts.get("ended")).startsWith("WRONG_KEY");
      assertThat(facts.has("player")).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "slip, run, use BrowserLoop.run",
    "slip, udp, use BrowserTransport.open",
    "slip, lan, cannot search the LAN",
    "slip, code, cannot join by a code",
    "wasm, lost.wasm, lost.wasm did not load"
  })
  void aSlipIsNamed(String option, String value, String message) throws IOException {
    try (Match match = new Match()) {
      browser.get(match.page(facts, option, value));
      assertThat(facts.error()).contains(message);
    }
  }

  @Test
  void itPlaysAKillCam() throws IOException {
    try (Match match = new Match()) {
      ReplayBuffer buffer =
          match.ask(() -> ReplayBuffer.start(match.server, Duration.ofSeconds(5)));
      browser.get(match.page(facts));
      Guest victim = match.playerOf(facts);
      match.restockFor(facts);
      match.server.execute(
          () ->
              buffer.sendClip(
                  victim, Perspective.of(victim), Duration.ofSeconds(1), Duration.ofMillis(200)));
      assertThat(facts.get("replayed")).isEqualTo(facts.get("depot"));
    }
  }

  @Test
  void aPageOfAnotherOriginIsTurnedAway() throws IOException {
    try (Match match = new Match(game -> {}, web -> web.origins("https://play.example.com"))) {
      browser.get(match.page(facts));
      assertThat(facts.get("ended")).contains("turns this page away");
    }
  }

  @Test
  void aPageOnPlainHttpPlaysOverWebSocketAndRejoinsAfterAReload() throws IOException {
    try (Match match = new Match()) {
      browser.get(match.page(facts).replaceFirst("127.0.0.1", Chromium.INSECURE_HOST));
      assertThat(facts.get("way")).isEqualTo("WebSocket");
      int steps = facts.atLeast("steps", 60);

      Facts again = new Facts();
      browser.get(match.page(again, "rejoin", facts.get("token")));
      assertThat(again.get("player")).isEqualTo(facts.get("player"));
      again.atLeast("steps", steps + 60);
      assertThat(again.get("way")).isEqualTo("WebTransport");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itFallsBackWhereUdpIsBlocked(boolean fromTheStart) throws IOException {
    try (BadLine line = new BadLine();
        Match match =
            new Match(game -> {}, web -> web.webTransportPort(0, line.udp.getLocalPort()))) {
      line.leadTo(match.listener);
      line.blocksUdp = fromTheStart;
      browser.get(match.page(facts));
      assertThat(facts.get("way")).isEqualTo(fromTheStart ? "WebSocket" : "WebTransport");
      line.blocksUdp = true;
      match.restockFor(facts);
      facts.await("way", "WebSocket"::equals);
      assertThat(facts.has("ended")).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource({"WebTransport, false", "WebTransport, true", "WebSocket, true"})
  void itFollowsATransferToAnotherServer(String way, boolean isHidden, @TempDir Path saves)
      throws Exception {
    Claims claims = Claims.inMemory();
    List<Transfers> borders = new ArrayList<>();
    Consumer<NetServer.Builder> named =
        game ->
            game.preLogin(
                login ->
                    CompletableFuture.completedFuture(
                        Admission.admit("guest").withIdentity(UUID.randomUUID().toString())));
    Consumer<NetServer> lasting =
        server -> {
          Path own = saves.resolve("server-" + borders.size());
          PlayerSaves.keep(server.world(), PlayerStore.inDirectory(own.resolve("players")));
          Autosave.open(server.world(), own, Duration.ofMinutes(1), 2);
          borders.add(Transfers.open(server, claims, new byte[32]));
        };
    try (Match source = new Match(named, web -> {}, lasting);
        Match target = new Match(named, web -> {}, lasting)) {
      browser.get(source.page(facts, optionFor(way), ""));
      Guest guest = source.playerOf(facts);
      String tab = browser.getWindowHandle();
      if (isHidden) {
        browser.switchTo().newWindow(WindowType.TAB);
        facts.await("hidden", "true"::equals);
        Supplier<Double> time = () -> source.ask(source.server.world()::serverTime);
        double throttledAt = time.get() + 2 * Chromium.THROTTLING_GRACE_SECONDS;
        Await.until(time, now -> now > throttledAt);
      }
      InetSocketAddress sameHost = new InetSocketAddress(target.listener.localAddress().getPort());
      source
          .ask(() -> borders.get(0).send(guest, sameHost, target.server.serverIdentity()))
          .get(30, TimeUnit.SECONDS);
      // Beside the player on UDP.
      Await.until(() -> target.ask(() -> target.server.players().size()), players -> players == 2);
      if (isHidden) {
        browser.close();
        browser.switchTo().window(tab);
      }

      target.restockFor(facts);
      assertThat(facts.has("ended")).isFalse();
    }
  }

  @Test
  void itJoinsThroughTheLobbyService() throws Exception {
    Await.program("redis-server");
    KeyPair keys = TicketKeys.generate();
    try (LocalRedis redis = new LocalRedis();
        RedisProvider directory = RedisProvider.builder(redis.uri()).build();
        Sessions sessions =
            Sessions.builder(Visitor.SCHEMA)
                .provider(RedisProvider.builder(redis.uri()).build())
                .build();
        LobbyService lobby =
            LobbyService.builder(
                    directory,
                    new TicketIssuer(keys.getPrivate()),
                    token -> Optional.of(token).filter("ann"::equals))
                .listen(Match.FREE);
        Match match =
            new Match(
                game -> game.preLogin(new TicketGate(sessions, List.of(keys.getPublic()))),
                web -> {})) {
      sessions.await(
          match.ask(
              () ->
                  sessions.create(
                      match.server, SessionSettings.of("test", 4), match.listener.localAddress())));
      String url = Match.urlOf(lobby.localAddress());

      browser.get(match.page(facts, "lobby", url, "account", "ann"));
      assertThat(facts.get("lobby")).isEqualTo("joined");
      assertThat(match.ask(match.playerOf(facts)::identity)).isEqualTo("ann");

      Facts stranger = new Facts();
      browser.get(match.page(stranger, "lobby", url, "account", "eve"));
      assertThat(stranger.get("lobby")).contains("token is not accepted");
    }
  }
}
