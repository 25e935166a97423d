package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelevancyTest extends StateFixture {
  @NetClass
  abstract static class Thing extends Actor {
    final List<String> log = new ArrayList<>();
    @Replicated int value;

    @NetMulticast(reliable = true)
    abstract void multicastSay(String text);

    void multicastSay_Implementation(String text) {
      log.add(text);
    }

    @Override
    protected void endPlay(EndReason reason) {
      log.add(reason.name());
    }
  }

  private NetClient near;
  private NetClient far;

  RelevancyTest() {
    super(Thing.class);
  }

  @BeforeEach
  void joinTwo() {
    near = join();
    far = join();
    game.playerOf(near).setViewPoint(0, 0, 0);
    game.playerOf(far).setViewPoint(1000, 0, 0);
  }

  private Thing thingAt(double x) {
    return world.spawn(Thing.class, null, it -> it.setNetPosition(x, 0, 0));
  }

  private List<NetClient> whoHas(Thing thing) {
    settle();
    return game.clients().stream().filter(client -> game.copyOf(thing, client) != null).toList();
  }

  @Test
  void eachModeChoosesItsPlayers() {
    Thing thing = thingAt(10);
    assertThat(whoHas(thing)).containsExactly(near);
    thing.setRelevancy(Relevancy.ALWAYS);
    assertThat(whoHas(thing)).containsExactly(near, far);
    thing.setRelevancy(Relevancy.OWNER_ONLY);
    assertThat(whoHas(thing)).isEmpty();
    thing.setOwner(game.playerOf(far));
    assertThat(whoHas(thing)).containsExactly(far);
    thing.setRelevancy(Relevancy.BY_DISTANCE);
    assertThat(whoHas(thing)).containsExactly(near, far);
    assertThat(near.world().actors(PlayerController.class)).containsExactly(near.controller());
  }

  @Test
  void whatIsRelevantAsItsOwnerFollowsIt() {
    Thing soldier = thingAt(10);
    Thing rifle = world.spawn(Thing.class, soldier, it -> it.setRelevancy(Relevancy.AS_OWNER));
    Thing scope = world.spawn(Thing.class, rifle, it -> it.setRelevancy(Relevancy.AS_OWNER));
    assertThat(whoHas(scope)).containsExactly(near);
    soldier.setNetPosition(990, 0, 0);
    assertThat(whoHas(scope)).containsExactly(far);
    soldier.destroy();
    assertThat(whoHas(scope)).isEmpty();
    rifle.setNetPosition(5, 0, 0);
    assertThat(whoHas(scope)).containsExactly(near);
  }

  @Test
  void anActorWithoutPositionFollowsTheServersDefault() {
    assertThat(whoHas(world.spawn(Thing.class))).containsExactly(near, far);
    restart(0, builder -> builder.relevantWithoutPosition(false));
    joinTwo();
    assertThat(whoHas(world.spawn(Thing.class))).isEmpty();
    assertThat(whoHas(world.spawn(Thing.class, game.playerOf(far)))).containsExactly(far);
  }

  @Test
  void itEntersAtTheCullDistanceAndLeavesATenthBeyond() {
    Thing thing = thingAt(101);
    thing.setCullDistance(100);
    assertThat(whoHas(thing)).isEmpty();
    thing.setNetPosition(100, 0, 0);
    Thing copy = await(thing, near);
    thing.setNetPosition(109.9, 0, 0);
    assertThat(whoHas(thing)).containsExactly(near);
    thing.setNetPosition(110.1, 0, 0);
    assertThat(game.runUntil(copy::isDestroyed)).isLessThanOrEqualTo(Duration.ofMillis(270));
    assertThat(copy.log).containsExactly("NO_LONGER_RELEVANT");

    thing.value = 9;
    thing.setNetPosition(101, 0, 0);
    assertThat(whoHas(thing)).isEmpty();
    thing.setNetPosition(0, 60, 60);
    assertThat(await(thing, near).value).isEqualTo(9);
  }

  @Test
  void aPlayerWhoRejoinsGetsWhatIsRelevantForEveryReason() {
    restart(0, builder -> builder.rejoinGrace(Duration.ofMinutes(1)));
    joinTwo();
    game.playerOf(near).joinGroup("room");
    Thing always = thingAt(9000);
    always.setRelevancy(Relevancy.ALWAYS);
    Thing owned = thingAt(9000);
    owned.setOwner(
        world.spawn(Thing.class, game.playerOf(near), it -> it.setRelevancy(Relevancy.OWNER_ONLY)));
    List<Thing> things =
        List.of(
            always,
            owned,
            thingAt(5),
            world.spawn(Thing.class),
            world.spawn(Thing.class, null, it -> it.setGroup("room")),
            world.spawn(Thing.class, always, it -> it.setRelevancy(Relevancy.AS_OWNER)));
    Thing distant = thingAt(9000);
    settle();
    game.transportOf(near).crash();
    NetClient back =
        game.awaitJoin(
            game.connect(
                NetClient.builder(schema).plaintext().rejoin(near.rejoinToken()),
                game.network().open()));
    settle();
    assertThat(things).allMatch(thing -> game.copyOf(thing, back) != null);
    assertThat(game.copyOf(distant, back)).isNull();
  }

  @Test
  void theLargestCullDistanceReachesAPlayerWhoGetsAViewPointLater() {
    Thing sun = thingAt(1e9);
    sun.setCullDistance(Double.MAX_VALUE);
    NetClient late = join();
    game.playerOf(late).setViewPoint(0, 0, 0);
    assertThat(whoHas(sun)).containsExactly(near, far, late);
  }

  @Test
  void aPlayerLooksFromThePawnUnlessAViewPointIsSet() {
    Thing thing = thingAt(5000);
    game.playerOf(far).possess(thingAt(5010));
    assertThat(whoHas(thing)).isEmpty();
    game.playerOf(far).clearViewPoint();
    assertThat(whoHas(thing)).containsExactly(far);
    game.playerOf(far).pawn().setNetPosition(0, 0, 0);
    assertThat(whoHas(thing)).isEmpty();
  }

  @Test
  void theGamesRuleIsAskedEvenWhileTheActorIsDormant() {
    Set<PlayerController> allowed = new HashSet<>();
    Thing thing = world.spawn(Thing.class, null, it -> it.setRelevancyRule(allowed::contains));
    thing.setDormant(true);
    assertThat(whoHas(thing)).isEmpty();
    allowed.add(game.playerOf(far));
    assertThat(whoHas(thing)).containsExactly(far);
    allowed.clear();
    assertThat(whoHas(thing)).isEmpty();
    thing.setRelevancyRule(null);
    assertThat(whoHas(thing)).containsExactly(near, far);
  }

  @Test
  void groupChangesTakeEffectInOrderWithCalls() {
    Thing room = world.spawn(Thing.class, null, it -> it.setGroup("room"));
    List<Thing> copies = new ArrayList<>();
    near.world().onSpawn(Thing.class, copies::add);
    game.network().setFaults(BAD);
    PlayerController player = game.playerOf(near);
    room.multicastSay("before");
    player.joinGroup("room");
    room.multicastSay("inside");
    player.leaveGroup("room");
    room.multicastSay("outside");
    player.joinGroup("room");
    room.multicastSay("back");
    room.setGroup("cellar");
    room.multicastSay("moved");
    steps(30);
    heal();
    assertThat(copies)
        .extracting(copy -> copy.log)
        .containsExactly(
            List.of("inside", "NO_LONGER_RELEVANT"), List.of("back", "NO_LONGER_RELEVANT"));
    assertThat(far.stats().callsReceived()).isZero();
  }

  @Test
  void flippingInAdjacentTicksUnderReorderingLeavesOneCurrentInstance() {
    game.network().setFaults(BAD.withReordering(0.5));
    Thing thing = world.spawn(Thing.class);
    for (int tick = 0; tick <= 200; tick++) {
      thing.value = tick;
      thing.setGroup(tick % 2 == 0 || tick % 7 == 0 ? null : "away");
      game.step();
      assertThat(near.world().actors(Thing.class)).hasSizeLessThan(2);
    }
    heal();
    assertThat(near.world().actors(Thing.class))
        .extracting(copy -> copy.value)
        .containsExactly(200);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theGridAgreesWithBruteForce(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<NetClient> clients = List.of(near, far, join());
    double[][] eyes = new double[clients.size()][3];
    double[][] places = new double[300][3];
    double[] culls = random.doubles(places.length, 20, 400).toArray();
    boolean[][] expected = new boolean[clients.size()][places.length];
    List<Thing> things = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      things.add(thingAt(0));
      things.get(i).setCullDistance(culls[i]);
    }
    clients.forEach(client -> game.playerOf(client).setViewPoint(0, 0, 0));
    int relevantPairs = 0;
    for (int round = 0; round < 80; round++) {
      // One side moves at a time, so that hysteresis does not depend on which is noticed first.
      for (int i = 0; i < places.length && round % 2 == 1; i++) {
        wander(places[i], random);
        things.get(i).setNetPosition(places[i][0], places[i][1], places[i][2]);
      }
      for (int i = 0; i < eyes.length && round % 2 == 0 && round > 0; i++) {
        wander(eyes[i], random);
        game.playerOf(clients.get(i)).setViewPoint(eyes[i][0], eyes[i][1], eyes[i][2]);
      }
      steps(round == 0 ? 60 : 20);
      for (int viewer = 0; viewer < eyes.length; viewer++) {
        for (int i = 0; i < places.length; i++) {
          double[] eye = eyes[viewer];
          double distance =
              Math.hypot(
                  Math.hypot(eye[0] - places[i][0], eye[1] - places[i][1]), eye[2] - places[i][2]);
          expected[viewer][i] = distance <= culls[i] * (expected[viewer][i] ? 1.1 : 1);
          assertThat(game.copyOf(things.get(i), clients.get(viewer)) != null)
              .isEqualTo(expected[viewer][i]);
          relevantPairs += expected[viewer][i] ? 1 : 0;
        }
      }
    }
    assertThat(relevantPairs).isBetween(5_000, 60_000);
  }

  private static void wander(double[] point, SplittableRandom random) {
    boolean teleports = random.nextInt(6) == 0;
    double stride = random.nextBoolean() ? 2 : 40;
    for (int axis = 0; axis < 3; axis++) {
      point[axis] =
          teleports
              ? random.nextDouble(-300, 300)
              : point[axis] + random.nextDouble(-stride, stride);
    }
  }
}
