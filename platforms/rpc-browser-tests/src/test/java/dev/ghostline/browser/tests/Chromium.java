package dev.ghostline.browser.tests;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/**
 * A headless Chromium that reaches only 127.0.0.1, and throttles hidden tabs as a player's does.
 */
final class Chromium {
  /** A name for loopback, whose pages are not a secure context. */
  static final String INSECURE_HOST = "game.test";

  /** After this long a hidden tab gets one timer a minute. A player's has five minutes. */
  static final int THROTTLING_GRACE_SECONDS = 5;

  private Chromium() {}

  static ChromeDriver start() {
    ChromeOptions options = new ChromeOptions().setBinary(Await.program("chromium"));
    options.addArguments(
        "--headless --disable-gpu --no-first-run --no-proxy-server --disable-background-networking --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=960,780"
            .split(" "));
    options.addArguments(
        "--host-resolver-rules=MAP "
            + INSECURE_HOST
            + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--enable-features=IntensiveWakeUpThrottling:grace_period_seconds/"
            + THROTTLING_GRACE_SECONDS);
    options.setExperimentalOption(
        "excludeSwitches",
        List.of("disable-background-timer-throttling", "disable-backgrounding-occluded-windows"));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    File driver = Await.program("chromedriver");
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver).build(), options);
  }

  static void photograph(ChromeDriver browser, String name) throws IOException {
    Path directory = Files.createDirectories(Path.of("target/screenshots"));
    Files.write(directory.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
  }
}
