package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.gameplay.interpolation.InterpolatedFloat;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterpolationTest {
  private static final Schema SCHEMA =
      Schema.of(Drone.class, CarelessDrone.class, NetTransform.class);

  @NetClass
  static class Drone extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    final InterpolatedFloat shownHeading = InterpolatedFloat.angle();

    @Replicated(onRep = "onRep_heading")
    float heading;

    DoubleUnaryOperator path;

    float xInOnRep;

    void onRep_heading() {
      xInOnRep = transform.position().x();
      shownHeading.add(this, heading);
    }

    @Override
    protected void tick(float seconds) {
      if (path != null) {
        float x = (float) path.applyAsDouble(world().serverTime());
        transform.set(new Vector3f(x, 0, 0), new Quaternionf().rotationY(x));
        heading = (float) Math.IEEEremainder(x, 2 * Math.PI);
      }
    }
  }

  /** Does on every side what only the server may. */
  @NetClass
  static class CarelessDrone extends Drone {
    @Override
    protected void beginPlay() {
      transform.setPosition(new Vector3f(1, 0, 0));
    }
  }

  private SimulatedGame game;
  private NetClient client;
  private ViewClock clock;
  private Drone drone;
  private Drone seen;

  private void start(LinkFaults faults) {
    game = Lines.game(1, faults, SCHEMA);
    client = Lines.join(game, SCHEMA);
    game.playerOf(client).setViewPoint(0, 0, 0);
    clock = ViewClock.of(client.world());
    drone = game.server().world().spawn(Drone.class);
    seen = Lines.awaitCopy(game, drone, client);
  }

  private float seenX() {
    return seen.transform.position().x();
  }

  @AfterEach
  void close() {
    game.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 60, 240})
  void aProxyIsWhereTheServerHadItAtTheViewTime(int updatesPerSecond) {
    start(Lines.BAD);
    game.setTickRate(Math.max(60, updatesPerSecond));
    drone.setUpdateFrequency(updatesPerSecond);
    drone.path = time -> 5 * Math.sin(time);
    run(game, 3);

    run(
        game,
        20,
        () -> {
          float x = (float) drone.path.applyAsDouble(clock.time());
          assertThat(seenX()).isCloseTo(x, within(0.05f));
          assertThat(
                  Math.abs(
                      new Quaternionf(seen.transform.rotation())
                          .dot(new Quaternionf().rotationY(x))))
              .isGreaterThan(0.999f);
          assertThat(seen.transform.velocity().x())
              .isCloseTo(5 * (float) Math.cos(clock.time()), within(0.9f));
        });
  }

  @Test
  void anAngleTakesTheShorterWayRound() {
    start(Lines.STEADY);
    drone.path = time -> 3 * time;
    run(game, 2);

    run(
        game,
        5,
        () ->
            assertThat(Math.IEEEremainder(seen.shownHeading.get() - 3 * clock.time(), 2 * Math.PI))
                .isCloseTo(0, within(0.01)));
  }

  @Test
  void theDelayFollowsTheJitterAndTimeNeverRunsBackward() {
    start(Lines.STEADY);
    drone.path = Math::sin;
    double[] last = {clock.time()};
    Runnable forward =
        () -> {
          assertThat(clock.time()).isGreaterThanOrEqualTo(last[0]);
          last[0] = clock.time();
        };
    run(game, 5, forward);
    double calm = clock.delay();

    game.network().setFaults(Lines.BAD);
    run(game, 5, forward);
    double rough = clock.delay();
    game.network().setFaults(Lines.STEADY);
    run(game, 10, forward);

    assertThat(calm).isBetween(0.075, 0.11);
    assertThat(rough).isBetween(calm + 0.02, 0.075 + 0.15);
    assertThat(clock.delay()).isCloseTo(calm, within(0.005));
    assertThat(ViewClock.of(game.server().world()).delay()).isZero();
  }

  @Test
  void theBufferIsBounded() {
    start(Lines.STEADY);
    clock.setMaxBuffer(0.05);
    drone.setUpdateFrequency(5);
    drone.path = Math::sin;

    run(game, 10);

    assertThat(clock.delay()).isBetween(0.12, 0.14);
  }

  @Test
  void extrapolationIsBounded() {
    start(Lines.STEADY);
    drone.path = time -> 5 * time;
    run(game, 3);
    game.network().setFaults(Lines.STEADY.withLoss(1));
    run(game, 0.1);
    float lastKnown = 5 * (float) seen.updateTime();
    float[] furthest = {0};

    run(game, 2, () -> furthest[0] = Math.max(furthest[0], seenX()));

    assertThat(furthest[0] - lastKnown).isCloseTo(5 * 0.1f, within(0.03f));
    assertThat(seenX()).isCloseTo(lastKnown, within(0.002f));
  }

  @Test
  void oneThatStopsDoesNotOvershootAndOneThatStartsDoesNotCreep() {
    start(Lines.STEADY);
    double zero = game.server().world().serverTime();
    drone.path = time -> 5 * (Math.min(time - zero, 2) + Math.max(0, time - zero - 5));
    run(game, 1);

    run(
        game,
        6,
        () ->
            assertThat((double) seenX())
                .isCloseTo(drone.path.applyAsDouble(clock.time()), within(0.025)));
  }

  @Test
  void theLastMoveArrivesThoughItsPacketIsLostAndTheActorGoesDormant() {
    start(Lines.STEADY);
    drone.path = time -> time;
    run(game, 2);
    game.network().setFaults(Lines.STEADY.withLoss(1));
    run(game, 0.2);
    drone.path = null;
    drone.setDormant(true);
    run(game, 0.2);

    game.network().setFaults(Lines.STEADY);
    run(game, 2);

    assertThat(seenX()).isCloseTo(drone.transform.position().x(), within(0.002f));
  }

  @Test
  void aTeleportDoesNotSmearWhateverIsLost() {
    start(Lines.BAD.withLoss(0.3));
    for (int jump = 1; jump <= 40; jump++) {
      drone.transform.teleport(new Vector3f(jump % 2 * 50, 0, 0), new Quaternionf());
      run(game, 0.2, () -> assertThat(seenX()).isIn(0f, 50f));
    }
    drone.transform.teleport(new Vector3f(50, 0, 0), new Quaternionf());
    game.runUntil(() -> seenX() == 50);
  }

  @Test
  void thePositionDecidesRelevancyAndAReturnStartsInPlace() {
    start(Lines.BAD);

    drone.transform.setPosition(new Vector3f(1000, 0, 0));
    game.runUntil(seen::isDestroyed);
    drone.transform.setPosition(new Vector3f(20, 0, 0));
    seen = Lines.awaitCopy(game, drone, client);

    assertThat(seenX()).isEqualTo(20);
  }

  @Test
  void aPlacedActorStartsWhereTheLevelPutsIt() {
    start(Lines.STEADY);
    Consumer<Drone> level = placed -> placed.transform.setPosition(new Vector3f(7, 0, 0));
    drone = game.server().world().place("lift", Drone.class, level);
    seen = client.world().place("lift", Drone.class, level);
    run(game, 1, () -> assertThat(seenX()).isEqualTo(7));

    drone.transform.setPosition(new Vector3f(8, 0, 0));

    run(game, 1, () -> assertThat(seenX()).isBetween(7f, 8f));
    assertThat(seenX()).isEqualTo(8);
  }

  @Test
  void aTornOffCopyGoesOnFromTheServersLastPlace() {
    start(Lines.STEADY);
    drone.transform.setPosition(new Vector3f(3, 0, 0));

    drone.tearOff();
    game.runUntil(seen::hasAuthority);

    assertThat(seenX()).isEqualTo(3);
  }

  @Test
  void badMovesAreRefusedAndChangeNothing() {
    start(Lines.STEADY);

    assertThatThrownBy(() -> seen.transform.setPosition(new Vector3f()))
        .hasMessageStartingWith("Only the server and the owner may move Drone");
    assertThatThrownBy(() -> drone.transform.setPosition(new Vector3f(Float.NaN, 0, 0)))
        .hasMessageContaining("cannot be at");
    assertThatThrownBy(() -> drone.transform.setRotation(new Quaternionf(0, 0, 0, 0)))
        .hasMessageContaining("cannot be at");
    assertThat(drone.transform.position()).isEqualTo(new Vector3f());
  }

  @Test
  void oneThatTheGameMovesBetweenTicksDoesNotStutter() {
    start(Lines.STEADY);
    drone.setUpdateFrequency(20);
    Runnable physics =
        () -> drone.transform.setPosition(new Vector3f(drone.transform.position()).add(0.1f, 0, 0));
    run(game, 3, physics);
    float[] last = {seenX()};

    run(
        game,
        2,
        () -> {
          physics.run();
          assertThat(seenX() - last[0]).isCloseTo(0.1f, within(0.02f));
          last[0] = seenX();
        });

    run(game, 0.3);
    assertThat(seenX()).isCloseTo(drone.transform.position().x(), within(0.002f));
  }

  @Test
  void theFirstPlaceIsThereInTheActorsFirstOnRep() {
    start(Lines.STEADY);
    drone = game.server().world().spawn(Drone.class);
    drone.transform.setPosition(new Vector3f(8, 0, 0));
    drone.heading = 1;

    assertThat(Lines.awaitCopy(game, drone, client).xInOnRep).isEqualTo(8);
  }

  @Test
  void aClientCannotMoveItFromItsActorsBeginPlay() {
    start(Lines.STEADY);
    drone = game.server().world().spawn(CarelessDrone.class);
    drone.transform.setPosition(new Vector3f(8, 0, 0));

    assertThat(game.takeErrors(() -> run(game, 1))).hasSize(1);

    drone.transform.setRotation(new Quaternionf().rotationY(1));
    run(game, 1);
    assertThat(game.copyOf(drone, client).transform.position().x()).isEqualTo(8);
  }
}
