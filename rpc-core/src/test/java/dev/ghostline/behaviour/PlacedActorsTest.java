package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacedActorsTest extends StateFixture {
  @NetClass
  static class Lock extends ActorComponent {
    @Replicated int pins;
  }

  @NetClass
  abstract static class Chest extends Actor {
    final List<String> log = new ArrayList<>();

    @Replicated(onRep = "onRep_gold")
    int gold;

    @Replicated(condition = Condition.OWNER_ONLY)
    int code;

    @Replicated final NetList<String> loot = new NetList<>();

    void onRep_gold(int previous) {
      log.add(previous + ">" + gold);
    }

    @Server(reliable = true, requiresOwnership = false)
    abstract void serverOpen();

    void serverOpen_Implementation() {
      multicastCreak();
    }

    @NetMulticast(reliable = true)
    abstract void multicastCreak();

    void multicastCreak_Implementation() {
      log.add("creak");
    }

    @Override
    protected void endPlay(EndReason reason) {
      log.add(reason.name());
    }
  }

  PlacedActorsTest() {
    super(Chest.class, Lock.class);
  }

  private static List<Chest> loadLevel(World side, int chests) {
    return IntStream.range(0, chests)
        .mapToObj(
            number ->
                side.place(
                    "chest " + number,
                    Chest.class,
                    it -> {
                      it.gold = 10;
                      it.loot.addAll(List.of("gem", "key"));
                      it.addComponent(Lock.class).pins = 5;
                    }))
        .toList();
  }

  @Test
  void theyCostNothingUntilTheyChange() {
    List<Long> bytes = new ArrayList<>();
    for (int chests : new int[] {0, 1000}) {
      restart(1, builder -> {});
      loadLevel(world, chests);
      NetClient client = connect();
      loadLevel(client.world(), chests);
      bytes.add(bytesSentIn(120));
      assertThat(client.isConnected()).isTrue();
    }
    // The controller's id may differ in length.
    assertThat(bytes.get(1)).isCloseTo(bytes.get(0), within(4L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"present", "joins late", "loads late"})
  void aClientLearnsWhatChangedAndWhatWasDestroyed(String when) {
    List<Chest> chests = loadLevel(world, 3);
    NetClient client = connect();
    List<Chest> copies = when.equals("loads late") ? null : loadLevel(client.world(), 3);
    if (!when.equals("joins late")) {
      game.awaitJoin(client);
    }
    chests.get(0).gold = 0;
    chests.get(0).loot.remove("gem");
    chests.get(0).component(Lock.class).pins = 1;
    chests.get(1).destroy();
    settle();
    copies = copies == null ? loadLevel(client.world(), 3) : copies;
    settle();

    assertThat(client.world().actors(Chest.class)).containsExactly(copies.get(0), copies.get(2));
    assertThat(copies.get(0).gold).isZero();
    assertThat(copies.get(0).loot).containsExactly("key");
    assertThat(copies.get(0).components(Lock.class))
        .extracting(lock -> lock.pins)
        .containsExactly(1);
    assertThat(copies.get(1).log).containsExactly("DESTROYED");

    chests.get(2).gold = 11;
    chests.get(2).loot.add("cup");
    settle();
    assertThat(copies.get(2).log).containsExactly("10>11");
    assertThat(copies.get(2).loot).containsExactly("gem", "key", "cup");
  }

  @Test
  void anUnchangedOneTakesCallsBothWays() {
    loadLevel(world, 1);
    NetClient client = join();
    Chest copy = loadLevel(client.world(), 1).get(0);
    copy.serverOpen();
    settle();
    assertThat(copy.log).containsExactly("creak");
    assertThatThrownBy(() -> copy.loot.add("air"))
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void itStaysWhileItIsNotRelevantAndCatchesUpAfterwards() {
    Chest chest = loadLevel(world, 1).get(0);
    NetClient client = join();
    Chest copy = loadLevel(client.world(), 1).get(0);
    chest.setOwner(game.playerOf(client));
    chest.code = 1234;
    chest.gold = 20;
    settle();
    assertThat(copy.code).isEqualTo(1234);

    chest.setGroup("vault");
    chest.setOwner(null);
    chest.gold = 10;
    settle();
    assertThat(List.of(copy.gold, copy.code)).containsExactly(20, 0);
    assertThat(copy.isLocallyOwned()).isFalse();

    chest.setGroup(null);
    settle();
    chest.setGroup("vault");
    settle();
    chest.destroy();
    settle();
    assertThat(copy.log).containsExactly("10>20", "20>10", "DESTROYED");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void aLevelThatLoadsAtAnyMomentConvergesUnderLoss(long seed) {
    restart(seed, builder -> {});
    SplittableRandom random = new SplittableRandom(seed);
    List<Chest> chests = loadLevel(world, 30);
    game.network().setFaults(BAD);
    NetClient client = connect();
    for (int tick = 0; tick < 300; tick++) {
      if (tick == (seed - 1) * 50) {
        loadLevel(client.world(), 30);
      }
      Chest chest = chests.get(random.nextInt(chests.size()));
      switch (chest.isDestroyed() ? -1 : random.nextInt(24)) {
        case 0 -> chest.destroy();
        case 1, 2 -> chest.gold = random.nextInt(9, 12);
        case 3, 4 -> chest.loot.add(0, "coin " + tick);
        case 5 -> chest.loot.remove("gem");
        case 6 -> chest.addComponent(Lock.class).pins = tick;
        case 7 -> chest.components(Lock.class).forEach(Lock::destroy);
        case 8, 9, 10 -> chest.setGroup("vault");
        case 11, 12, 13 -> chest.setGroup(null);
        case 14 -> chest.multicastCreak();
        default -> {}
      }
      game.step();
    }
    world.actors(Chest.class).forEach(chest -> chest.setGroup(null));
    heal();
    assertThat(client.world().actors(Chest.class)).hasSameSizeAs(world.actors(Chest.class));
    for (Chest chest : world.actors(Chest.class)) {
      assertThat(describe(game.copyOf(chest, client))).isEqualTo(describe(chest));
    }
  }

  private static String describe(Chest chest) {
    return chest.gold
        + " "
        + chest.loot
        + chest.components(Lock.class).stream().map(lock -> lock.pins).toList();
  }

  @Test
  void aNameIsUsedOnce() {
    world.place("chest", Chest.class);
    assertThatThrownBy(() -> world.place("chest", Chest.class)).hasMessageContaining("\"chest\"");
  }
}
