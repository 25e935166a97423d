package dev.ghostline.gameplay.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeTest extends ViewFixture {
  /** Spawns it where a player's call would: before the actors tick. */
  private Thing launch(double updateHertz) {
    run(1);
    game.server().receive();
    Thing rocket = world.spawn(Thing.class, null, spawned -> spawned.moveTo(1));
    rocket.setUpdateFrequency(updateHertz);
    rocket.speed = 40;
    game.server().tickActors(FRAME);
    game.server().send();
    game.network().advanceNanos(16_666_666);
    world.afterTick(
        () -> {
          if (rocket.x() >= 41 && !rocket.isDestroyed()) {
            rocket.moveTo(41);
            rocket.destroy();
          }
        });
    return rocket;
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 20, 60})
  void aRocketFliesFromTheMuzzleToTheWall(int updateHertz) {
    Thing copy = await(launch(updateHertz));
    List<Float> explosions = new ArrayList<>();
    copy.transform.onHidden(() -> explosions.add(copy.x()));
    List<Float> drawn = new ArrayList<>();
    run(
        2,
        () -> {
          assertThat(clock.shown().contains(copy.transform)).isEqualTo(copy.transform.isShown());
          if (copy.transform.isShown()) {
            assertThat(explosions).isEmpty();
            drawn.add(copy.x());
          }
        });
    assertThat(drawn).isSorted().doesNotHaveDuplicates();
    assertThat(drawn.get(0)).isBetween(1f, 1 + 40 * FRAME);
    assertThat(drawn.get(drawn.size() - 1)).isBetween(41 - 1.2f * 40 * FRAME, 41f);
    assertThat(explosions).containsExactly(41f);
    assertThat(clock.shown()).isEmpty();
  }

  @Test
  void oneThatIsSetUpInSeveralCallsIsOnlyEverAtItsLastPlace() {
    game.server().receive();
    Thing pawn = world.spawn(Thing.class);
    pawn.transform.setRotation(new Quaternionf().rotationY(1));
    pawn.moveTo(9);
    game.server().tickActors(FRAME);
    game.server().send();
    Thing copy = await(pawn);
    run(1, () -> assertThat(copy.x()).isEqualTo(9));
  }

  @Test
  void anActionThatAsksForItselfRunsOnceATick() {
    int[] runs = {0};
    new Runnable() {
      @Override
      public void run() {
        runs[0]++;
        clock.at(clock.time(), this);
      }
    }.run();
    run(1);
    assertThat(runs[0]).isEqualTo(61);
  }

  @Test
  void anOwnerWhoPredictsStillSeesTheServersScale() {
    Car car = world.spawn(Car.class);
    player.possess(car);
    Car copy = await(car);
    car.transform.setScale(new Vector3f(2));
    run(1);
    assertThat(copy.transform.scale()).isEqualTo(new Vector3f(2));
  }

  @Test
  void aTornOffPawnMayBeTeleported() {
    Car car = world.spawn(Car.class);
    player.possess(car);
    Car copy = await(car);
    car.tearOff();
    game.runUntil(copy::hasAuthority);
    copy.transform.teleport(new Vector3f(7, 0, 0), new Quaternionf());
    assertThat(copy.x()).isEqualTo(7);
  }

  @Test
  void oneAtRestIsShownUntilTheViewReachesItsEnd() {
    Thing crate = world.spawn(Thing.class);
    Thing copy = await(crate);
    run(2);
    crate.destroy();
    double endedAt = world.serverTime();
    assertThat(crate.transform.isShown()).isFalse();
    game.runUntil(() -> !copy.transform.isShown());
    assertThat(clock.time()).isBetween(endedAt - 1e-6, endedAt + FRAME + 1e-6);
  }

  @Test
  void anEffectRunsWhereTheViewShowsItsCall() {
    Thing walker = world.spawn(Thing.class);
    walker.setUpdateFrequency(4);
    walker.speed = 6;
    Thing copy = await(walker);
    run(2);
    walker.bang();
    float at = walker.x();
    run(1);
    assertThat(copy.bangs)
        .singleElement()
        .satisfies(x -> assertThat(x).isBetween(at - 0.01f, at + 0.11f));
  }

  @Test
  void anActionThatThrowsOrIsRemovedCostsNoOtherItsTurn() {
    List<Integer> ran = new ArrayList<>();
    double time = world.serverTime();
    clock.at(time, () -> ran.add(1)).remove();
    clock.at(
        time,
        () -> {
          throw new AssertionError("a bug");
        });
    clock.at(time, () -> ran.add(3));
    assertThat(game.takeErrors(() -> run(1)))
        .singleElement()
        .satisfies(error -> assertThat(error).hasRootCauseMessage("a bug"));
    assertThat(ran).containsExactly(3);
  }

  @Test
  void aTravelHidesAtOnceAndCancelsTheClocksEffects() {
    Thing copy = await(world.spawn(Thing.class));
    run(1);
    List<String> ran = new ArrayList<>();
    copy.transform.onHidden(() -> ran.add("hidden"));
    clock.at(world.serverTime() + 0.5, () -> ran.add("effect"));
    world.travel("next");
    game.runUntil(copy::isDestroyed);
    assertThat(clock.shown()).isEmpty();
    run(1);
    assertThat(ran).containsExactly("hidden");
  }

  @Test
  void aCarRollsOnWhenItsDriverLeavesAndWhenOneGetsIn() {
    Car car = world.spawn(Car.class);
    Car copy = await(car);
    run(1);
    player.possess(car);
    assertThat(speedsOf(copy, 2)).allMatch(speed -> speed > -1 && speed < 45);
    player.unpossess();
    assertThat(speedsOf(copy, 2)).allMatch(speed -> speed >= 10 && speed <= 30);
    assertThat((double) car.x() - copy.x())
        .isCloseTo(20 * (world.serverTime() - clock.time()), within(0.01));
  }

  /** A slow one, whose view reaches the teleport long after its driver has been shown it. */
  private Car driven() {
    Car car = world.spawn(Car.class);
    player.possess(car);
    car.setUpdateFrequency(4);
    run(2);
    return car;
  }

  @Test
  void aCarThatIsTeleportedJustBeforeItsDriverLeavesStaysThere() {
    Car car = driven();
    Car copy = await(car);
    car.wheels.teleport(300f);
    car.forceNetUpdate();
    run(0.1);
    player.unpossess();
    game.runUntil(() -> copy.x() >= 300);
    run(2, () -> assertThat(copy.x()).isBetween(300f, car.x() + 5));
  }

  @Test
  void aCarThatIsTeleportedJustAfterItsDriverLeavesArrivesOnItsPath() {
    Car car = driven();
    Car copy = await(car);
    player.unpossess();
    run(0.1);
    car.wheels.teleport(300f);
    game.runUntil(() -> copy.x() >= 300);
    run(
        1,
        () ->
            assertThat((double) car.x() - copy.x())
                .isCloseTo(20 * (world.serverTime() - copy.transform.time()), within(0.01)));
  }

  @Test
  void theServersTeleportWinsOverWhatAnOwnerHasSet() {
    Thing thing = world.spawn(Thing.class, player);
    Thing copy = await(thing);
    copy.moveTo(3);
    thing.moveTo(1);
    run(1, () -> assertThat(copy.x()).isEqualTo(3));
    thing.transform.teleport(new Vector3f(50, 0, 0), new Quaternionf());
    run(1, () -> assertThat(copy.x()).isIn(3f, 50f));
    assertThat(copy.x()).isEqualTo(50);
  }

  @Test
  void anOwnerSeesThePawnMoveOnceItsMovementIsDestroyed() {
    Car car = world.spawn(Car.class);
    player.possess(car);
    Car copy = await(car);
    run(1);
    car.wheels.destroy();
    car.moveTo(100);
    run(2);
    assertThat(copy.x()).isEqualTo(100);
  }

  @Test
  void aPredictedPawnIsTeleportedByItsMovementAlone() {
    Car car = world.spawn(Car.class);
    assertThatThrownBy(() -> car.transform.teleport(new Vector3f(9, 0, 0), new Quaternionf()))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("PredictedMovement.teleport");
    car.wheels.teleport(9f);
    assertThat(car.x()).isEqualTo(9);
    assertThat(car.transform.teleports()).isOne();
  }
}
