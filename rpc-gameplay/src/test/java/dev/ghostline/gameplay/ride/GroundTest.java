package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroundTest extends RideFixture {
  private final Barge barge = steeredBarge();

  @Test
  void walkingOnGroundThatAnotherSteersTakesNoCorrection() {
    Sailor sailor = sailorOf(ann, barge, 0, 0);
    Sailor own = on(ann, sailor);
    game.network().setFaults(LOSSY);
    for (int leg = 0; leg < 8; leg++) {
      own.legs.input = new Sailor.Input(leg % 2 == 0 ? 1 : -1, 0, false);
      on(bob, barge).helm.course = new Barge.Course(3, leg % 3 - 1);
      run(
          0.7,
          () -> {
            for (NetClient client : List.of(ann, bob)) {
              if (game.copyOf(sailor, client) != null && on(client, sailor).transform.isShown()) {
                assertThat(on(client, barge).toLocal(on(client, sailor).place()).z)
                    .isCloseTo(0, within(0.02f));
              }
            }
          });
    }
    assertThat(own.legs.corrections()).isZero();
  }

  @Test
  void steppingOffAndOnAgainIsSmoothOnEveryScreen() {
    on(bob, barge).helm.course = new Barge.Course(1, 0.1f);
    Sailor sailor = sailorOf(ann, barge, 0, 2);
    Sailor own = on(ann, sailor);
    run(1);
    List<Sailor> copies = List.of(own, on(bob, sailor));
    List<Vector3f> last = copies.stream().map(Sailor::place).toList();
    Runnable check =
        () -> {
          for (int i = 0; i < copies.size(); i++) {
            assertThat(copies.get(i).place().distance(last.get(i))).isLessThan(1.5f * 4.5f / 60);
            last.get(i).set(copies.get(i).place());
          }
        };
    own.legs.input = new Sailor.Input(0, 1, false);
    run(1.1, check);
    assertThat(sailor.legs.state().ground()).isZero();
    own.legs.input = new Sailor.Input(0, -1, false);
    run(1.5, check);
    assertThat(sailor.legs.state().ground()).isEqualTo(barge.netId());
    assertThat(own.legs.corrections()).isZero();
  }

  @Test
  void aStepIsToldTheGroundsTurnAndVelocity() {
    Sailor own = on(ann, sailorOf(ann, barge, 0, 0));
    run(1);
    NetTransform ground = on(ann, barge).transform;
    assertThat(own.legs.steps.velocityOf(ground, new Vector3f()).distance(ground.velocity()))
        .isLessThan(0.3f);
    assertThat(
            own.legs.steps.rotationOf(ground, new Quaternionf()).equals(ground.rotation(), 1e-5f))
        .isTrue();
  }

  @Test
  void aDifferenceWithinTheToleranceIsTakenOverQuietly() {
    Sailor sailor = sailorOf(ann, barge, 0, 0);
    Sailor own = on(ann, sailor);
    run(1);
    sailor.legs.setState(new Sailor.State(barge.netId(), 0.009f, 0));
    run(0.5);
    assertThat(own.legs.state().x()).isEqualTo(0.009f);
    assertThat(own.legs.corrections()).isZero();
    sailor.legs.setState(new Sailor.State(barge.netId(), 0.02f, 0));
    run(0.5);
    assertThat(own.legs.corrections()).isOne();
    assertThat(own.legs.replayedSteps).isPositive();
    assertThat(own.legs.inputs).doesNotHaveDuplicates().containsAll(sailor.legs.inputs);
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 10, 3})
  void aPawnJumpsAndLandsOnALift(int liftRate) {
    Prop lift = world.spawn(Prop.class);
    lift.setUpdateFrequency(liftRate);
    world.afterTick(
        () ->
            lift.transform.setPosition(
                new Vector3f(0, 2 * (float) Math.sin(world.serverTime()), 0)));
    Hopper hopper = world.spawn(Hopper.class, game.playerOf(ann));
    hopper.spring.teleport(new Hopper.State(lift.netId(), true, 0, 0));
    game.network().setFaults(LOSSY);
    run(3);
    Hopper own = on(ann, hopper);

    for (int jump = 0; jump < 8; jump++) {
      own.spring.jumps = true;
      assertThat(longestMove(own::place, 1.5)).isBetween(0.03f, 0.16f);
      assertThat(own.place().distance(on(ann, lift).place())).isLessThan(0.002f);
    }

    assertThat(own.spring.corrections()).isLessThanOrEqualTo(2);
  }
}
