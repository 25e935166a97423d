package dev.ghostline.examples.blaster.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.inspector.Range.Shooter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No figure stands under the label of another run, player, period or moment. */
class FigureLabelsTest extends RangeVisit {
  private static final int RECEIVED = 3;
  private static final int CALLS_IN = 10;

  private double awaitShots(double least, double most) {
    return awaitFigure("#methods", "Gun.fire", RECEIVED, least, most);
  }

  private void choose(Shooter shooter) {
    browser.choose("scope", shooter.player().netId());
  }

  @Test
  void aRestartedGameShowsItsOwnRatesAndLetsTheOldChoicesGo() {
    Shooter ann = range.join("Ann", 30);
    range.play(60);
    range.run();
    openPage();
    choose(ann);
    awaitShots(29, 31);
    browser.choose("actor", ann.gun().netId());
    browser.await("#answer", "It belongs to Ann");

    range.close();
    range = new Range(range.page.getPort());
    Shooter zed = range.join("Zed", 5);
    range.play(3);
    range.run();

    assertThat(zed.player().netId()).isEqualTo(ann.player().netId());
    awaitShots(4, 6);
    assertThat(text("#costs-caption")).startsWith("All players, per second");
    assertThat(text("#restart")).contains("restarted");
    assertThat(text("#answer")).isEqualTo("Choose an actor.");
    assertThat(text("main")).doesNotContain("Ann");
    choose(zed);
    browser.await("#costs-caption", zed.label());
    awaitShots(4, 6);
  }

  @Test
  void aPausedPageHasEveryPlayersFiguresOfThatMomentHoweverLongAgo() {
    Shooter ann = range.join("Ann", 30);
    Shooter bob = range.join("Bob", 10);
    range.play(12);
    openPage();
    browser.choose("window", "total");
    double ofAll = awaitShots(400, 500);
    browser.click("header", "Pause");
    choose(ann);
    double ofAnn = awaitShots(300, 370);

    range.act(() -> bob.player().kick());
    range.play(60);
    range.run();
    choose(bob);

    awaitShots(ofAll - ofAnn, ofAll - ofAnn);
    browser.choose("window", "rate");
    awaitShots(9.5, 10.5);
    String pausedAt = text("#status").replace("Paused at ", "");
    assertThat(text("#costs-caption")).startsWith(bob.label()).endsWith("up to " + pausedAt + ".");
    assertThat(text("main")).doesNotContain(" ago");

    browser.click("header", "Resume");
    browser.await("#methods", "that player has left");
  }

  @Test
  void aPlayerWhoLeftHasNoFiguresInEitherPeriod() {
    Shooter ann = range.join("Ann", 30);
    range.join("Bob", 10);
    range.play(12);
    range.run();
    openPage();
    choose(ann);
    awaitShots(29, 31);

    range.act(() -> ann.client().close());
    browser.await("#summary", "with 1 player");

    for (String period : List.of("total", "rate")) {
      browser.choose("window", period);
      assertThat(browser.texts(".costs tbody tr"))
          .containsOnly("No figures: that player has left.");
      assertThat(text("#costs-caption")).isEmpty();
    }
    assertThat(text("#scope option:checked")).isEqualTo(ann.label() + " (left)");
  }

  @Test
  void aGameThatDiedLeavesTheChosenPlayersFiguresAndNobodyElses() {
    Shooter ann = range.join("Ann", 30);
    Shooter bob = range.join("Bob", 10);
    range.play(12);
    range.run();
    openPage();
    choose(ann);
    awaitShots(29, 31);

    range.close();
    browser.await("#status", "does not answer");
    browser.choose("window", "total");

    awaitShots(300, Double.MAX_VALUE);
    assertThat(text("#costs-caption")).startsWith(ann.label() + ", in total");
    choose(bob);
    assertThat(browser.texts(".costs tbody tr"))
        .containsOnly("No figures: the inspector does not answer.");
  }

  @Test
  void anAnswerThatComesLateIsNotShownForTheNextPlayer() {
    Shooter ann = range.join("Ann", 30);
    Shooter bob = range.join("Bob", 10);
    range.play(12);
    openPage();
    browser.driver.executeScript(
        """
        const real = fetch;
        window.held = [];
        window.fetch = (...request) => real(...request)
            .then(answer => new Promise(give => held.push(() => give(answer))));
        """);
    choose(ann);
    choose(bob);
    assertThat(browser.texts(".costs tbody tr")).containsOnly("Asking…");

    List<?> captions =
        (List<?>)
            browser.driver.executeAsyncScript(
                """
                const caption = document.getElementById('costs-caption');
                const seen = new Set();
                const timer = setInterval(() => {
                  seen.add(caption.textContent.slice(0, 3));
                  if (seen.has('Bob')) {
                    clearInterval(timer);
                    arguments[0]([...seen]);
                  }
                  held.shift()?.();
                }, 100);
                """);

    assertThat(captions).isEqualTo(List.of("", "Bob"));
    awaitShots(9.5, 10.5);
  }

  @Test
  void aNewcomersRatesAreOverTheTimeThatTheyHaveBeenHere() {
    range.join("Ann", 10);
    range.play(20);
    Shooter bob = range.join("Bob", 30);
    range.play(3);
    openPage();

    awaitFigure("#connections", bob.label(), CALLS_IN, 29, 31);
    choose(bob);
    awaitShots(29, 31);
    assertThat(text("#costs-caption")).matches("Bob .*, per second over the [23] s up to 0:2\\d.");
  }
}
