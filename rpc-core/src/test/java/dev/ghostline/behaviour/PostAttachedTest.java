package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostAttachedTest {
  @NetClass
  abstract static class Counter extends Actor {
    final Dial dial = addComponent(Dial.class);
    final List<Integer> shortfalls = new ArrayList<>();
    @Replicated int value;

    @Client(reliable = true)
    abstract void clientCheck(int least);

    @NetMulticast(reliable = true)
    abstract void multicastCheck(int least);

    @NetMulticast(reliable = true, lane = 2)
    abstract void multicastCheckOnLane(int least);

    @Client(reliable = true, postAttached = false)
    abstract void clientPeek(int least);

    @Client(reliable = true)
    abstract void clientMeet(Counter other);

    void clientCheck_Implementation(int least) {
      shortfalls.add(Math.max(0, least - Math.min(value, dial.value)));
    }

    void multicastCheck_Implementation(int least) {
      clientCheck_Implementation(least);
    }

    void multicastCheckOnLane_Implementation(int least) {
      clientCheck_Implementation(least);
    }

    void clientPeek_Implementation(int least) {
      clientCheck_Implementation(least);
    }

    void clientMeet_Implementation(Counter other) {
      Journal.note(this, other == null ? "nobody" : "met " + other.value);
    }

    void set(int next) {
      value = next;
      dial.value = next;
    }
  }

  @NetClass
  static class Dial extends ActorComponent {
    @Replicated int value;
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Counter.class, Dial.class);
  private final Counter counter = two.spawn(Counter.class, two.annPlayer);

  @ParameterizedTest
  @ValueSource(doubles = {1, 1000})
  void aReliableCallFindsStateAtLeastAsNewAsItself(double updatesPerSecond) {
    counter.setUpdateFrequency(updatesPerSecond);
    two.game
        .network()
        .setFaults(
            LinkFaults.NONE.withLoss(0.3).withReordering(0.3).withDelay(Duration.ofMillis(40)));

    for (int i = 1; i <= 300; i++) {
      counter.set(i);
      switch (i % 3) {
        case 0 -> counter.clientCheck(i);
        case 1 -> counter.multicastCheck(i);
        default -> counter.multicastCheckOnLane(i);
      }
      if (i % 2 == 0) {
        two.game.step();
      }
    }
    two.game.runUntil(
        () ->
            two.atAnn(counter).shortfalls.size() >= 300
                && two.atBob(counter).shortfalls.size() >= 200);

    assertThat(two.atAnn(counter).shortfalls).hasSize(300).containsOnly(0);
    assertThat(two.atBob(counter).shortfalls).hasSize(200).containsOnly(0);
  }

  @Test
  void aDormantActorsStateComesWithTheCallToo() {
    counter.setDormant(true);
    two.settle();

    counter.set(5);
    counter.clientCheck(5);
    two.settle();

    assertThat(two.atAnn(counter).shortfalls).containsExactly(0);
  }

  @Test
  void turnedOffTheCallGoesAheadOfTheState() {
    counter.setDormant(true);
    two.settle();

    counter.set(5);
    counter.clientPeek(5);
    two.settle();

    assertThat(two.atAnn(counter).shortfalls).containsExactly(5);
  }

  @Test
  void anArgumentSpawnedInTheSameTickIsThereAndAHiddenOneIsNull() {
    counter.clientMeet(two.world.spawn(Counter.class, null, other -> other.set(7)));
    counter.clientMeet(two.world.spawn(Counter.class, null, other -> other.setGroup("elsewhere")));

    assertThat(two.settle()).containsExactly("ann met 7", "ann nobody");
  }
}
