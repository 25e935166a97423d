package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Ten times the size costs at most fifteen times the bytes, and the values written and read. */
class StateGrowthTest extends StateFixture {
  private static final AtomicLong VISITS = new AtomicLong();

  /** Counts how often it is written and read. */
  record Counted(int number, @Nullable Actor target) {
    Counted {
      VISITS.incrementAndGet();
    }

    @Override
    public int number() {
      VISITS.incrementAndGet();
      return number;
    }
  }

  @NetClass
  static class Roll extends Actor {
    @Replicated List<Counted> names = new ArrayList<>();
  }

  @NetClass
  static class Rack extends Actor {
    @Replicated final NetList<Counted> stock = new NetList<>();
  }

  @NetClass
  abstract static class Shelf extends ActorComponent {
    @Replicated
    abstract @Nullable Counted getLabel();

    abstract void setLabel(@Nullable Counted label);
  }

  private record Cost(long visits, long bytes) {}

  private NetClient client;

  StateGrowthTest() {
    super(Roll.class, Rack.class, Shelf.class);
  }

  /** {@code setUp} returns the work to be measured. */
  private void assertGrowsInProportion(int size, IntFunction<Runnable> setUp) {
    Cost small = costOf(size, setUp);
    Cost large = costOf(10 * size, setUp);
    assertThat(large.visits()).as("visits").isLessThanOrEqualTo(15 * small.visits());
    assertThat(large.bytes()).as("bytes").isLessThanOrEqualTo(15 * small.bytes());
  }

  private Cost costOf(int size, IntFunction<Runnable> setUp) {
    restart(0, builder -> {});
    client = join();
    Runnable work = setUp.apply(size);
    settle();
    VISITS.set(0);
    long bytesBefore = game.transportOf(game.server()).bytesSent();
    work.run();
    return new Cost(VISITS.get(), game.transportOf(game.server()).bytesSent() - bytesBefore);
  }

  @Test
  void travelWithAListOfTheActorsThatEnd() {
    IntFunction<Runnable> travel =
        size -> {
          Roll roll = world.spawn(Roll.class, null, it -> it.setSurvivesTravel(true));
          for (int i = 0; i < size; i++) {
            roll.names.add(new Counted(i, world.spawn(Rack.class)));
          }
          // So that only the client's work is counted, and not the server's polls.
          roll.setDormant(true);
          Roll copy = await(roll, client);
          game.runUntil(() -> copy.names.stream().allMatch(name -> name.target() != null));
          return () -> {
            world.travel("next");
            while (copy.names.stream().anyMatch(name -> name.target() != null)) {
              game.step();
              assertThat(VISITS.getAndSet(0)).as("read once a tick").isLessThanOrEqualTo(size);
            }
          };
        };
    assertGrowsInProportion(700, travel);
  }

  @Test
  void removingEverySecondElementOfAList() {
    assertGrowsInProportion(
        10_000,
        size -> {
          Rack rack = world.spawn(Rack.class);
          for (int i = 0; i < size; i++) {
            rack.stock.add(new Counted(i, null));
          }
          Rack copy = await(rack, client);
          return () -> {
            rack.stock.removeIf(each -> each.number() % 2 == 0);
            game.runUntil(() -> copy.stock.size() == size / 2);
            assertThat(VISITS).as("those that stay are not written or read again").hasValue(size);
            assertThat(copy.stock.equals(rack.stock)).isTrue();
          };
        });
  }

  @Test
  void addingAComponentInEachTick() {
    assertGrowsInProportion(
        100,
        size -> {
          Rack rack = world.spawn(Rack.class);
          Rack copy = await(rack, client);
          return () -> {
            for (int i = 0; i < size; i++) {
              rack.addComponent(Shelf.class).setLabel(new Counted(i, null));
              game.step();
            }
            game.runUntil(() -> copy.components(Shelf.class).size() == size);
          };
        });
  }
}
