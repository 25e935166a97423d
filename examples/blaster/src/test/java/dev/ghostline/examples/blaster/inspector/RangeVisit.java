package dev.ghostline.examples.blaster.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** One browser for a class of tests, and a new {@link Range} for each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RangeVisit {
  Browser browser;
  Range range;

  @BeforeAll
  void startBrowser() {
    browser = new Browser();
  }

  @BeforeEach
  void startGame() {
    range = new Range(0);
    browser.emulate(1366, 768, "light");
  }

  @AfterEach
  void stopGame() {
    browser.driver.get("about:blank");
    range.close();
    // Some tests take the game away, and the browser logs each request that then fails.
    assertThat(browser.errors()).allMatch(error -> error.contains("Failed to load resource"));
  }

  @AfterAll
  void stopBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  void openPage() {
    browser.driver.get(range.page.toString());
    browser.await("#summary", "Server with");
  }

  /** Waits for a number in a column, counted from 0, of the row that starts with that text. */
  double awaitFigure(String table, String row, int column, double least, double most) {
    return figure(
        browser.await(
            table + " tbody tr",
            text ->
                text.startsWith(row + "\t")
                    && figure(text, column) >= least
                    && figure(text, column) <= most),
        column);
  }

  private static double figure(String row, int column) {
    return Double.parseDouble("0" + row.split("\t", -1)[column].replaceAll("[^\\d.]", ""));
  }

  String text(String selector) {
    return String.join("\n", browser.texts(selector));
  }
}
