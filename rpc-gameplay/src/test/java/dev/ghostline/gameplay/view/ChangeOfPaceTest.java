package dev.ghostline.gameplay.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** What is drawn, and can be hit, while the time between a transform's samples changes. */
class ChangeOfPaceTest extends ViewFixture {
  private record Shot(double viewTime, float x) {}

  private final Thing thing = world.spawn(Thing.class);
  private final Rewind rewind = world.spawnLocal(Rewind.class);
  private final List<Shot> shots = new ArrayList<>();
  private final Thing copy = await(thing);

  ChangeOfPaceTest() {
    rewind.setMaxRewind(2);
    rewind.track(
        thing,
        Skeleton.builder().box("all", 0.02f, 1, 1).build(),
        pose -> pose.set(0, thing.transform.position(), thing.transform.rotation()));
  }

  /** Shoots in each frame. The server judges them afterwards, and so knows more than the client. */
  private void assertHitWhereDrawn(double seconds) {
    run(
        seconds,
        () -> {
          Thing drawn = game.copyOf(thing, client);
          if (drawn != null && drawn.transform.isShown()) {
            shots.add(new Shot(clock.time(), drawn.x()));
          }
        });
    assertThat(shots)
        .isNotEmpty()
        .allMatch(
            shot ->
                rewind.ray(
                    player,
                    shot.viewTime,
                    new Vector3f(shot.x, 0, -5),
                    new Vector3f(0, 0, 1),
                    9,
                    new Hit()));
  }

  /** Its gaps are all of two ticks, until after a second one is of three. */
  @Test
  void aStepThatIsATickLateIsHitWhereItWasDrawn() {
    int[] frames = {0};
    // At 30 ticks a second, every other frame falls between two.
    client.world().afterTick(() -> game.setStalled(game.server(), frames[0]++ % 2 == 0));
    run(1);
    int[] ticks = {0};
    world.afterTick(() -> thing.moveTo((float) (Math.floor(++ticks[0] * 14.6 / 30) / 3)));
    run(0.6);
    assertHitWhereDrawn(1.5);
  }

  @Test
  void aTeleportAmongDatedSamplesIsNoSlowerPace() {
    double zero = world.serverTime();
    int[] steps = {0};
    world.afterTick(
        () -> {
          while (zero + (steps[0] + 1) / 25.0 <= world.serverTime()) {
            double seconds = ++steps[0] / 25.0;
            Vector3f place = new Vector3f(5 * (float) seconds + 10 * (steps[0] / 12), 0, 0);
            if (steps[0] % 12 == 0) {
              thing.transform.teleport(place, new Quaternionf());
            } else {
              thing.transform.set(place, new Quaternionf(), zero + seconds);
            }
          }
        });
    run(2);
    run(2, () -> assertThat(copy.transform.time()).isEqualTo(clock.time()));
    assertHitWhereDrawn(1.5);
  }

  @Test
  void aStallOfTheServerIsNoSlowerPaceOfDatedSamples() {
    int[] ticks = {0};
    world.afterTick(
        () -> {
          if (++ticks[0] % 2 == 0) {
            thing.transform.set(
                new Vector3f(0.1f * ticks[0], 0, 0), new Quaternionf(), world.serverTime());
          }
        });
    for (int stall = 0; stall < 2; stall++) {
      run(1 + stall * FRAME);
      game.setStalled(game.server(), true);
      run(0.8);
      game.setStalled(game.server(), false);
      run(1, () -> assertThat(clock.time() - copy.transform.time()).isLessThan(0.1));
    }
  }

  @Test
  void aRateThatChangesInDormancyIsKnownBeforeItWakes() {
    thing.setDormant(true);
    run(1);
    thing.setUpdateFrequency(15);
    run(1);
    thing.setDormant(false);
    thing.speed = 5;
    double zero = world.serverTime();
    run(
        1,
        () ->
            assertThat((double) copy.x())
                .isCloseTo(5 * Math.max(0, clock.time() - zero), within(0.01)));
  }

  @Test
  void oneWhoseRateChangedOutOfEveryonesSightIsHitAsItComesBack() {
    thing.setUpdateFrequency(4);
    thing.speed = 5;
    run(1);
    thing.transform.teleport(new Vector3f(5_000, 0, 0), new Quaternionf());
    game.runUntil(() -> game.copyOf(thing, client) == null);
    thing.setUpdateFrequency(10);
    run(3);
    thing.setUpdateFrequency(60);
    thing.transform.teleport(new Vector3f(), new Quaternionf());
    assertHitWhereDrawn(1);
  }

  @Test
  void oneWhoseRateRisesWhileItsDelayStillGrowsIsHit() {
    thing.speed = 5;
    run(1);
    thing.setUpdateFrequency(2);
    run(0.1);
    thing.setUpdateFrequency(60);
    assertHitWhereDrawn(1);
  }

  @Test
  void aRateThatFellForAMomentLeavesLittleDelay() {
    thing.speed = 5;
    run(1);
    thing.setUpdateFrequency(0.5);
    run(0.05);
    thing.setUpdateFrequency(60);
    run(3, () -> assertThat(clock.time() - copy.transform.time()).isLessThan(0.35));
  }

  @Test
  void twoStepsInOneUpdateTakeTheTimeOfBothThoughTheRateRises() {
    thing.setUpdateFrequency(2);
    run(2);
    game.runUntil(() -> world.timing().lookedAt(thing) == world.serverTime());
    thing.moveTo(2);
    run(0.35);
    thing.moveTo(4);
    thing.setUpdateFrequency(4);
    assertThat(speedsOf(copy, 2)).allMatch(speed -> speed < 1.01 * 2 / FRAME);
    assertThat(copy.x()).isEqualTo(4);
  }
}
