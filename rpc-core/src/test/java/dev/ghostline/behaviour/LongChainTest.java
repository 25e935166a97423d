package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Relevancy;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A chain of owners far longer than the stack is deep. */
class LongChainTest {
  private static final int LENGTH = 30_000;

  @NetClass
  abstract static class Car extends Actor {
    int rings;

    Car() {
      setRelevancy(Relevancy.AS_OWNER);
    }

    @NetMulticast(reliable = true)
    abstract void ring();

    void ring_Implementation() {
      rings++;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itIsShownHiddenCalledHandedOnAndDestroyed(boolean builtFromTheTail) {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Car.class))) {
      NetClient client = game.join();
      World world = game.server().world();
      List<Car> cars = Stream.generate(() -> world.spawn(Car.class)).limit(LENGTH).toList();
      for (int i = 1; i < LENGTH; i++) {
        int car = builtFromTheTail ? LENGTH - i : i;
        cars.get(car).setOwner(cars.get(car - 1));
      }
      Car head = cars.get(0);
      Car tail = cars.get(LENGTH - 1);
      assertThatThrownBy(() -> head.setOwner(tail)).hasMessageContaining("cycle");

      head.setRelevancy(Relevancy.ALWAYS);
      tail.ring();
      game.run(Duration.ofSeconds(3));
      assertThat(client.world().actors(Car.class)).hasSize(LENGTH);
      assertThat(game.copyOf(tail, client).rings).isOne();

      head.setGroup("hidden");
      game.run(Duration.ofSeconds(3));
      assertThat(client.world().actors(Car.class)).isEmpty();

      head.setOwner(game.playerOf(client));
      game.run(Duration.ofSeconds(3));
      assertThat(game.copyOf(tail, client).isLocallyOwned()).isTrue();

      client.close();
      game.run(Duration.ofSeconds(1));
      assertThat(world.actors(Car.class)).isEmpty();
    }
  }

  @Test
  void aCallGoesByWhereTheHeadIsNowAndNotWhereAFollowerIs() {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Car.class))) {
      NetClient client = game.join();
      game.playerOf(client).setViewPoint(0, 0, 0);
      World world = game.server().world();
      Car head = world.spawn(Car.class, null, car -> car.setNetPosition(0, 0, 0));
      Car middle = world.spawn(Car.class, head, car -> car.setNetPosition(0, 0, 0));
      Car tail = world.spawn(Car.class, middle);
      game.run(Duration.ofSeconds(1));
      Car copy = game.copyOf(tail, client);

      tail.ring();
      middle.setNetPosition(1e6, 0, 0);
      tail.ring();
      head.setNetPosition(1e6, 0, 0);
      tail.ring();
      game.run(Duration.ofSeconds(1));

      assertThat(copy.rings).isEqualTo(2);
    }
  }

  @Test
  void aCallAsksTheRuleOfADistantLeaderEveryTime() {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Car.class))) {
      NetClient client = game.join();
      World world = game.server().world();
      Car head = world.spawn(Car.class, null, car -> car.setRelevancy(Relevancy.ALWAYS));
      Car tail = world.spawn(Car.class, world.spawn(Car.class, head));
      game.run(Duration.ofSeconds(1));
      Car copy = game.copyOf(tail, client);
      boolean[] shown = {true};

      tail.ring();
      head.setRelevancyRule(player -> shown[0]);
      tail.ring();
      shown[0] = false;
      tail.ring();
      game.run(Duration.ofSeconds(1));

      assertThat(copy.rings).isEqualTo(2);
    }
  }
}
