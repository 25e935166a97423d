package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeRacesTest {
  @NetClass
  abstract static class Rocket extends Actor {
    int steered;

    @NetMulticast(reliable = true)
    abstract void multicastExplode();

    @NetMulticast(reliable = false)
    abstract void multicastSpark();

    @Server(reliable = true)
    abstract void serverSteer();

    @Server(reliable = false)
    abstract void serverNudge();

    void multicastExplode_Implementation() {
      Journal.note(this, "explode");
    }

    void multicastSpark_Implementation() {
      Journal.note(this, "spark");
    }

    void serverSteer_Implementation() {
      steered++;
    }

    void serverNudge_Implementation() {
      steered++;
    }

    @Override
    protected void beginPlay() {
      Journal.note(this, "begin");
    }

    @Override
    protected void endPlay(EndReason reason) {
      Journal.note(this, "end " + reason);
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Rocket.class);

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.4})
  void spawnMulticastAndDestroyInOneTickArriveInThatOrder(double loss) {
    two.game.network().setFaults(LinkFaults.NONE.withLoss(loss).withReordering(loss));

    Rocket rocket = two.world.spawn(Rocket.class);
    rocket.multicastExplode();
    rocket.destroy();
    two.game.run(Duration.ofSeconds(3));
    List<String> lines = two.settle();

    for (String side : List.of("server", "ann", "bob")) {
      assertThat(on(side, lines)).as(side).containsExactly("begin", "explode", "end DESTROYED");
    }
  }

  @Test
  void anUnreliableCallThatOvertakesItsLostSpawnIsDroppedAndCounted() {
    two.setDelay(100);
    two.settle();
    two.game.network().setFaults(LinkFaults.NONE.withLoss(1));
    Rocket rocket = two.world.spawn(Rocket.class);
    two.game.step();
    two.setDelay(100);

    rocket.multicastSpark();

    assertThat(on("ann", two.settle())).containsExactly("begin");
    assertThat(two.ann.stats().dropped(DropCause.NO_ACTOR)).isEqualTo(1);
  }

  @Test
  void lateCallsNeverReachTheActorThatCameInstead() {
    two.setDelay(100);
    Rocket old = two.spawn(Rocket.class, two.annPlayer);
    Rocket copy = two.atAnn(old);
    Rocket next = null;
    int calls = 0;

    for (int tick = 0; !copy.isDestroyed(); tick++, calls += 2) {
      if (tick == 30) {
        old.destroy();
        next = two.world.spawn(Rocket.class, two.annPlayer);
      }
      copy.serverSteer();
      copy.serverNudge();
      two.game.step();
    }
    two.settle();

    assertThat(next.steered).isZero();
    assertThat(two.server.stats().dropped(DropCause.NO_ACTOR))
        .isGreaterThan(20)
        .isEqualTo(calls - old.steered);
    assertThat(two.ann.isConnected()).isTrue();
  }

  @Test
  void aCallOnADestroyedActorIsDroppedAndCounted() {
    Rocket rocket = two.spawn(Rocket.class, two.annPlayer);
    rocket.destroy();
    two.settle();

    rocket.multicastExplode();

    assertThat(two.settle()).isEmpty();
    assertThat(two.server.stats().dropped(DropCause.NO_ACTOR)).isEqualTo(1);
  }
}
