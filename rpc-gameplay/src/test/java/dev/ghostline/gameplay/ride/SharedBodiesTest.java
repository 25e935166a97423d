package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SharedBodiesTest extends RideFixture {
  private final Yard yard = world.spawn(Yard.class);
  private final Crate crate = Crate.spawn(world, -1.5f, 0);
  private final Sailor sailor = sailorOf(ann, null, -3, 0);
  private final Sailor own = on(ann, sailor);
  private final Crate copy = on(ann, crate);

  @BeforeEach
  void settle() {
    run(1);
  }

  @Test
  void aPushIsDrawnAtOnceAndNeedsNoCorrection() {
    assertThat(copy.body.isPredicted()).isTrue();
    assertThat(on(bob, crate).body.isPredicted()).isFalse();
    own.legs.input = new Sailor.Input(1, 0, false);
    run(1, () -> assertThat(copy.place().x - own.place().x).isGreaterThan(Yard.DIAMETER - 0.001f));
    own.legs.input = new Sailor.Input(0, 0, false);
    run(1);
    assertThat(crate.place().x).isGreaterThan(0.9f);
    assertThat(copy.place().distance(crate.place())).isLessThan(0.002f);
    assertThat(on(bob, crate).place().distance(crate.place())).isLessThan(0.002f);
    assertThat(own.legs.corrections()).isZero();
  }

  @Test
  void aBodyPassesSmoothlyBetweenPredictedAndInterpolated() {
    yard.engine.setReach(2);
    crate.body.disc.place.set(-4 + Yard.DIAMETER, 0, 3);
    crate.body.disc.velocity.set(1, 0, -0.6f);
    sailor.legs.teleport(new Sailor.State(0, 0, -0.8f));
    run(0.8);
    List<Boolean> predicted = new ArrayList<>(List.of(copy.body.isPredicted()));
    float longest =
        longestMove(
            () -> {
              if (copy.body.isPredicted() != predicted.get(predicted.size() - 1)) {
                predicted.add(copy.body.isPredicted());
              }
              return copy.place();
            },
            6);
    assertThat(predicted).containsExactly(false, true, false);
    assertThat(longest).isLessThan(1.6f * 1.17f / 60);
  }

  @Test
  void theWorkOfACorrectionIsBounded() {
    yard.engine.setMaxResimulated(3, 20);
    Yard.Engine engine = on(ann, yard).engine;
    engine.setMaxResimulated(3, 20);
    for (int i = 0; i < 10; i++) {
      Crate.spawn(world, -3 + 0.1f * i, 2 + 0.1f * i);
    }
    run(1);
    assertThat(ann.world().actors(Crate.class))
        .filteredOn(each -> each.body.isPredicted())
        .hasSize(3)
        .contains(copy);

    game.network().setFaults(STEADY.withDelay(Duration.ofMillis(400)));
    int[] steps = {engine.steps};
    run(
        3,
        () -> {
          sailor.legs.setState(new Sailor.State(0, -3, sailor.legs.state().z() - 0.02f));
          assertThat(engine.steps - steps[0]).isLessThanOrEqualTo(21);
          steps[0] = engine.steps;
        });
    assertThat(own.legs.corrections()).isGreaterThan(50);
  }

  @Test
  void aBodyThatIsCarriedLeavesTheEngine() {
    Vector3f above = new Vector3f(0, 2, 0);
    crate.transform.attach(sailor.transform, above, UNTURNED);
    own.legs.input = new Sailor.Input(0, 1, false);
    run(0.5);
    run(0.5, () -> assertThat(copy.place().distance(own.toWorld(above))).isLessThan(0.002f));
    assertThat(Yard.discsOf(world)).doesNotContain(crate.body.disc);
    assertThat(Yard.discsOf(ann.world())).doesNotContain(copy.body.disc);

    crate.transform.detach();
    crate.body.disc.place.set(0, 0, 3);
    run(1.5);
    assertThat(copy.body.isPredicted()).isTrue();
    assertThat(copy.place().distance(0, 0, 3)).isLessThan(0.002f);
  }

  @Test
  void aClientThatLosesItsPawnPredictsNothing() {
    game.playerOf(ann).unpossess();
    run(1);
    assertThat(Yard.discsOf(ann.world())).isEmpty();
    assertThat(copy.place().distance(crate.place())).isLessThan(0.002f);
  }

  @Test
  void aSecondPhysicsIsRefused() {
    assertThat(
            game.takeErrors(
                () -> {
                  world.spawnLocal(Yard.class);
                  game.step();
                }))
        .singleElement()
        .asString()
        .contains("one SharedPhysics");
  }

  @Test
  void aBodyThatThrowsStopsNoOther() {
    Crate other = Crate.spawn(world, 0, 3);
    other.body.disc.velocity.set(1, 0, 0);
    crate.body.isBroken = true;

    assertThat(game.takeErrors(() -> run(1))).isNotEmpty();
    assertThat(other.place().x).isGreaterThan(0.9f);
  }
}
