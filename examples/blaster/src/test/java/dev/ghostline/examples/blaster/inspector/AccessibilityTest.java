package dev.ghostline.examples.blaster.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.inspector.Range.Gun;
import dev.ghostline.examples.blaster.inspector.Range.Shooter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The page works by keyboard, fits a laptop's window, and can be read in both colour schemes. */
class AccessibilityTest extends RangeVisit {
  /** Where the focus is, with "hidden" in front if something else is drawn there. */
  private static final String FOCUS =
      """
      const focus = document.activeElement;
      const {x, y, width, height} = focus.getBoundingClientRect();
      const seen = [y + 2, y + height - 2].every(at => focus.contains(document.elementFromPoint(x + width / 2, at)));
      return (seen ? '' : 'hidden ') + focus.tagName + ' in ' + focus.closest('[id]')?.id;
      """;

  /**
   * Text under WCAG's 4.5:1, and marks of a chart under 3:1, on each colour that may lie behind.
   */
  private static final String POOR_CONTRAST =
      """
      const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(each => each / 255)
          .map(each => each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4)
          .reduce((sum, each, i) => sum + each * [0.2126, 0.7152, 0.0722][i], 0);
      const behind = node => {
        const {backgroundColor, backgroundImage} = getComputedStyle(node);
        const bar = backgroundImage.match(/rgb\\(.*?\\)/g) ?? [];
        return [...bar, ...(backgroundColor.startsWith('rgba') ? behind(node.parentElement) : [backgroundColor])];
      };
      return [...document.querySelectorAll('body *')].flatMap(node => {
        const text = [...node.childNodes].some(child => child.nodeType === Node.TEXT_NODE && child.data.trim());
        if (!node.checkVisibility() || !(text || node.matches('svg [class^=series]'))) return [];
        const style = getComputedStyle(node);
        const colour = node.tagName === 'text' ? style.fill : style.color;
        return behind(node).flatMap(back => {
          const [low, high] = [colour, back].map(luminance).sort((a, b) => a - b);
          const ratio = (high + 0.05) / (low + 0.05);
          return ratio < (text ? 4.5 : 3) ? [`${node.textContent || node.tagName}: ${ratio.toFixed(2)}`] : [];
        });
      });
      """;

  private List<Shooter> shooters;
  private Gun shared;

  @BeforeEach
  void playWithDropsOfThreePlayersOnOneActor() {
    shooters =
        Stream.of("Ann", "Bob", "Wilhelmina Featherstonehaugh")
            .map(name -> range.join(name, 30))
            .toList();
    Shooter kicked = range.join("Kim", 0);
    shared = range.get(() -> range.server.world().spawn(Gun.class));
    range.act(
        () -> {
          shooters.forEach(shooter -> range.misfire(shooter, shared));
          kicked.player().kick("idle for too long");
        });
    range.play(5);
    range.run();
    openPage();
  }

  private String focusedRow() {
    return String.valueOf(
        browser.driver.executeScript(
            "return document.activeElement.closest('tr')?.cells[3]?.textContent"));
  }

  @Test
  void tabVisitsEachOfThreeDropsOnOneActorWhileTheyAreRedrawnAndRepeat() {
    browser.driver.executeScript("document.querySelector('#drops th:last-child button').focus()");
    List<String> visited = new ArrayList<>();
    for (int i = 0; i < shooters.size(); i++) {
      browser.press(Keys.TAB);
      String player = focusedRow();
      // A new drop would take the last row to the top.
      range.act(() -> range.misfire(shooters.get(0), shared));
      String count = "\t" + (i + 2);
      browser.await("#drops tbody tr", row -> row.contains("Ann") && row.endsWith(count));
      assertThat(focusedRow()).isEqualTo(player);
      visited.add(player);
    }

    assertThat(visited)
        .containsExactlyInAnyOrderElementsOf(shooters.stream().map(Shooter::label).toList());
    browser.press(Keys.ENTER);
    browser.await("#answer", shared + " and " + visited.get(2));
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 800, 400})
  void theKeyboardReachesEveryChartAndNothingCoversTheFocus(int width) {
    browser.emulate(width, 600, "light");
    browser.driver.executeScript("[...document.querySelectorAll('button')].at(-1).focus()");
    List<String> stops = new ArrayList<>();
    while (stops.size() < 200 && !stops.contains("BUTTON in pause")) {
      new Actions(browser.driver)
          .keyDown(Keys.SHIFT)
          .sendKeys(Keys.TAB)
          .keyUp(Keys.SHIFT)
          .perform();
      stops.add((String) browser.driver.executeScript(FOCUS));
    }

    assertThat(stops)
        .noneMatch(stop -> stop.startsWith("hidden"))
        .containsSubsequence(
            "svg in slowest", "svg in tick", "svg in loss", "svg in rtt", "svg in bandwidth");
  }

  @ParameterizedTest
  @ValueSource(ints = {1200, 1280, 1366, 1600, 1920})
  void everyColumnFits(int width) throws IOException {
    browser.emulate(width, 768, "light");

    for (String period : List.of("total", "rate")) {
      browser.choose("window", period);
      assertThat(
              (List<?>)
                  browser.driver.executeScript(
                      """
                      return [...document.querySelectorAll('html, .scroll, td, th')]
                          .filter(each => each.scrollWidth > each.clientWidth)
                          .map(each => each.innerText);
                      """))
          .isEmpty();
    }
    browser.emulate(width, 1800, "light");
    browser.screenshot("width-" + width);
  }

  @Test
  void aNarrowWindowScrollsOnlyItsTablesSideways() throws IOException {
    browser.emulate(400, 3200, "dark");
    browser.screenshot("width-400");

    assertThat(
            browser.driver.executeScript(
                "const html = document.documentElement; return html.scrollWidth -"
                    + " html.clientWidth"))
        .isEqualTo(0L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void allTextAndEveryChartHasEnoughContrast(String scheme) throws IOException {
    browser.emulate(1366, 1800, scheme);
    browser.click("#drops", shared.toString());
    browser.await("#answer", "Relevant.");
    browser.screenshot(scheme);

    assertThat((List<?>) browser.driver.executeScript(POOR_CONTRAST)).isEmpty();
  }
}
