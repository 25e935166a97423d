package dev.ghostline.examples.blaster.inspector;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.hosting.BotMatch;
import dev.ghostline.examples.blaster.hosting.Venue;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.testing.LinkFaults;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.openqa.selenium.By;
import org.openqa.selenium.interactions.Actions;

/** One visit to the inspector's page in Chromium, while bots play on a bad simulated line. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InspectorPageTest {
  private static final int BOTS = 6;
  private static final String HOSTILE =
      "<img src=x"
          + " onerror=\"document.title='hacked'\"></td><script>document.title='hacked'</script>";
  private static final LinkFaults LINE =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(40))
          .withJitter(Duration.ofMillis(8))
          .withLoss(0.03);

  private final ScheduledExecutorService gameThread = Executors.newSingleThreadScheduledExecutor();
  private final Map<PlayerController, String> renamed = new ConcurrentHashMap<>();
  private Browser browser;
  private BotMatch match;
  private Inspector inspector;
  private List<PlayerController> players;
  private Future<?> playing;
  private URI page;

  private <T> T inGame(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, gameThread).join();
  }

  private void inGame(Runnable task) {
    CompletableFuture.runAsync(task, gameThread).join();
  }

  private void play(int seconds) {
    for (int step = 0; step < seconds * Rules.STEP_RATE; step++) {
      match.step();
    }
  }

  @BeforeAll
  void start() {
    gameThread.execute(
        () -> {
          match = new BotMatch(Venue.simulated(LINE, 1), BlasterServer.builder(), BOTS, 3600, 1);
          match.awaitStart();
          inspector =
              Inspector.attach(
                  match.server(),
                  player -> renamed.getOrDefault(player, player.admittedWith(String.class)));
          play(22);
        });
    browser = new Browser();
    players = inGame(() -> match.server().players());
    playing = gameThread.scheduleWithFixedDelay(match::step, 0, 10, MILLISECONDS);
    page = inspector.serve(0);
    browser.driver.get(page.toString());
    browser.await("#status", "Live");
  }

  @AfterEach
  void nothingWentWrong() {
    assertThat(playing).isNotDone();
    assertThat(browser.errors()).isEmpty();
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.close();
    }
    inGame(
        () -> {
          inspector.close();
          match.close();
        });
    gameThread.shutdownNow();
  }

  private String nameOf(PlayerController player) {
    return inGame(() -> player.admittedWith(String.class) + " (#" + player.netId() + ")");
  }

  private BlasterPlayer stateOf(PlayerController player) {
    return player.world().actors(BlasterPlayer.class).stream()
        .filter(state -> state.owningPlayer() == player)
        .findFirst()
        .orElseThrow();
  }

  private NetClient clientOf(PlayerController player) {
    return match.clients().stream()
        .filter(client -> client.isConnected() && client.controller().netId() == player.netId())
        .findFirst()
        .orElseThrow();
  }

  @Test
  @Order(1)
  void itChartsTheLineAndRanksWhatCostsMost() {
    assertThat(browser.texts("#summary"))
        .singleElement()
        .asString()
        .contains("Server with 6 players");
    // Round trip, jitter, and then bytes out, allowed and in: the page reads these by their names.
    assertThat(browser.texts("#connections tbody tr"))
        .hasSize(BOTS)
        .allMatch(row -> row.matches(".*\\d ms\t.*s\t.*B\t.*B\t.*B\t.*"));
    assertThat(browser.texts("#bandwidth .legend > span").get(0)).matches("out [\\d.]+ kB/s");
    // The line's 80 ms, with its jitter.
    assertThat(browser.texts("#rtt .legend > span").get(0)).matches("mean [789]\\d(\\.\\d)? ms");
    assertThat(browser.texts("#loss .legend > span").get(1)).matches("worst [1-9][\\d.]*%");
    assertThat(browser.texts("#tick polygon")).hasSize(5);
    assertThat(
            (String)
                browser.driver.executeScript(
                    "return document.querySelector('#rtt polyline').getAttribute('points')"))
        .matches("([\\d.]+,[\\d.]+ ?){20,}");
    browser.await("#methods tbody tr:first-child", "Movement.");
    browser.await("#properties tbody tr", "NetTransform.");
    browser.await("#scope-note", text -> text.matches("Out: about [1-9]\\d% state.*"));

    browser.click("#classes", "Class");

    assertThat(browser.texts("#classes tbody td:first-child"))
        .contains("Movement")
        .isSortedAccordingTo(String.CASE_INSENSITIVE_ORDER);
    browser.click("#classes", "Class");
  }

  @Test
  @Order(2)
  void aDropLeadsToTheOwnerChainAndTheReason() throws IOException {
    PlayerController caller = players.get(0);
    PlayerController heir = players.get(1);
    BlasterPlayer state = inGame(() -> stateOf(caller));
    inGame(
        () -> {
          clientOf(caller).world().actors(BlasterPlayer.class).stream()
              .filter(BlasterPlayer::isLocallyOwned)
              .forEach(copy -> copy.serverWatchRewind(false));
          state.setOwner(heir);
          play(1);
          players.get(BOTS - 1).kick("idle for too long");
        });

    assertThat(browser.await("#drops tbody tr", "BlasterPlayer.serverWatchRewind"))
        .contains(nameOf(caller), "NOT_OWNER", "the caller does not own the actor");
    browser.click("#drops", "BlasterPlayer#" + state.netId());
    assertThat(browser.await("#answer", "It belongs to " + nameOf(heir))).contains("Relevant.");
    assertThat(browser.texts("#answer .chain li")).hasSize(2).last().isEqualTo(heir.toString());
    assertThat(browser.await("#disconnects tbody tr", "KICKED")).contains("idle for too long");
    browser.screenshot("server");

    inGame(() -> state.setGroup("spectators"));
    browser.await("#answer", "Not relevant. The player is not in its group, spectators.");
    inGame(
        () -> {
          state.setGroup(null);
          state.setOwner(caller);
        });
  }

  @Test
  @Order(3)
  void aPlayersTextStaysText() throws IOException {
    PlayerController hostile = players.get(2);
    renamed.put(hostile, HOSTILE);
    browser.await("#connections tbody tr", HOSTILE);
    browser.driver.findElement(By.id("search")).clear();
    browser
        .driver
        .findElement(By.id("search"))
        .sendKeys("BlasterPlayer#" + inGame(() -> stateOf(hostile).netId()));
    browser.await("#answer", "It belongs to " + HOSTILE);
    browser.choose("actor", "");
    inGame(() -> hostile.kick(HOSTILE + "\u202e" + "W".repeat(300)));

    assertThat(browser.await("#disconnects tbody tr", HOSTILE + " (#"))
        .contains(HOSTILE + "\u202eWWW");
    assertThat(browser.texts("main img, main script")).isEmpty();
    assertThat(browser.driver.getTitle()).isEqualTo("Ghostline inspector");
    assertThat(
            browser.driver.executeScript(
                "return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(
            (List<?>)
                browser.driver.executeScript(
                    "return performance.getEntriesByType('resource').map(each => each.name)"))
        .isNotEmpty()
        .allMatch(address -> address.toString().startsWith(page.toString()));
    browser.screenshot("hostile-text");
  }

  @Test
  @Order(4)
  void theCostsNarrowToOnePlayer() {
    browser.choose("window", "total");
    long ofAll = movesReceived();
    browser.click("#connections", nameOf(players.get(0)));

    browser.await(
        "#methods tbody tr:first-child td:nth-child(4)",
        text -> Long.parseLong(text.replace(",", "")) < ofAll / 3);
    assertThat(movesReceived()).isGreaterThan(ofAll / 10);
  }

  private long movesReceived() {
    return Long.parseLong(
        browser.texts("#methods tbody tr:first-child td:nth-child(4)").get(0).replace(",", ""));
  }

  @Test
  @Order(5)
  void aRefreshTakesNeitherAClickNorTheFocus() {
    PlayerController player = players.get(1);
    String name = nameOf(player);
    List<?> point =
        (List<?>)
            browser.driver.executeScript(
                """
                const button = [...document.querySelectorAll('#connections button')]
                    .find(each => each.textContent === arguments[0]);
                button.scrollIntoView({block: 'center'});
                const {x, y} = button.getBoundingClientRect();
                return [Math.round(x) + 5, Math.round(y) + 5];
                """,
                name);
    new Actions(browser.driver)
        .moveToLocation(((Number) point.get(0)).intValue(), ((Number) point.get(1)).intValue())
        .clickAndHold()
        .perform();
    browser.awaitRedraw("#bandwidth svg");
    new Actions(browser.driver).release().perform();

    assertThat(browser.driver.findElement(By.id("scope")).getDomProperty("value"))
        .isEqualTo(Long.toString(player.netId()));
    browser.awaitRedraw("#connections tbody");
    assertThat(browser.texts("button:focus")).containsExactly(name);
  }

  @Test
  @Order(6)
  void aClientHasAPageOfItsOwn() throws IOException {
    NetClient client = inGame(() -> clientOf(players.get(0)));
    try (Inspector ofClient = inGame(() -> Inspector.attach(client))) {
      inGame(
          () -> {
            client
                .world()
                .actors(BlasterPlayer.class)
                .forEach(copy -> copy.serverWatchRewind(false));
            play(5);
          });
      browser.driver.get(ofClient.serve(0).toString());

      browser.await("#drops tbody tr", "NOT_OWNER");
      assertThat(browser.texts("#summary").get(0)).startsWith("Client");
      browser.screenshot("client");
      browser.driver.get("about:blank");
    }
  }
}
