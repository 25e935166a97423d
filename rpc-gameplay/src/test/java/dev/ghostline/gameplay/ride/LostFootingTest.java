package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is predicted, when something that it depends on is late, ends or is torn off. */
class LostFootingTest extends RideFixture {
  /** A place on it, taken for one in the world, is 50 m off. */
  private Barge farBarge() {
    return world.spawn(Barge.class, null, barge -> barge.helm.teleport(new Barge.State(50, 0, 0)));
  }

  private void assertDrawnOnlyAt(float x, Sailor sailor, NetClient client, double seconds) {
    run(
        seconds,
        () -> {
          Sailor copy = game.copyOf(sailor, client);
          if (copy != null && copy.transform.isShown()) {
            assertThat(copy.place().x).isBetween(x - 0.01f, x + 0.01f);
          }
        });
    assertThat(on(client, sailor).transform.isShown()).isTrue();
  }

  @Test
  void aPawnThatArrivesBeforeItsGroundWaitsForIt() {
    Sailor sailor = sailorOf(ann, farBarge(), 1, 1);
    // These come between the two.
    for (int i = 0; i < 300; i++) {
      world.spawn(Prop.class);
    }
    run(1);
    NetClient back = rejoin(ann);
    assertDrawnOnlyAt(51, sailor, back, 1);

    Sailor copy = on(back, sailor);
    copy.legs.input = new Sailor.Input(1, 0, false);
    run(0.1);
    assertThat(copy.place().x).isGreaterThan(51.2f);
    assertThat(copy.legs.corrections()).isZero();
  }

  @Test
  void anOwnerWhoLacksTheGroundIsShownTheServersPlace() {
    Barge barge = farBarge();
    Sailor sailor = sailorOf(ann, barge, 1, 1);
    run(1);
    barge.setGroup("hidden");
    assertDrawnOnlyAt(51, sailor, ann, 1);
    on(ann, sailor).legs.input = new Sailor.Input(1, 0, false);
    run(0.5);
    on(ann, sailor).legs.input = new Sailor.Input(0, 0, false);
    run(1);
    assertDrawnOnlyAt(52.5f, sailor, ann, 0.1);
    barge.setGroup(null);
    assertDrawnOnlyAt(52.5f, sailor, ann, 1);
  }

  @Test
  void aPawnStepsOffAGroundThatNobodyIsSentWhereThatIs() {
    Barge barge = farBarge();
    barge.setGroup("hidden");
    barge.helm.course = new Barge.Course(2, 0);
    Sailor sailor = sailorOf(ann, barge, 1, 1);
    run(2);
    on(ann, sailor).legs.input = new Sailor.Input(0, 1, false);
    assertThat(longestMove(sailor::place, 2)).isLessThan(0.2f);
    assertThat(sailor.legs.state().ground()).isZero();
  }

  @Test
  void theEndOfAGroundMayArriveBeforeThePawnsNewState() {
    for (int ticks = 0; ticks < 3; ticks++) {
      Barge barge = farBarge();
      Sailor sailor = sailorOf(ann, barge, 1, 1);
      sailor.setUpdateFrequency(15);
      run(1 + ticks / 60.0);
      barge.destroy();
      sailor.legs.teleport(new Sailor.State(0, 51, 1));
      assertDrawnOnlyAt(51, sailor, ann, 1);
      sailor.destroy();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ends", "is torn off", "is left by a travel"})
  void aPawnThatLosesItsGroundAndGetsNoStateIsNotSeenOnTheWay(String how) {
    Barge barge = farBarge();
    Sailor sailor = sailorOf(ann, barge, 1, 1);
    sailor.setSurvivesTravel(true);
    world.setAlwaysNear(sailor, "crew");
    game.playerOf(bob).joinGroup("crew");
    run(1);
    List<Sailor> copies = List.of(on(ann, sailor), on(bob, sailor));
    switch (how) {
      case "ends" -> barge.destroy();
      case "is torn off" -> barge.tearOff();
      default -> world.travel("next");
    }
    Runnable check =
        () -> copies.forEach(copy -> assertThat(Math.round(copy.place().x)).isIn(51, 1));

    List<Throwable> errors = game.takeErrors(() -> run(1, check));

    assertThat(errors).hasSize(how.contains("travel") ? 0 : 1);
    errors.forEach(error -> assertThat(error).hasStackTraceContaining("lost its ground"));
    copies.forEach(copy -> assertThat(Math.round(copy.place().x)).isEqualTo(1));
  }

  @Test
  void aPawnThatIsTornOffLeavesTheBodiesToTheNext() {
    world.spawn(Yard.class);
    Crate crate = Crate.spawn(world, 1, 0);
    Sailor first = sailorOf(ann, null, -1, 3);
    run(1);
    first.tearOff();
    run(1);
    assertThat(on(ann, crate).body.isPredicted()).isFalse();

    Sailor next = on(ann, sailorOf(ann, null, -1, 0));
    run(1);
    next.legs.input = new Sailor.Input(1, 0, false);
    run(2);
    assertThat(on(ann, crate).body.isPredicted()).isTrue();
    assertThat(on(ann, crate).place().x).isGreaterThan(2.9f);
    assertThat(next.legs.corrections()).isZero();
  }

  @Test
  void aBodyThatIsTornOffIsTheClientsToMove() {
    world.spawn(Yard.class);
    Crate crate = Crate.spawn(world, 1, 0);
    sailorOf(ann, null, -1, 0);
    run(1);
    Crate debris = on(ann, crate);
    crate.tearOff();
    game.runUntil(debris::hasAuthority);
    debris.transform.setPosition(new Vector3f(0, 5, 0));
    run(0.1);
    assertThat(debris.body.isPredicted()).isFalse();
    assertThat(debris.place().y).isEqualTo(5);
  }

  @Test
  void aCommandThatATearOffOvertakesIsRefused() {
    Sailor sailor = sailorOf(ann, null, 0, 0);
    Sailor copy = on(ann, sailor);
    copy.hands.issue(new Sailor.Move(-1, true));
    sailor.tearOff();
    run(1);
    assertThat(copy.hands.answers).containsExactly(false);
    assertThat(copy.hands.ran).isEmpty();
  }
}
