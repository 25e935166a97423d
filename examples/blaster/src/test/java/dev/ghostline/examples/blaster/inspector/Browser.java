package dev.ghostline.examples.blaster.inspector;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium from the PATH, which can reach nothing but 127.0.0.1. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  final ChromeDriver driver;

  /** Skips the test if there is no browser, but fails it in CI. */
  Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(onPath("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--window-size=1440,2080");
    if (System.getProperty("user.name").equals("root")) {
      // Chromium will not start as root otherwise.
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
  }

  private static File onPath(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(directory -> new File(directory, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseGet(
            () -> {
              String message =
                  "The inspector's page is not tested: " + program + " is not on the PATH";
              if ("true".equals(System.getenv("CI"))) {
                throw new AssertionError(message);
              }
              System.err.println(message);
              return abort(message);
            });
  }

  /** The text of each match, read in one step, since the page replaces its rows each second. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText ??"
                    + " each.textContent)",
                selector);
    return texts.stream().map(String::valueOf).toList();
  }

  /** Waits for a match whose text passes, and returns that. */
  String await(String selector, Predicate<String> test) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      for (String text : texts(selector)) {
        if (test.test(text)) {
          return text;
        }
      }
      driver.executeAsyncScript("setTimeout(arguments[0], 50)");
    }
    throw new AssertionError(
        "Nothing fitting came in " + selector + ": " + texts(selector) + ", with " + errors());
  }

  String await(String selector, String part) {
    return await(selector, text -> text.contains(part));
  }

  /** Waits until the page has replaced the children of that element. */
  void awaitRedraw(String selector) {
    driver.executeAsyncScript(
        "new MutationObserver(() => arguments[1]()).observe(document.querySelector(arguments[0]),"
            + " {childList: true})",
        selector);
  }

  /** Clicks the button with that text, in one step for the same reason. */
  void click(String within, String text) {
    driver.executeScript(
        "[...document.querySelectorAll(arguments[0] + ' button')].find(each => each.textContent ==="
            + " arguments[1]).click()",
        within,
        text);
  }

  void choose(String selectId, Object value) {
    driver.findElement(By.cssSelector("#" + selectId + " option[value='" + value + "']")).click();
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Sets the size of the window's inside, and the colour scheme: "light" or "dark". */
  void emulate(int width, int height, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }

  /** Script errors, failed requests and breaches of the content security policy. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  /** Leaves a picture under {@code target/screenshots}. */
  void screenshot(String name) throws IOException {
    Path directory = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(directory.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }
}
