package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DormancyTest extends StateFixture {
  @NetClass
  static class Lamp extends Actor {
    int asked;
    int updates;
    boolean shared;
    @Replicated int brightness;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isShared")
    int wattage;

    boolean isShared(PlayerController player) {
      asked++;
      return shared;
    }

    @Override
    protected void onUpdated() {
      updates++;
    }
  }

  DormancyTest() {
    super(Lamp.class);
  }

  @Test
  void theClientKeepsADormantActorAndTheServerDoesNotLookAtIt() {
    Lamp lamp = world.spawn(Lamp.class, null, it -> it.wattage = 60);
    Lamp copy = await(lamp, join());
    lamp.setDormant(true);
    lamp.brightness = 1;
    game.step();
    int asked = lamp.asked;
    lamp.brightness = 2;
    lamp.shared = true;
    settle();
    assertThat(lamp.asked).isEqualTo(asked);
    assertThat(List.of(copy.brightness, copy.wattage)).containsExactly(1, 0);

    lamp.flushDormancy();
    game.step();
    lamp.brightness = 3;
    settle();
    assertThat(List.of(copy.brightness, copy.wattage)).containsExactly(2, 60);

    lamp.setDormant(false);
    settle();
    lamp.brightness = 4;
    settle();
    assertThat(copy.brightness).isEqualTo(4);
  }

  @Test
  void dormantActorsAmongMovingOnesCostNoBytes() {
    NetClient client = join();
    List<Lamp> lit = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      lit.add(world.spawn(Lamp.class));
    }
    long together = bytesToChange(lit, client);
    lit.clear();
    for (int i = 0; i < 60; i++) {
      lit.add(world.spawn(Lamp.class));
      for (int dormant = 0; dormant < 10; dormant++) {
        world.spawn(Lamp.class, null, it -> it.setDormant(true));
      }
      game.step();
    }
    assertThat(bytesToChange(lit, client)).isLessThan(together * 11 / 10);
  }

  private long bytesToChange(List<Lamp> lamps, NetClient client) {
    settle();
    long before = 0;
    for (int tick = 0; tick < 40; tick++) {
      // The first updates build on spawns from different ticks.
      before = tick == 10 ? client.stats().bytesReceived() : before;
      lamps.forEach(lamp -> lamp.brightness++);
      game.step();
    }
    return client.stats().bytesReceived() - before;
  }

  @Test
  void aDormantActorIsStillSubjectToRelevancy() {
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    Lamp lamp = world.spawn(Lamp.class, null, it -> it.setNetPosition(0, 0, 0));
    lamp.setDormant(true);
    Lamp copy = await(lamp, client);
    game.playerOf(client).setViewPoint(1000, 0, 0);
    game.runUntil(copy::isDestroyed);
    lamp.brightness = 5;
    lamp.flushDormancy();
    settle();
    game.playerOf(client).setViewPoint(0, 0, 0);
    assertThat(await(lamp, client).brightness).isEqualTo(5);
  }

  @Test
  void theCheckNamesAChangeThatWasNotFlushed() {
    restart(0, NetServer.Builder::checkDormancy);
    Lamp lamp = world.spawn(Lamp.class, null, it -> it.setDormant(true));
    await(lamp, join());
    lamp.brightness = 1;
    lamp.flushDormancy();
    settle();

    lamp.brightness = 2;
    assertThat(game.takeErrors(this::settle))
        .singleElement()
        .asString()
        .contains("Lamp.brightness", "flushDormancy");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 10, 25, 60})
  void anActorIsUpdatedAtItsFrequency(int hertz) {
    Lamp lamp = world.spawn(Lamp.class, null, it -> it.setUpdateFrequency(hertz));
    Lamp copy = await(lamp, join());
    copy.updates = 0;
    for (int tick = 0; tick < 600; tick++) {
      lamp.brightness++;
      game.step();
    }
    assertThat(copy.updates).isCloseTo(hertz * 10, within(1));
  }

  @Test
  void aForcedUpdateGoesOutInItsTick() {
    Lamp lamp = world.spawn(Lamp.class, null, it -> it.setUpdateFrequency(0.1));
    Lamp copy = await(lamp, join());
    lamp.brightness = 1;
    settle();
    assertThat(copy.brightness).isZero();
    lamp.forceNetUpdate();
    game.step();
    assertThat(copy.brightness).isEqualTo(1);
  }
}
