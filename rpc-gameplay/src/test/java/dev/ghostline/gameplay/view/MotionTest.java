package dev.ghostline.gameplay.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MotionTest extends ViewFixture {
  private Thing thing = world.spawn(Thing.class);
  private Thing copy = await(thing);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void aSingleStepIsNeverTakenForASpeedWhateverIsLost(int lostTick) {
    run(1);
    thing.moveTo(2);
    for (int tick = 0; tick < 120; tick++) {
      game.network().setFaults(STEADY.withLoss(tick >= lostTick && tick < lostTick + 10 ? 1 : 0));
      game.step();
      assertThat(copy.x()).isBetween(0f, 2f);
    }
    assertThat(copy.x()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void roundingNeverTakesItFurtherThanItsSpeedWould(int lostTick) {
    thing.transform.setPrecision(0.02);
    thing.speed = 5.8f;
    run(1 + lostTick / 60.0);
    game.network().setFaults(STEADY.withLoss(1));
    float furthest = thing.x() + 0.01f + 0.1f * thing.speed;
    run(1, () -> assertThat(copy.x()).isLessThan(furthest));
  }

  @Test
  void aDormantCrateThatIsMovedAndFlushedMovesThatFarAndNobodyIsBlamed() {
    thing.setDormant(true);
    run(1);
    thing.moveTo(2);
    thing.flushDormancy();
    run(2, () -> assertThat(copy.x()).isBetween(0f, 2f));
    assertThat(copy.x()).isEqualTo(2);
  }

  @Test
  void oneThatFallsDormantOnTheMoveStopsThere() {
    thing.speed = 5;
    run(1);
    world.afterTick(
        () -> {
          thing.speed = 0;
          thing.setDormant(true);
        });
    run(0.3);
    run(2, () -> assertThat(copy.x()).isCloseTo(thing.x(), within(0.002f)));
  }

  @Test
  void aWalkerWhoseRateChangesIsNeverAheadAndNeverHurries() {
    thing.speed = 5;
    double zero = world.serverTime();
    run(2);
    for (double hertz : new double[] {2, 60, 4, 20}) {
      thing.setUpdateFrequency(hertz);
      assertThat(speedsOf(copy, 4)).allMatch(speed -> speed >= 0 && speed <= 7.5f);
      assertThat((double) copy.x()).isCloseTo(5 * (copy.transform.time() - zero), within(0.01));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "20, 20, 0",
    "20, 20, 1",
    "20, 20, 2",
    "20, 60, 0",
    "10, 60, 1",
    "30, 20, 1",
    "50, 60, 0",
    "35, 60, 0"
  })
  void physicsThatIsSlowerThanTheTickLooksEven(int physicsHertz, int updateHertz, int phase) {
    thing.setUpdateFrequency(updateHertz);
    run(phase / 60.0);
    int[] ticks = {0};
    world.afterTick(
        () -> {
          int steps = ++ticks[0] * physicsHertz / 60;
          thing.moveTo(5f * steps / physicsHertz);
        });
    run(3);
    assertThat(speedsOf(copy, 3)).allSatisfy(speed -> assertThat(speed).isCloseTo(5, within(0.6f)));
  }

  @Test
  void datedSamplesAreDrawnAtTheirTimes() {
    double zero = world.serverTime();
    Quaternionf ahead = new Quaternionf();
    int[] steps = {0};
    world.afterTick(
        () -> {
          while (zero + (steps[0] + 1) / 23.0 <= world.serverTime()) {
            double seconds = ++steps[0] / 23.0;
            thing.transform.set(new Vector3f(5 * (float) seconds, 0, 0), ahead, zero + seconds);
          }
        });
    run(2);
    run(
        3,
        () ->
            assertThat((double) copy.x())
                .isCloseTo(5 * (copy.transform.time() - zero), within(0.003)));
  }

  @Test
  void aPlacedMoverThatComesBackIntoRangeIsSimplyThere() {
    thing = world.place("tram", Thing.class, tram -> tram.moveTo(0));
    copy = client.world().place("tram", Thing.class, tram -> tram.moveTo(0));
    thing.speed = 1;
    run(1);
    player.setViewPoint(5_000, 0, 0);
    run(1);
    float left = copy.x();
    thing.speed = 50;
    run(2);
    thing.speed = 1;
    run(1);
    float back = thing.x();
    player.setViewPoint(0, 0, 0);
    run(1, () -> assertThat(copy.x()).matches(x -> x <= left || x >= back));
    assertThat(copy.x()).isGreaterThan(back);
  }

  @Test
  void aPlacedDoorsFirstMoveIsDrawnAtItsTime() {
    thing = world.place("door", Thing.class, door -> door.moveTo(0));
    copy = client.world().place("door", Thing.class, door -> door.moveTo(0));
    run(2);
    thing.speed = 3;
    double zero = world.serverTime();
    run(
        1,
        () ->
            assertThat((double) copy.x())
                .isCloseTo(3 * Math.max(0, clock.time() - zero), within(0.005)));
  }

  @Test
  void aPlacedMoverThatLeavesTheRangeDoesNotRaiseTheDelay() {
    Thing tram = world.place("tram", Thing.class, it -> it.moveTo(450));
    client.world().place("tram", Thing.class, it -> it.moveTo(450));
    tram.speed = 30;
    run(2);
    double before = clock.delay();
    run(4, () -> assertThat(clock.delay()).isLessThan(before + 0.005));
    assertThat(tram.x()).isGreaterThan(600);
  }

  @Test
  void aSampleFromTheFutureCountsAsThePresent() {
    thing.transform.set(new Vector3f(1, 0, 0), new Quaternionf(), world.serverTime() + 100);
    run(3);
    thing.moveTo(2);
    double movedAt = world.serverTime();
    run(1, () -> assertThat(copy.x()).matches(x -> x == 1 || clock.time() > movedAt - 0.001));
    assertThat(copy.x()).isEqualTo(2);
  }

  @Test
  void aPlacedOneWithASlowRateCostsNothingUntilItMoves() {
    Consumer<Thing> level = lift -> lift.setUpdateFrequency(4);
    world.place("lift", Thing.class, level);
    copy = client.world().place("lift", Thing.class, level);
    run(2);
    assertThat(client.world().timing().arrivals(copy)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 60})
  void slowWalkersDoNotRaiseThePlayersDelay(int playersHertz) {
    thing.setUpdateFrequency(playersHertz);
    thing.speed = 5;
    run(5);
    double alone = clock.delay();
    List<Thing> slow = Stream.generate(() -> world.spawn(Thing.class)).limit(5).toList();
    for (Thing walker : slow) {
      walker.setUpdateFrequency(4);
      walker.speed = 2;
    }
    run(5, () -> assertThat(clock.delay()).isCloseTo(alone, within(0.001)));
    assertThat(speedsOf(await(slow.get(0)), 2)).allMatch(speed -> Math.abs(speed - 2) < 0.05);
  }

  @Test
  void theViewClockWaitsInASilence() {
    thing.speed = 5;
    run(2);
    game.network().setFaults(STEADY.withLoss(1));
    double silentFrom = world.serverTime();
    run(3);
    assertThat(clock.time()).isLessThan(silentFrom + 0.25);
    game.network().setFaults(STEADY);
    run(1);
    assertThat(world.serverTime() - clock.time()).isLessThan(0.25);
  }

  @Test
  void aSlowTargetIsHitWhereItIsDrawnAsFarAsTheRewindGoes() {
    Rewind rewind = world.spawnLocal(Rewind.class);
    rewind.track(
        thing,
        Skeleton.builder().box("all", 0.02f, 1, 1).build(),
        pose -> pose.set(0, thing.transform.position(), thing.transform.rotation()));
    thing.setUpdateFrequency(4);
    world.afterTick(() -> thing.moveTo(3 * (float) Math.sin(3 * world.serverTime())));
    run(2);
    for (double maxRewind : new double[] {1, 0.2}) {
      rewind.setMaxRewind(maxRewind);
      int[] hits = {0};
      run(
          2,
          () -> {
            Vector3f eye = new Vector3f(copy.x(), 0, -5);
            hits[0] +=
                rewind.ray(player, clock.time(), eye, new Vector3f(0, 0, 1), 9, new Hit()) ? 1 : 0;
          });
      assertThat(hits[0]).isBetween(maxRewind == 1 ? 120 : 0, maxRewind == 1 ? 120 : 5);
    }
  }

  @Test
  void aFrameAllocatesNothing() {
    thing.speed = 1;
    thing.setUpdateFrequency(4);
    NetClient local = game.add(game.server().connectLocal());
    game.playerOf(game.awaitJoin(local)).setViewPoint(0, 0, 0);
    run(2);
    ViewClock view = ViewClock.of(local.world());
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    float[] drawn = {0};
    LongSupplier bytesInFiveSeconds =
        () -> {
          long bytes = 0;
          for (int frame = 0; frame < 300; frame++) {
            game.server().tick();
            client.tick();
            long before = threads.getCurrentThreadAllocatedBytes();
            local.tick();
            List<NetTransform> shown = view.shown();
            for (int i = 0; i < shown.size(); i++) {
              drawn[0] = shown.get(i).position().x() * shown.get(i).scale().x();
            }
            bytes += threads.getCurrentThreadAllocatedBytes() - before;
            game.network().advanceNanos(16_666_667);
          }
          return bytes;
        };
    assertThat(LongStream.generate(bytesInFiveSeconds).limit(3).min().orElseThrow()).isZero();
    assertThat(drawn[0]).isGreaterThan(15);
  }
}
