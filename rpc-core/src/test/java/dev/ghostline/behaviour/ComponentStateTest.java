package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComponentStateTest extends StateFixture {
  @NetClass
  abstract static class Shield extends ActorComponent {
    @Replicated int charge;

    @Replicated(condition = Condition.INITIAL_ONLY)
    int model;

    @Replicated final NetList<Integer> dents = new NetList<>();

    @Server(reliable = true)
    abstract void serverRecharge();

    void serverRecharge_Implementation() {
      charge = 100;
    }

    @NetMulticast(reliable = true)
    abstract void multicastFlash();

    void multicastFlash_Implementation() {
      log("flash " + charge);
    }

    @Override
    protected void beginPlay() {
      log("begin " + model);
    }

    @Override
    protected void endPlay(EndReason reason) {
      log("end " + model);
    }

    private void log(String event) {
      ((Ship) actor()).log.add(event);
    }
  }

  @NetClass
  static class Engine extends ActorComponent {
    @Replicated int thrust;
  }

  @NetClass
  static class Ship extends Actor {
    final List<String> log = new ArrayList<>();
    final Engine engine = addComponent(Engine.class);
    @Replicated int hull;

    String describe() {
      return hull
          + " "
          + components(Engine.class).stream().map(it -> it.thrust).toList()
          + components(Shield.class).stream()
              .map(it -> it.model + ":" + it.charge + it.dents)
              .toList();
    }
  }

  ComponentStateTest() {
    super(Ship.class, Engine.class, Shield.class);
  }

  @Test
  void aComponentComesAndGoesWithItsOwnPropertiesAndCalls() {
    NetClient client = join();
    Ship ship = world.spawn(Ship.class, game.playerOf(client));
    Ship copy = await(ship, client);
    Shield shield = ship.addComponent(Shield.class, it -> it.model = 7);
    settle();
    copy.component(Shield.class).serverRecharge();
    settle();
    assertThat(copy.component(Shield.class).charge).isEqualTo(100);

    shield.charge = 1;
    shield.multicastFlash();
    shield.destroy();
    settle();
    assertThat(copy.component(Shield.class)).isNull();
    assertThat(copy.log).containsExactly("begin 7", "flash 1", "end 7");
  }

  @Test
  void aComponentThatLivesForPartOfATickStillGetsItsCall() {
    Ship ship = world.spawn(Ship.class);
    Ship copy = await(ship, join());
    Shield shield = ship.addComponent(Shield.class, it -> it.model = 2);
    shield.multicastFlash();
    shield.destroy();
    settle();
    assertThat(copy.log).containsExactly("begin 2", "flash 0", "end 2");
  }

  @Test
  void aLateJoinerLacksADefaultComponentThatWasRemoved() {
    Ship ship = world.spawn(Ship.class);
    ship.engine.destroy();
    assertThat(await(ship, join()).component(Engine.class)).isNull();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void componentsConvergeUnderLoss(long seed) {
    restart(seed, builder -> {});
    SplittableRandom random = new SplittableRandom(seed);
    NetClient client = join();
    Ship ship = world.spawn(Ship.class);
    Ship copy = await(ship, client);
    game.network().setFaults(BAD);
    for (int action = 0; action < 1500; action++) {
      int model = action;
      List<Shield> shields = ship.components(Shield.class);
      Shield shield =
          shields.size() < 2
              ? ship.addComponent(Shield.class, it -> it.model = model)
              : shields.get(random.nextInt(shields.size()));
      switch (random.nextInt(14)) {
        case 0 -> ship.addComponent(Shield.class, it -> it.model = model);
        case 1, 2 -> shield.destroy();
        case 3, 4 -> shield.charge++;
        case 5 -> shield.dents.add(action);
        case 6 -> shield.multicastFlash();
        case 7, 8 -> ship.engine.thrust = ++ship.hull;
        default -> game.step();
      }
      assertThat(copy.engine.thrust).isEqualTo(copy.hull);
    }
    heal();
    assertThat(copy.describe()).isEqualTo(ship.describe());
    assertThat(copy.log)
        .filteredOn(event -> event.startsWith("flash"))
        .hasSameSizeAs(ship.log.stream().filter(event -> event.startsWith("flash")).toList());
    assertThat(await(ship, join()).describe()).isEqualTo(ship.describe());
  }
}
