package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client has an actor until its despawn arrives, and from when its spawn does. */
class TogetherAndRelevancyTest extends StateFixture {
  @NetClass
  static class Holder extends Actor {
    @Replicated int items;
    @Replicated int wobble;
    @Replicated byte[] bulk = {};
  }

  private NetClient client;

  TogetherAndRelevancyTest() {
    super(Holder.class);
  }

  private Holder holderOf(int items) {
    Holder holder = world.spawn(Holder.class, null, it -> it.items = items);
    await(holder, client);
    return holder;
  }

  private int itemsShown() {
    return client.world().actors(Holder.class).stream().mapToInt(holder -> holder.items).sum();
  }

  private void move(Holder from, Holder to) {
    from.items--;
    to.items++;
    world.together(from, to);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void anItemFromAnActorThatGoesOutOfSightIsNeverInBoth(int ticksBetween) {
    client = join();
    Holder ground = holderOf(1);
    Holder bag = holderOf(0);
    settle();
    ground.setRelevancy(Relevancy.OWNER_ONLY);
    lose(game.server(), client, ticksBetween);
    move(ground, bag);
    lose(game.server(), client, 1 - ticksBetween);
    for (int tick = 0; tick < 60; tick++) {
      bag.wobble++;
      game.step();
      assertThat(itemsShown()).isLessThanOrEqualTo(1);
    }
    assertThat(itemsShown()).isOne();
  }

  @Test
  void anActorThatTakesThePlaceOfAnotherComesAsThatGoes() {
    client = join();
    Holder shown = holderOf(1);
    Holder hidden = world.spawn(Holder.class, null, it -> it.setRelevancy(Relevancy.OWNER_ONLY));
    hidden.bulk = new byte[20_000];
    game.network().setFaults(BAD);
    shown.setRelevancy(Relevancy.OWNER_ONLY);
    hidden.setRelevancy(Relevancy.ALWAYS);
    move(shown, hidden);
    while (game.copyOf(hidden, client) == null) {
      game.step();
      assertThat(itemsShown()).isOne();
    }
  }

  @Test
  void anItemIsNotInBothAnActorThatArrivesLateAndTheOneThatItLeft() {
    client = join();
    Holder bag = holderOf(1);
    Holder far = world.spawn(Holder.class, null, it -> it.setRelevancy(Relevancy.OWNER_ONLY));
    settle();
    move(bag, far);
    lose(game.server(), client, 1);
    far.setRelevancy(Relevancy.ALWAYS);
    await(far, client);
    assertThat(itemsShown()).isOne();
  }

  @Test
  void changesThatExceedTheReceiveWindowStillArriveAtOnce() {
    client = join();
    Holder[] holders = {holderOf(1), holderOf(0), holderOf(0), holderOf(0), holderOf(0)};
    for (Holder holder : holders) {
      holder.bulk = new byte[900_000];
      new SplittableRandom(1).nextBytes(holder.bulk);
    }
    game.network().setFaults(SLOW.withLoss(0.01));
    move(holders[0], holders[4]);
    world.together(holders);
    game.runUntil(() -> game.copyOf(holders[0], client).items == 0);
    assertThat(client.world().actors(Holder.class)).allMatch(copy -> copy.bulk.length > 0);
  }
}
