package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The elements of {@code @Server} that widen or narrow who may call, and who hears of it. */
class ServerCallOptionsTest {
  @NetClass
  abstract static class Door extends Actor {
    @Server(reliable = true, requiresOwnership = false)
    abstract void serverKnock();

    @Server(reliable = true, propagate = true, withValidation = false)
    abstract void paint(String colour);

    @Server(reliable = false, propagate = true, requiresOwnership = false)
    abstract void rattle();

    @Server(reliable = true, maxPerSecond = 2)
    abstract void serverRing();

    @Server(reliable = true, withValidation = false)
    abstract void serverPush(Door other);

    @Server(reliable = true, withValidation = false)
    abstract void serverLookAt(@Nullable Door other);

    void serverKnock_Implementation() {
      Journal.note(this, "knock");
    }

    boolean paint_Implementation(String colour) {
      Journal.note(this, colour);
      return !colour.equals("pink");
    }

    boolean rattle_Implementation() {
      Journal.note(this, "rattle");
      return true;
    }

    void serverRing_Implementation() {
      Journal.note(this, "ring");
    }

    void serverPush_Implementation(Door other) {
      Journal.note(this, "push");
    }

    void serverLookAt_Implementation(@Nullable Door other) {
      Journal.note(this, "look at " + other);
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Door.class);
  private final Door door = two.spawn(Door.class, two.annPlayer);

  @Test
  void withoutRequiredOwnershipAnyClientThatHasTheActorMayCall() {
    Door unowned = two.spawn(Door.class, null);

    two.atBob(door).serverKnock();
    two.atAnn(unowned).serverKnock();

    assertThat(two.settle()).containsExactly("server knock", "server knock");
  }

  @Test
  void aClientThatHasLostSightOfTheActorMayNot() {
    two.setDelay(100);

    two.atBob(door).serverKnock();
    door.setGroup("inside");

    assertThat(two.settle()).isEmpty();
    assertThat(two.server.stats().dropped(DropCause.NO_ACTOR)).isEqualTo(1);
    assertThat(two.bob.isConnected()).isTrue();
  }

  @Test
  void truePropagatesToEveryClientOnceAndFalseToNone() {
    two.atAnn(door).paint("pink");
    two.atAnn(door).paint("red");

    assertThat(two.settle()).containsExactly("server pink", "server red", "ann red", "bob red");
  }

  @Test
  void theServersOwnCallPropagatesToo() {
    door.paint("red");

    assertThat(two.settle()).containsExactly("server red", "ann red", "bob red");
  }

  @Test
  void anUnreliableCallPropagatesOnlyToThoseWhoHaveTheActor() {
    two.atBob(door).rattle();
    assertThat(two.settle()).containsExactly("server rattle", "ann rattle", "bob rattle");

    door.setGroup("inside");
    two.annPlayer.joinGroup("inside");
    two.settle();
    two.atAnn(door).rattle();
    assertThat(two.settle()).containsExactly("server rattle", "ann rattle");
  }

  @Test
  void reliablePropagationOverTheByteRateWaitsAndLosesNothing() {
    for (int i = 0; i < 100; i++) {
      two.atAnn(door).paint("x".repeat(1000));
    }

    int early = on("bob", two.settle()).size();
    two.game.run(Duration.ofSeconds(5));

    // One second's burst and two seconds' rate, at 16 KiB each.
    assertThat(early).isBetween(32, 49);
    assertThat(on("bob", two.settle())).hasSize(100 - early);
  }

  @Test
  void callsPastTheirRateAreDroppedAndCounted() {
    for (int i = 0; i < 5; i++) {
      two.atAnn(door).serverRing();
    }
    assertThat(two.settle()).hasSize(2);
    assertThat(two.server.stats().dropped(DropCause.RATE_LIMITED)).isEqualTo(3);

    two.atAnn(door).serverRing();
    assertThat(two.settle()).hasSize(1);
  }

  @Test
  void aGoneArgumentDropsTheCallUnlessItIsNullable() {
    Door other = two.spawn(Door.class, null);

    two.atAnn(door).serverPush(two.atAnn(other));
    two.atAnn(door).serverLookAt(two.atAnn(other));
    other.destroy();

    assertThat(two.settle()).containsExactly("server look at null");
    assertThat(two.server.stats().dropped(DropCause.MISSING_ARGUMENT)).isEqualTo(1);
    assertThat(two.ann.isConnected()).isTrue();
  }
}
