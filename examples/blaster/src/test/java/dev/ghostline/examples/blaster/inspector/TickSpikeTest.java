package dev.ghostline.examples.blaster.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.inspector.Range.Shooter;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** A single slow tick can be seen, and tells its time, its phase and its call. */
class TickSpikeTest extends RangeVisit {
  private static final int START_UP_MS = 2000;

  private static double millis(String text) {
    return Double.parseDouble(text.replace(",", "").replace(" ms", ""));
  }

  @Test
  void oneSlowHandlerIsASpikeThatTheStartUpDoesNotFlatten() throws IOException {
    Shooter ann = range.join("Ann", 60);
    range.act(() -> range.copyOf(ann.gun(), ann).jam(START_UP_MS));
    range.play(12);
    range.act(() -> range.copyOf(ann.gun(), ann).jam(60));
    range.play(8);
    openPage();
    browser.screenshot("slow-tick");

    List<String> jams =
        browser.texts("#slow-ticks tbody tr").stream().filter(row -> row.contains("jam")).toList();
    assertThat(jams).hasSize(2).first().asString().endsWith("at start-up");
    String[] cells = jams.get(1).split("\t", -1);
    assertThat(cells[0]).matches("0:12\\.\\d{3}");
    assertThat(cells[1]).matches("\\d\\d:\\d\\d:\\d\\d");
    assertThat(millis(cells[3])).as("receive").isBetween(60.0, millis(cells[2]));
    assertThat(cells[8]).endsWith(" ms in Gun.jam from " + ann.label());
    assertThat(millis(browser.texts("#slowest .scale").get(2))).isBetween(60.0, START_UP_MS - 1.0);
    assertThat(browser.texts("#slowest .over")).isNotEmpty();

    String reading = cells[2] + " at " + cells[0];
    WebElement chart = browser.driver.findElement(By.cssSelector("#slowest svg"));
    browser.driver.executeScript("arguments[0].focus()", chart);
    browser.press(Keys.HOME);
    for (int i = 0; i < 20 && !text("#slowest .reading").equals(reading); i++) {
      browser.press(Keys.ARROW_RIGHT);
    }
    assertThat(text("#slowest .reading")).isEqualTo(reading);
    assertThat(chart.getDomAttribute("aria-valuetext")).contains(reading, "receive " + cells[3]);

    range.play(2);
    browser.await("#summary", text -> text.matches(".*time 0:2[12] .*"));
    assertThat(text("#slowest .reading")).as("while the chart moves on").isEqualTo(reading);

    browser.press(Keys.END);
    assertThat(text("#slowest .reading")).isNotEqualTo(reading);
    int width = chart.getSize().width;
    for (int at = width - 8; at > 0 && !text("#slowest .reading").equals(reading); at -= 4) {
      new Actions(browser.driver).moveToElement(chart, at - width / 2, 0).perform();
    }
    assertThat(text("#slowest .reading")).isEqualTo(reading);
    assertThat(browser.texts("#slowest .legend > span")).contains("receive " + cells[3]);
  }
}
