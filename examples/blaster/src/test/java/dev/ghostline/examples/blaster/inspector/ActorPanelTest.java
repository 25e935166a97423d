package dev.ghostline.examples.blaster.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.examples.blaster.inspector.Range.Gun;
import dev.ghostline.examples.blaster.inspector.Range.Shooter;
import dev.ghostline.examples.blaster.inspector.Range.Sight;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/**
 * The panel answers about the actor and the player that were asked for, or says where they went.
 */
class ActorPanelTest extends RangeVisit {
  private void clickDrop(String rowPart) {
    browser.await("#drops tbody tr", rowPart);
    browser
        .driver
        .findElement(By.xpath("//*[@id='drops']//tr[contains(., '" + rowPart + "')]//button"))
        .click();
  }

  private void find(String text) {
    browser.driver.findElement(By.id("search")).sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
  }

  @Test
  void theDropOfAPlayerWhoLeftGetsNobodyElsesVerdict() {
    Shooter ann = range.join("Ann", 0);
    Shooter bob = range.join("Bob", 0);
    range.act(
        () -> {
          range.misfire(ann, ann.gun());
          range.misfire(bob, ann.gun());
          bob.client().close();
        });
    range.play(2);
    range.run();
    openPage();
    clickDrop(ann.label());
    browser.await("#answer", "Relevant.");

    clickDrop(bob.label());

    assertThat(browser.await("#answer", "That player has left")).doesNotContain("Relevant.", "Ann");
    assertThat(text("#player option:checked")).isEqualTo(bob.label() + " (left)");
  }

  @Test
  void theDropOnAnActorThatIsGoneGetsNoOtherActorsAnswer() {
    Shooter ann = range.join("Ann", 0);
    Shooter bob = range.join("Bob", 0);
    range.act(
        () -> {
          range.misfire(ann, ann.gun());
          range.misfire(bob, bob.gun());
          bob.gun().destroy();
        });
    range.play(2);
    range.run();
    openPage();
    browser.click("header", "Pause");
    clickDrop(ann.label());
    browser.await("#answer", "Relevant.");

    clickDrop(bob.label());

    assertThat(text("#answer")).doesNotContain(ann.gun().toString());
    browser.await("#answer", bob.gun() + " was destroyed at 0:00.");
  }

  static Stream<Arguments> endings() {
    return Stream.of(
        ending("was destroyed", Gun::destroy),
        ending("was torn off", Gun::tearOff),
        ending("ended with its level", gun -> gun.world().travel("cellar")));
  }

  private static Arguments ending(String words, Consumer<Gun> end) {
    return Arguments.of(words, end);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("endings")
  void aCallThatCameTooLateNamesItsTargetAndWhatBecameOfIt(String words, Consumer<Gun> end)
      throws IOException {
    Shooter ann = range.join("Ann", 0);
    String gun = ann.gun().toString();
    String sight = range.get(() -> ann.gun().component(Sight.class).toString());
    range.play(5);
    range.act(
        () -> {
          range.copyOf(ann.gun(), ann).fire();
          range.copyOf(ann.gun(), ann).component(Sight.class).zoom();
          end.accept(ann.gun());
        });
    range.run();
    openPage();

    browser.await("#drops tbody tr", "NO_ACTOR " + gun + " " + words + " at 0:05");
    clickDrop("Gun.fire");
    browser.await("#answer", gun + " " + words + " at 0:05.");
    clickDrop("Sight.zoom");
    browser.await("#answer", sight + ", a component of " + gun + ", " + words);
    browser.screenshot("no-actor");
  }

  @Test
  void aDropOnAnActorThatThePlayerLacksIsNotBlamedOnItsLaterEnd() {
    Shooter ann = range.join("Ann", 0);
    range.act(() -> ann.gun().setOwner(null));
    range.play(1);
    range.act(
        () -> {
          ann.gun().setGroup("staff");
          range.server.tick();
          range.copyOf(ann.gun(), ann).admire();
        });
    range.play(2);
    range.act(ann.gun()::destroy);
    range.play(2);
    range.run();
    openPage();

    assertThat(browser.await("#drops tbody tr", "NO_ACTOR")).doesNotContain("destroyed");
    clickDrop("Gun.admire");
    browser.await("#answer", ann.gun() + " was destroyed at 0:03");
  }

  @Test
  void findTakesAnIdAsAWholeAndKnowsComponentsAndPlayers() {
    Shooter annabel = range.join("Annabel", 0);
    Gun four = range.get(() -> range.spawnGun(annabel.player(), annabel.client()));
    Shooter ann = range.join("Ann", 0);
    List<Gun> more =
        range.get(
            () -> Stream.generate(() -> range.server.world().spawn(Gun.class)).limit(150).toList());
    assertThat(four).hasToString("Gun#4");
    assertThat(more).extracting(Gun::toString).contains("Gun#40");
    range.play(2);
    range.run();
    openPage();

    find("Gun#4");
    browser.await("#answer", "Gun#4, at");
    assertThat(browser.texts("#actor option")).containsExactly("1 found", "Gun#4");

    find("ann");
    browser.await("#answer", ann.player() + ", at");
    assertThat(browser.texts("#actor option"))
        .containsExactly(
            "2 found",
            ann.player() + ": " + ann.label(),
            annabel.player() + ": " + annabel.label());

    find("Sight#5");
    browser.await("#answer", "Gun#4, at");

    find("sight");
    browser.await("#answer", annabel.gun() + ", at");
    assertThat(browser.texts("#actor option")).hasSize(4).contains("Gun#4: Sight#5");

    range.act(four::destroy);
    find("gun#4");
    browser.await("#answer", "Gun#4 was destroyed");

    find("Gun#3");
    browser.await("#actor option", "No match");
    assertThat(text("#answer")).isEqualTo("Choose an actor.");
  }
}
