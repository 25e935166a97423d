package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TogetherTest extends StateFixture {
  private static final LinkFaults LOSSY =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(50))
          .withLoss(0.05)
          .withJitter(Duration.ofMillis(10));

  @NetClass
  abstract static class Chest extends Actor {
    @Replicated int items;
    @Replicated int wobble;
    @Replicated byte[] bulk = {};
    Runnable onLook = () -> {};

    @NetMulticast(reliable = true)
    abstract void creak();

    void creak_Implementation() {
      onLook.run();
    }

    @Override
    protected void onUpdated() {
      onLook.run();
    }
  }

  /** What makes it harder. */
  enum Twist {
    NONE,
    LARGE,
    SLOW_RATES,
    FAR_AWAY,
    DORMANT,
    CALLS,
    COMPONENTS,
    OWNERS
  }

  @NetClass
  static class Lock extends ActorComponent {}

  private final SplittableRandom random = new SplittableRandom(1);
  private int wrongLooks;

  TogetherTest() {
    super(Chest.class, Lock.class);
  }

  /** Passes one item around five chests, and counts the looks that find none or two. */
  private int play(int seed, Twist twist, boolean together) {
    restart(seed, builder -> builder.fullRateDistance(twist == Twist.FAR_AWAY ? 10 : 1_000));
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    List<Chest> chests = IntStream.range(0, 5).mapToObj(index -> spawn(index, twist)).toList();
    List<Chest> copies = chests.stream().map(chest -> await(chest, client)).toList();
    Runnable look =
        () -> wrongLooks += copies.stream().mapToInt(copy -> copy.items).sum() == 1 ? 0 : 1;
    copies.forEach(copy -> copy.onLook = look);
    game.network().setFaults(LOSSY);
    for (int moves = 0, at = 0; moves < 400; game.step()) {
      chests.forEach(chest -> chest.wobble += chest.isDormant() ? 0 : random.nextInt(100));
      if (random.nextBoolean()) {
        Chest from = chests.get(at);
        at = (at + 1 + random.nextInt(4)) % 5;
        move(from, chests.get(at), twist, game.playerOf(client));
        if (together) {
          world.together(from, chests.get(at));
        }
        moves++;
      }
      look.run();
    }
    heal();
    assertThat(copies)
        .map(copy -> copy.items)
        .isEqualTo(chests.stream().map(chest -> chest.items).toList());
    return wrongLooks;
  }

  private Chest spawn(int index, Twist twist) {
    Chest chest = world.spawn(Chest.class, null, it -> it.items = index == 0 ? 1 : 0);
    chest.setNetPosition(8 * index, 0, 0);
    chest.setDormant(twist == Twist.DORMANT && index % 2 == 0);
    if (twist == Twist.SLOW_RATES) {
      chest.setUpdateFrequency(1 + 10 * index);
    }
    return chest;
  }

  private void move(Chest from, Chest to, Twist twist, PlayerController player) {
    from.items--;
    to.items++;
    switch (twist) {
      case LARGE -> {
        to.bulk = new byte[3_000];
        random.nextBytes(to.bulk);
      }
      case CALLS -> (random.nextBoolean() ? from : to).creak();
      case COMPONENTS -> {
        from.components(Lock.class).forEach(Lock::destroy);
        to.addComponent(Lock.class);
        if (random.nextBoolean()) {
          from.creak();
        }
      }
      case OWNERS -> {
        from.setOwner(null);
        to.setOwner(player);
        if (random.nextBoolean()) {
          from.creak();
        }
      }
      default -> {}
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMovedItemIsNeverInBothOrNeither(Twist twist) {
    for (int seed = 0; seed < (twist == Twist.LARGE ? 40 : 5); seed++) {
      assertThat(play(seed, twist, true)).as("seed %d", seed).isZero();
    }
  }

  @Test
  void changesThatOutrunTheLineMergeAndStayFresh() {
    NetClient client = join();
    List<Chest> chests = IntStream.range(0, 3).mapToObj(index -> spawn(index, Twist.NONE)).toList();
    game.playerOf(client).setViewPoint(0, 0, 0);
    List<Chest> copies = chests.stream().map(chest -> await(chest, client)).toList();
    game.network().setFaults(LOSSY.withBandwidth(1_000_000).withQueue(Duration.ofMillis(200)));
    for (int tick = 0; tick < 1_200; tick++) {
      Chest from = chests.get(tick % 3);
      Chest to = chests.get((tick + 1) % 3);
      move(from, to, Twist.LARGE, game.playerOf(client));
      to.wobble = tick;
      world.together(from, to);
      game.step();
      assertThat(copies.stream().mapToInt(copy -> copy.items).sum()).isOne();
      assertThat(copies).allSatisfy(copy -> assertThat(to.wobble - copy.wobble).isLessThan(120));
    }
  }

  @Test
  void withoutItSomeMovesAreTorn() {
    assertThat(play(0, Twist.SLOW_RATES, false)).isPositive();
  }

  @Test
  void anItemThatIsPickedUpOrDroppedIsInOnePlaceAfterEveryTick() {
    NetClient client = join();
    Chest bag = world.spawn(Chest.class, null, it -> it.items = 1);
    await(bag, client);
    game.network().setFaults(LOSSY);
    Chest dropped = null;
    for (int tick = 0; tick < 600; tick++) {
      bag.wobble++;
      if (tick % 5 == 0 && dropped == null) {
        bag.items--;
        dropped = world.spawn(Chest.class, null, it -> it.items = 1);
        world.together(bag, dropped);
      } else if (tick % 5 == 0) {
        bag.items++;
        dropped.destroy();
        world.together(bag, dropped);
        dropped = null;
      }
      game.step();
      assertThat(client.world().actors(Chest.class).stream().mapToInt(chest -> chest.items).sum())
          .isOne();
    }
  }

  @Test
  void itShowsNobodyAnActorThatTheyMayNotSee() {
    NetClient client = join();
    Chest open = world.spawn(Chest.class);
    Chest hidden = world.spawn(Chest.class, null, it -> it.setRelevancy(Relevancy.OWNER_ONLY));
    Chest copy = await(open, client);
    open.items++;
    world.together(open, hidden);
    game.runUntil(() -> copy.items == 1);
    assertThat(client.world().actors(Chest.class)).containsExactly(copy);
  }

  @Test
  void onlyTheServerMayCallItAndOnlyWithItsOwnActors() {
    NetClient client = join();
    Chest copy = await(world.spawn(Chest.class), client);
    assertThatThrownBy(() -> client.world().together(copy)).hasMessageContaining("server");
    assertThatThrownBy(() -> world.together(copy)).isInstanceOf(IllegalArgumentException.class);
  }
}
