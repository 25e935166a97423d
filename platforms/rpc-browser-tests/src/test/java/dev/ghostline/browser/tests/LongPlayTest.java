package dev.ghostline.browser.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.net.Limits;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;

/** What takes real time. All of it shares one minute, or {@code -Dseconds}. */
class LongPlayTest {
  private static final int SECONDS = Integer.getInteger("seconds", 60);
  private static final int STEPS_PER_SECOND = 60;
  private static final int SETTLING_STEPS = 3 * STEPS_PER_SECOND;

  @Test
  void walkingOnABadLineIsNotCorrectedAndAHiddenTabKeepsItsPlace() throws Exception {
    ChromeDriver browser = Chromium.start();
    // Without the heartbeats of a stalled client, only real ticks keep the hidden tab in.
    Limits strict = Limits.builder().stallTimeout(Duration.ofSeconds(2)).build();
    try (BadLine line = new BadLine();
        Match match =
            new Match(
                game -> game.limits(strict),
                web -> web.webTransportPort(0, line.udp.getLocalPort()))) {
      line.leadTo(match.listener);
      Facts hidden = new Facts();
      browser.get(match.page(hidden, "websocket", ""));
      Guest hiddenPlayer = match.playerOf(hidden);
      String hiddenTab = browser.getWindowHandle();

      Facts datagrams = new Facts();
      browser.switchTo().newWindow(WindowType.TAB).get(match.page(datagrams));
      assertThat(datagrams.get("way")).isEqualTo("WebTransport");
      hidden.await("hidden", "true"::equals);
      Facts stream = new Facts();
      browser
          .switchTo()
          .newWindow(WindowType.WINDOW)
          .get(
              match.page(
                  stream,
                  "websocket",
                  "",
                  "server",
                  Match.urlOf(line.tcp.getLocalSocketAddress())));

      stream.atLeast("steps", SETTLING_STEPS);
      int start = datagrams.atLeast("steps", SETTLING_STEPS);
      int[] before = {datagrams.atLeast("corrections", 0), stream.atLeast("corrections", 0)};
      for (int second = 1; second <= SECONDS; second++) {
        datagrams.atLeast("steps", start + second * STEPS_PER_SECOND);
      }
      int corrections = datagrams.atLeast("corrections", 0) - before[0];
      System.out.printf(
          "In %d s: %d corrections over WebTransport at %s ms, %d over WebSocket at %s ms; before"
              + " that %s%n",
          SECONDS,
          corrections,
          datagrams.get("ping"),
          stream.atLeast("corrections", 0) - before[1],
          stream.get("ping"),
          Arrays.toString(before));

      assertThat(List.of(datagrams.get("way"), datagrams.get("hidden"), stream.get("hidden")))
          .containsExactly("WebTransport", "false", "false");

      // The count is alive: a move that the client cannot foresee raises it.
      Guest walking = match.playerOf(datagrams);
      match.server.execute(
          () -> ((Walker) walking.pawn()).legs.teleport(new Legs.State(9, 9, 0, 0)));
      datagrams.atLeast("corrections", before[0] + corrections + 1);

      assertThat(match.ask(() -> hiddenPlayer.clientPick(0)).get(5, TimeUnit.SECONDS)).isEqualTo(7);
      browser.switchTo().window(hiddenTab);
      match.restockFor(hidden);
      assertThat(List.of(hidden, datagrams, stream)).noneMatch(each -> each.has("ended"));
      assertThat(corrections).isZero();
    } finally {
      browser.quit();
    }
  }
}
