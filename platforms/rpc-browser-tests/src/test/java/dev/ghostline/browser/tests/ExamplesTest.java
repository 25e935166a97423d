package dev.ghostline.browser.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.examples.quickstart.QuickstartSite;
import dev.ghostline.examples.raft.RaftGame;
import dev.ghostline.examples.raft.rules.Controls;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.examples.raft.view.Keyboard;
import dev.ghostline.netty.NettyTransport;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** The examples' pages, served by their own main classes. */
class ExamplesTest {
  private final ChromeDriver browser = Chromium.start();
  private Process server;
  private BufferedReader output;

  @AfterEach
  void stop() {
    browser.quit();
    if (server != null) {
      server.destroyForcibly();
    }
  }

  private void serve(Class<?> main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Djava.awt.headless=true",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName()));
    command.addAll(List.of(arguments));
    server = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    output = server.inputReader(UTF_8);
  }

  private String lastWordOfLineWith(String part) {
    String line = output.lines().filter(each -> each.contains(part)).findFirst().orElseThrow();
    return line.substring(line.lastIndexOf(' ') + 1);
  }

  private String awaitText(String id, String part) {
    return Await.until(() -> browser.findElement(By.id(id)).getText(), text -> text.contains(part));
  }

  private void resize(int width, int height, int pixelsPerPoint) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width", width, "height", height, "deviceScaleFactor", pixelsPerPoint, "mobile", true));
  }

  /** From a folded phone to a wide monitor, each control is whole and on top. */
  private void assertReachableInAnyWindow(String selector, boolean isDrawing) throws IOException {
    int[][] sizes = {{240, 320}, {568, 240}, {280, 650}, {820, 1180}, {2560, 1080}};
    for (int[] size : sizes) {
      resize(size[0], size[1], 1);
      if (isDrawing) {
        Await.until(
            () -> browser.executeScript("return sea.width + 'x' + sea.height"),
            (size[0] + "x" + size[1])::equals);
      }
      Object unreachable =
          browser.executeScript(
              """
              return [...document.querySelectorAll(arguments[0])].filter(control => {
                const box = control.getBoundingClientRect();
                return box.left < 0 || box.top < 0 || box.right > innerWidth
                  || box.bottom > innerHeight || Math.min(box.width, box.height) < 24
                  || document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) != control;
              }).map(control => control.id);
              """,
              selector);
      assertThat(unreachable).as("at %d by %d", size[0], size[1]).isEqualTo(List.of());
      Chromium.photograph(
          browser, (isDrawing ? "raft-" : "raft-dialog-") + size[0] + "x" + size[1]);
    }
  }

  @Test
  void theQuickstartPlaysAndIsSmall() throws IOException {
    serve(QuickstartSite.class);
    browser.get(lastWordOfLineWith("Open "));
    assertThat(awaitText("log", "disconnected"))
        .contains("ammo 2 -> 1", "multicastFireEffects()", "clientOutOfAmmo()");

    ByteArrayOutputStream download = new ByteArrayOutputStream();
    for (String name : List.of("index.html", "ghostline.js", "game.wasm")) {
      try (InputStream in = QuickstartSite.class.getResourceAsStream("/quickstart-page/" + name);
          OutputStream out = new GZIPOutputStream(download)) {
        in.transferTo(out);
      }
    }
    System.out.println("The quickstart's page is " + download.size() + " bytes gzipped");
    assertThat(download.size()).isLessThanOrEqualTo(300_000);
  }

  @Test
  void raftIsPlayedByKeysAndByTouchBesideAPlayerOnUdp() throws Exception {
    serve(RaftGame.class, "host", "--web", "--loopback", "--port", "0", "--seed", "1");
    InetSocketAddress udp =
        new InetSocketAddress(
            Match.FREE.getAddress(), Integer.parseInt(lastWordOfLineWith("UDP port")));
    browser.get(lastWordOfLineWith("in a browser"));
    awaitText("status", "Pick a name");
    browser.findElement(By.id("name")).sendKeys("<b>Ann</b>", Keys.ENTER);
    awaitText("status", "Refused: A name has");
    Chromium.photograph(browser, "raft-refused");
    browser.findElement(By.id("name")).clear();
    browser.findElement(By.id("name")).sendKeys("Zoë", Keys.ENTER);

    NetClient desktop =
        NetClient.builder(Voyage.SCHEMA)
            .login("Desktop")
            .service(Controls.class, new Keyboard())
            .connect(NettyTransport.bind(Match.FREE), udp);
    Thread playing = new Thread(() -> desktop.run(60));
    playing.start();
    Supplier<Float> east =
        () -> CompletableFuture.supplyAsync(() -> eastOf("Zoë", desktop), desktop).join();
    try {
      float start = Await.until(east, any -> true);
      Await.until(() -> browser.findElement(By.id("dialog")).isDisplayed(), isShown -> !isShown);
      new Actions(browser).keyDown("d").perform();
      float reached = Await.until(east, x -> x > start + 1);
      new Actions(browser).keyUp("d").perform();
      Chromium.photograph(browser, "raft-desktop");

      browser.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
      assertReachableInAnyWindow("#stick, #buttons button", /* isDrawing= */ true);
      resize(360, 700, 2);
      var stick =
          Await.until(() -> browser.findElement(By.id("stick")).getRect(), box -> box.width > 0);
      Map<String, Integer> finger = Map.of("x", stick.x + 10, "y", stick.y + stick.height / 2);
      browser.executeCdpCommand(
          "Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", List.of(finger)));
      Await.until(east, x -> x < reached - 0.5);
      browser.executeCdpCommand(
          "Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
      Chromium.photograph(browser, "raft-phone");

      // A phone freezes the tab for longer than the timeout, and the player gets their sailor back.
      Supplier<Sailor> sailor =
          () -> CompletableFuture.supplyAsync(() -> sailorOf("Zoë", desktop), desktop).join();
      Sailor before = sailor.get();
      browser.executeScript("for (const end = Date.now() + 13000; Date.now() < end; );");
      awaitText("status", "Cut off");
      browser.findElement(By.id("join")).click();
      Await.until(() -> browser.findElement(By.id("dialog")).isDisplayed(), isShown -> !isShown);
      new Actions(browser).keyDown("d").perform();
      float left = east.get();
      Await.until(east, x -> x > left + 0.5);
      new Actions(browser).keyUp("d").perform();
      assertThat(sailor.get()).isSameAs(before);

      // Hears of it as a page does when it is closed, and so leaves.
      browser.executeScript("dispatchEvent(new Event('pagehide'))");
      Await.until(() -> east.get() == null, hasLeft -> hasLeft);
      awaitText("join", "Rejoin");
      browser.findElement(By.id("join")).click();
      Await.until(east, any -> true);
    } finally {
      playing.interrupt();
      playing.join();
      desktop.close();
    }
    server.destroyForcibly();
    awaitText("status", "Cut off");
    Chromium.photograph(browser, "raft-cut-off");
    assertReachableInAnyWindow("#name, #join", /* isDrawing= */ false);
  }

  private static Float eastOf(String name, NetClient client) {
    Sailor sailor = sailorOf(name, client);
    return sailor == null ? null : sailor.transform.position().x();
  }

  private static Sailor sailorOf(String name, NetClient client) {
    return client.world().actors(Sailor.class).stream()
        .filter(sailor -> sailor.name().equals(name))
        .findFirst()
        .orElse(null);
  }
}
