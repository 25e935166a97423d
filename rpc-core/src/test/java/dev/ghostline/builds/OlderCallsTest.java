package dev.ghostline.builds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.WireName;
import dev.ghostline.builds.Spring.Hero;
import dev.ghostline.builds.Spring.Point;
import dev.ghostline.builds.Summer.Champion;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.RpcException;
import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Calls between a server and a client of an older build. */
class OlderCallsTest extends MixedMatch {
  private static RpcException.Kind failureOf(CompletableFuture<?> result) {
    assertThat(result).isCompletedExceptionally();
    return ((RpcException) catchThrowable(result::join).getCause()).kind();
  }

  @Test
  void argumentsGainTheirDefaultsAndTheResultLosesWhatIsNew() {
    CompletableFuture<Spring.Item> result =
        oldCopy().trade(new Spring.Item("pot", 3), Spring.Mood.SULKY);
    settle();

    assertThat(real.heard)
        .containsExactly(new Point(1.5f, -2), Summer.Mood.CALM, Summer.Item.of("pot", 3));
    assertThat(result).isCompletedWithValue(new Spring.Item("change", 10));
  }

  @Test
  void theServerAsksAnOlderClient() {
    CompletableFuture<Summer.Item> result = real.offer(Summer.Mood.BERSERK);
    settle();

    assertThat(result).isCompletedWithValue(Summer.Item.of("CROSS", 2));
  }

  @Test
  void anUnreliableCallIsKeptToThePresentRange() {
    oldCopy().walk(new Point(90, -7));
    settle();

    assertThat(real.heard).containsExactly(new Point(50, -7), true);
  }

  @Test
  void aMulticastReachesEachBuildInItsOwnForm() {
    NetClient second = join(game, Spring.SCHEMA);
    Summer.Dragon dragon = world.spawn(Summer.Dragon.class);
    List<Summer.Item> items =
        List.of(Summer.Item.of("a rather long name", 4), Summer.Item.of("b", 5));
    real.show(items, dragon);
    real.show(List.of(), real);
    settle();

    for (Hero copy : List.of(oldCopy(), (Hero) game.copyOf((Actor) real, second))) {
      assertThat(copy.heard)
          .containsExactly(
              List.of(new Spring.Item("a rather long name", 4), new Spring.Item("b", 5)),
              null,
              List.of(),
              copy);
    }
    assertThat(newCopy().heard)
        .containsExactly(items, game.copyOf(dragon, newer), List.of(), newCopy());
  }

  @Test
  void aConvertedCallStillBringsTheActorsThatItNames() {
    Champion fresh = world.spawn(Champion.class);
    real.show(List.of(), fresh);
    settle();

    assertThat(oldCopy().heard).containsExactly(List.of(), oldCopyOf(fresh)).doesNotContainNull();
  }

  @Test
  void aCallPropagatesFromOneBuildToTheOther() {
    oldCopy().cheer(Spring.Mood.CROSS);
    settle();
    real.setOwner(game.playerOf(newer));
    settle();
    newCopy().cheer(Summer.Mood.MERRY);
    settle();

    assertThat(newCopy().heard).containsExactly(Summer.Mood.ANGRY, Summer.Mood.MERRY);
    assertThat(oldCopy().heard).containsExactly(Spring.Mood.CROSS, Spring.Mood.CALM);
  }

  @Test
  void callsThatWaitForTheBudgetToPropagateAreConvertedInTheirTurn() {
    for (int i = 0; i < 4000; i++) {
      oldCopy().cheer(Spring.Mood.CROSS);
    }
    settle();
    assertThat(real.heard.size()).isLessThan(4000);

    game.runUntil(() -> newCopy().heard.size() == 4000);
    assertThat(real.heard).hasSize(4000).containsOnly(Summer.Mood.ANGRY);
  }

  @Test
  void aCallThatTheClientLacksIsDroppedAndCounted() {
    real.blink();
    real.aura.flare();
    world.spawn(Summer.Dragon.class, game.playerOf(older)).roar();
    CompletableFuture<Integer> age = real.askAge();
    settle();

    assertThat(drops()).isEqualTo(Map.of(DropCause.NOT_IN_BUILD, 4L));
    assertThat(failureOf(age)).isEqualTo(RpcException.Kind.DROPPED);
    assertThat(newCopy().heard).containsExactly("blink");
    assertThat(older.isConnected()).isTrue();
  }

  @Test
  void soIsOneThatTheServerHasLost() {
    oldCopy().dance();
    CompletableFuture<Integer> price = oldCopy().haggle();
    oldCopy().shout("next");
    settle();

    assertThat(drops()).isEqualTo(Map.of(DropCause.NOT_IN_BUILD, 2L));
    assertThat(failureOf(price)).isEqualTo(RpcException.Kind.DROPPED);
    assertThat(real.heard).containsExactly("next");
  }

  @Test
  void ownershipLengthsAndRatesAreThePresentOnes() {
    Champion strangers = world.spawn(Champion.class);
    settle();
    oldCopyOf(strangers).poke();
    oldCopy().shout("more than eight");
    oldCopy().wave();
    oldCopy().wave();
    settle();

    assertThat(drops())
        .isEqualTo(
            Map.of(
                DropCause.NOT_OWNER,
                1L,
                DropCause.OUTDATED_ARGUMENT,
                1L,
                DropCause.RATE_LIMITED,
                1L));
    assertThat(strangers.heard).isEmpty();
    assertThat(real.heard).hasSize(1);
    assertThat(older.isConnected()).isTrue();
  }

  @Test
  void soIsValidation() {
    oldCopy().shout("cheat");
    game.runUntil(older::isClosed);

    assertThat(older.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
    assertThat(real.heard).isEmpty();
  }

  @Test
  void aCallWithoutATimeIsDatedHalfARoundTripBack() {
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(100)));
    game.run(Duration.ofSeconds(10));
    oldCopy().wave();
    settle();

    assertThat((double) real.heard.get(0)).isBetween(0.08, 0.13);
  }

  @NetClass
  @WireName("game.Bank")
  abstract static class Bank extends Actor {
    @Server(reliable = true, withValidation = false)
    abstract void pay(int account, int amount);

    void pay_Implementation(int account, int amount) {}
  }

  @NetClass
  @WireName("game.Bank")
  abstract static class ReorderedBank extends Actor {
    @Server(reliable = true, withValidation = false)
    abstract void pay(int amount, int account);

    void pay_Implementation(int amount, int account) {}
  }

  @Test
  void aReorderingThatTheHashDoesNotShowIsAProblem() {
    String was = Schema.of(Bank.class).describe();

    assertThat(Schema.of(ReorderedBank.class).problemsWith(was))
        .singleElement()
        .asString()
        .startsWith("game.Bank.pay has reordered its parameters");
    assertThat(Schema.of(ReorderedBank.class, Spring.Statue.class).problemsWith(was)).isEmpty();
  }

  @Test
  void defaultsCannotCarryACallPastTheLimitOnAMessage() {
    oldCopy().hoard(Collections.nCopies(4000, new Spring.Item("", 0)));
    oldCopy().hoard(Collections.nCopies(3000, new Spring.Item("", 0)));
    game.run(Duration.ofSeconds(1));

    assertThat(drops()).isEqualTo(Map.of(DropCause.OUTDATED_ARGUMENT, 1L));
    assertThat(real.heard).containsExactly(3000);
  }
}
