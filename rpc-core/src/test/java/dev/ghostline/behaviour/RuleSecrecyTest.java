package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A client never gets a state of an actor in which the game's rule hides that actor from it. */
class RuleSecrecyTest extends StateFixture {
  @NetClass
  abstract static class Spy extends Actor {
    @Replicated boolean hidden;
    @Replicated int steps;

    @NetMulticast(reliable = true)
    abstract void cough();

    void cough_Implementation() {}
  }

  @NetClass
  static class Cloak extends ActorComponent {}

  /** What has an actor looked at before its period is over. */
  enum Occasion {
    FORCE,
    FLUSH,
    TOGETHER,
    COMPONENT,
    OWNER
  }

  /** What has the state for a call encoded before the end of the tick. */
  enum Sequel {
    COMPONENT,
    SETTING,
    DESTROY,
    KICK
  }

  private NetClient client;
  private NetClient other;
  private Spy spy;
  private Spy copy;

  RuleSecrecyTest() {
    super(Spy.class, Cloak.class);
  }

  @BeforeEach
  void spawnTheSpy() {
    client = join();
    other = join();
    spy = world.spawn(Spy.class, null, it -> it.setRelevancyRule(player -> !it.hidden));
    copy = await(spy, client);
  }

  private void assertItLeavesUnseen() {
    game.runUntil(copy::isDestroyed);
    assertThat(copy.hidden).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void atALowRateInAnyPhase(int phase) {
    spy.setUpdateFrequency(8);
    for (int tick = 0; tick < 100 + phase; tick++) {
      spy.steps++;
      game.step();
    }
    spy.hidden = true;
    assertItLeavesUnseen();
  }

  @ParameterizedTest
  @EnumSource
  void whenItIsLookedAtOutOfTurn(Occasion occasion) {
    spy.setUpdateFrequency(0.5);
    spy.setDormant(occasion == Occasion.FLUSH);
    steps(10);
    spy.hidden = true;
    switch (occasion) {
      case FORCE -> spy.forceNetUpdate();
      case FLUSH -> spy.flushDormancy();
      case TOGETHER -> world.together(spy, world.spawn(Spy.class));
      case COMPONENT -> spy.addComponent(Cloak.class);
      case OWNER -> spy.setOwner(game.playerOf(other));
    }
    assertItLeavesUnseen();
  }

  @ParameterizedTest
  @EnumSource
  void afterACallInTheSameTick(Sequel sequel) {
    spy.cough();
    spy.hidden = true;
    switch (sequel) {
      case COMPONENT -> spy.addComponent(Cloak.class);
      case SETTING -> spy.setCullDistance(10);
      case DESTROY -> spy.destroy();
      case KICK -> game.playerOf(client).kick();
    }
    assertItLeavesUnseen();
  }
}
