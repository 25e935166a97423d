package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.net.Limits;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Past the first sixteen parts of an actor, its components travel in another way. */
class ManyComponentsTest extends StateFixture {
  private static final int MANY = 40;

  @NetClass
  static class Ship extends Actor {
    @Replicated int total;
  }

  /** Only pushed. */
  @NetClass
  abstract static class Hold extends ActorComponent {
    @Replicated final NetList<String> cargo = new NetList<>();
    int reps;

    @Replicated(onRep = "onWeight")
    abstract int getWeight();

    abstract void setWeight(int weight);

    void onWeight() {
      reps++;
    }
  }

  @NetClass
  static class Turret extends ActorComponent {
    @Replicated int angle;

    @Replicated(condition = Condition.OWNER_ONLY)
    int ammo = -1;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isManned")
    String orders = "none";

    PlayerController gunner;

    boolean isManned(PlayerController player) {
      return player == gunner;
    }
  }

  ManyComponentsTest() {
    super(Ship.class, Hold.class, Turret.class);
  }

  private Ship spawnShip() {
    Ship ship = world.spawn(Ship.class);
    for (int i = 0; i < MANY; i++) {
      ship.addComponent(Hold.class);
    }
    return ship;
  }

  private static List<String> describe(Ship ship) {
    return ship.components(ActorComponent.class).stream()
        .map(
            part ->
                part instanceof Hold hold
                    ? part.netId() + ": " + hold.getWeight() + hold.cargo
                    : part.netId() + ": " + ((Turret) part).angle)
        .toList();
  }

  @Test
  void oneThatIsAddedChangedAndRemovedDisturbsNoOther() {
    NetClient client = join();
    Ship ship = spawnShip();
    Ship copy = await(ship, client);
    Turret turret = ship.addComponent(Turret.class, it -> it.angle = 7);
    Hold hold = ship.addComponent(Hold.class, it -> it.cargo.add("rum"));
    settle();
    assertThat(describe(copy)).hasSize(MANY + 2).isEqualTo(describe(ship));

    turret.angle = 0;
    hold.setWeight(3);
    settle();
    assertThat(describe(copy)).isEqualTo(describe(ship));
    assertThat(copy.components(Hold.class).stream().mapToInt(each -> each.reps).sum()).isOne();

    Turret turretCopy = copy.component(Turret.class);
    turret.destroy();
    ship.component(Hold.class).destroy();
    settle();
    assertThat(turretCopy.isDestroyed()).isTrue();
    assertThat(describe(copy)).hasSize(MANY).isEqualTo(describe(ship));
    assertThat(describe(await(ship, join()))).isEqualTo(describe(ship));
  }

  @Test
  void theirConditionsComeAndGoAndKeepSecretsOffTheWire() {
    NetClient owner = join();
    NetClient gunner = join();
    Ship ship = spawnShip();
    Turret turret = ship.addComponent(Turret.class);
    Turret ownersCopy = await(ship, owner).component(Turret.class);
    Turret gunnersCopy = await(ship, gunner).component(Turret.class);
    game.run(Duration.ofSeconds(3));
    turret.ammo = 0;
    turret.orders = "fire".repeat(200);
    assertThat(bytesSentIn(10)).isLessThan(100);

    ship.setOwner(game.playerOf(owner));
    turret.gunner = game.playerOf(gunner);
    settle();
    assertThat(List.of(ownersCopy.ammo, gunnersCopy.ammo)).containsExactly(0, -1);
    assertThat(List.of(ownersCopy.orders, gunnersCopy.orders))
        .containsExactly("none", turret.orders);

    // The next turret's condition takes the place of this one's.
    turret.destroy();
    ship.addComponent(Turret.class, it -> it.orders = "hold");
    ship.setOwner(null);
    settle();
    for (NetClient client : List.of(owner, gunner, join())) {
      Turret next = await(ship, client).component(Turret.class);
      assertThat(next.orders + next.ammo).isEqualTo("none-1");
    }
  }

  @Test
  void aDormantActorSendsTheirChangesWhenItIsFlushed() {
    NetClient client = join();
    Ship ship = spawnShip();
    ship.setDormant(true);
    Ship copy = await(ship, client);
    ship.components(Hold.class).get(MANY - 1).setWeight(5);
    settle();
    assertThat(describe(copy)).isNotEqualTo(describe(ship));
    ship.flushDormancy();
    settle();
    assertThat(describe(copy)).isEqualTo(describe(ship));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, MANY - 1})
  void aValueThatFoundNoRoomIsSentOnceAnotherHasShrunk(int index) {
    restart(0, builder -> builder.limits(Limits.builder().serverMessageBytes(10_000).build()));
    NetClient client = join();
    Ship ship = spawnShip();
    List<Hold> holds = ship.components(Hold.class);
    holds.get(1).cargo.add("a".repeat(5_000));
    Ship copy = await(ship, client);
    holds.get(index).cargo.add("b".repeat(5_000));
    assertThat(game.takeErrors(this::settle)).singleElement().asString().contains("over the limit");
    holds.get(1).cargo.clear();
    settle();
    assertThat(describe(copy).equals(describe(ship))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void onABadLineTheyAreAlwaysFromTheSameTickAsTheirActor(int seed) {
    restart(seed, builder -> {});
    SplittableRandom random = new SplittableRandom(seed);
    List<NetClient> clients = List.of(join(), connect());
    Ship ship = spawnShip();
    game.network().setFaults(BAD);
    for (int tick = 0; tick < 300; tick++) {
      change(ship, random);
      ship.total = describe(ship).hashCode();
      game.step();
      for (NetClient client : clients) {
        Ship copy = game.copyOf(ship, client);
        assertThat(copy == null || copy.total == describe(copy).hashCode()).isTrue();
      }
    }
    heal();
    clients.forEach(client -> assertThat(describe(await(ship, client))).isEqualTo(describe(ship)));
  }

  private static void change(Ship ship, SplittableRandom random) {
    List<ActorComponent> parts = ship.components(ActorComponent.class);
    ActorComponent part = parts.get(random.nextInt(parts.size()));
    int kind = random.nextInt(20);
    if (kind == 0) {
      part.destroy();
    } else if (kind == 1) {
      ship.addComponent(Hold.class);
    } else if (kind == 2) {
      ship.addComponent(Turret.class);
    } else if (part instanceof Turret turret) {
      turret.angle = random.nextInt(3);
    } else if (kind < 10) {
      ((Hold) part).cargo.add("box " + kind);
    } else {
      ((Hold) part).setWeight(random.nextInt(3));
    }
  }
}
