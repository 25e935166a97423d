package dev.ghostline.gameplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.BitSet;
import java.util.function.DoubleSupplier;
import java.util.function.ObjDoubleConsumer;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A player holds a key and shoots at a walker in every step, through hitches, stalls and sleep. */
class RoughPlayTest {
  private static final Schema SCHEMA =
      Schema.of(
          Gunner.class,
          Legs.class,
          FastGunner.class,
          FastLegs.class,
          Walker.class,
          NetTransform.class);
  private static final float SPEED = 5;

  /** Shots count from 1. */
  record Input(int shot, float aimX) {}

  record State(int steps) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, State> {
    DoubleSupplier aim = () -> 0;
    ObjDoubleConsumer<Input> trigger = (input, viewTime) -> {};
    int fired;

    Legs() {
      this(60);
    }

    Legs(int stepsPerSecond) {
      super(stepsPerSecond, new State(0));
    }

    @Override
    protected Input sampleInput() {
      return new Input(++fired, (float) aim.getAsDouble());
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0, 0);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      return new State(state.steps + Integer.signum(input.shot));
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {}

    @Override
    protected void onInput(Input input, double viewTime) {
      if (input.shot > 0) {
        trigger.accept(input, viewTime);
      }
    }
  }

  @NetClass
  abstract static class FastLegs extends Legs {
    FastLegs() {
      super(120);
    }
  }

  @NetClass
  static class Gunner extends Actor {
    final Legs legs = addComponent(legsType());

    Class<? extends Legs> legsType() {
      return Legs.class;
    }
  }

  @NetClass
  static class FastGunner extends Gunner {
    @Override
    Class<? extends Legs> legsType() {
      return FastLegs.class;
    }
  }

  /** Walks by the server's clock, so its speed is even whatever the ticks do. */
  @NetClass
  static class Walker extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);

    @Override
    protected void tick(float seconds) {
      if (hasAuthority()) {
        transform.set(new Vector3f((float) world().serverTime() * SPEED, 0, 0), new Quaternionf());
      }
    }
  }

  private final BitSet judged = new BitSet();
  private final BitSet hits = new BitSet();
  private SimulatedGame game;
  private NetClient client;
  private Gunner gunner;
  private Legs mine;
  private Walker drawn;
  private int hertz = 60;
  private int framesPerServerTick = 1;
  private int frame;

  @AfterEach
  void close() {
    game.close();
  }

  private static LinkFaults line(int jitterMs) {
    return jitterMs == 0 ? Lines.STEADY : Lines.BAD.withJitter(Duration.ofMillis(jitterMs));
  }

  private void start(LinkFaults line) {
    start(line, Gunner.class);
  }

  private void start(LinkFaults line, Class<? extends Gunner> type) {
    game = Lines.game(1, line, SCHEMA);
    game.setTickRate(hertz);
    client = Lines.join(game, SCHEMA);
    World world = game.server().world();
    Walker walker = world.spawn(Walker.class);
    gunner = world.spawn(type);
    game.playerOf(client).possess(gunner);
    Rewind rewind = world.spawnLocal(Rewind.class);
    // A shot that is judged 20 ms early or late misses.
    rewind.track(
        walker,
        Skeleton.builder().box("all", 0.2f, 1, 1).build(),
        pose -> pose.set(0, walker.transform.position().x(), 0, 0));
    gunner.legs.trigger =
        (input, viewTime) -> {
          double time = rewind.shotTime(gunner, viewTime);
          Vector3f eye = new Vector3f(input.aimX, 0, -20);
          judged.set(input.shot);
          hits.set(input.shot, rewind.ray(gunner, time, eye, new Vector3f(0, 0, 1), 99, new Hit()));
        };
    drawn = Lines.awaitCopy(game, walker, client);
    mine = Lines.awaitCopy(game, gunner, client).legs;
    mine.aim = () -> drawn.transform.position().x();
    play(5);
  }

  private void play(double seconds) {
    for (long left = Math.round(seconds * hertz); left > 0; left--) {
      if (framesPerServerTick > 1) {
        game.setStalled(game.server(), frame++ % framesPerServerTick != 0);
      }
      game.step();
    }
  }

  private void stall(NetEndpoint endpoint, int millis) {
    game.setStalled(endpoint, true);
    if (endpoint == client) {
      play(millis / 1000.0);
    } else {
      Lines.run(game, millis / 1000.0);
    }
    game.setStalled(endpoint, false);
  }

  private void sleep(NetEndpoint endpoint, int millis) {
    game.transportOf(endpoint).setPaused(true);
    game.transportOf(endpoint).setClockRate(1e-9);
    stall(endpoint, millis);
    game.transportOf(endpoint).setPaused(false);
    game.transportOf(endpoint).setClockRate(1);
  }

  private int hitsOfNext(int shots, String after) {
    int first = mine.fired + 1;
    while (mine.fired < first + shots) {
      play(0.1);
    }
    play(1);
    int count = hits.get(first, first + shots).cardinality();
    System.out.printf("after %s, %d of %d shots hit%n", after, count, shots);
    return count;
  }

  /** How many inputs the owner has made since the last one that the server has applied. */
  private int inputsOnTheWay() {
    return mine.fired - (judged.length() - 1);
  }

  @ParameterizedTest
  @CsvSource({
    // hitch ms, jitter ms, frames a second, frames in a server tick, steps a second
    "250, 0, 60, 1, 60",
    "250, 20, 60, 1, 60",
    "100, 20, 60, 1, 60",
    "180, 0, 60, 1, 60",
    "500, 20, 60, 1, 60",
    "250, 0, 60, 2, 60",
    "250, 0, 30, 1, 60",
    "250, 0, 144, 2, 60",
    "250, 20, 120, 1, 120"
  })
  void nineInTenShotsHitAfterTheShootersGameHitches(
      int millis, int jitterMs, int hertz, int framesPerServerTick, int stepsPerSecond) {
    this.hertz = hertz;
    this.framesPerServerTick = framesPerServerTick;
    start(line(jitterMs), stepsPerSecond == 60 ? Gunner.class : FastGunner.class);

    for (int hitch = 0; hitch < 3; hitch++) {
      stall(client, millis);
      assertThat(hitsOfNext(120, "a hitch of " + millis + " ms")).isGreaterThanOrEqualTo(108);
    }
    assertThat(mine.corrections()).isZero();
  }

  /** The server holds its data back from a game that has stalled for a second. */
  @Test
  void afterALongerHitchShotsHitOnceNewsHasCome() {
    start(Lines.STEADY);

    stall(client, 3000);
    play(0.2);

    assertThat(hitsOfNext(120, "a hitch of 3 s and a round trip")).isGreaterThanOrEqualTo(108);
  }

  @ParameterizedTest
  @CsvSource({
    // stall ms, jitter ms, frames in a server tick, steps a second
    "1000, 0, 1, 60",
    "1000, 20, 1, 60",
    "200, 20, 1, 60",
    "400, 0, 1, 60",
    "700, 20, 3, 60",
    "1000, 0, 1, 120"
  })
  void aStallOfTheServerLosesNoShotAndLeavesNoLag(
      int millis, int jitterMs, int framesPerServerTick, int stepsPerSecond) {
    this.framesPerServerTick = framesPerServerTick;
    start(line(jitterMs), stepsPerSecond == 60 ? Gunner.class : FastGunner.class);
    int usual = inputsOnTheWay();

    stall(game.server(), millis);
    play(0.25);
    int lagMs = (inputsOnTheWay() - usual) * 1000 / stepsPerSecond;
    play(3);

    System.out.printf(
        "after a stall of %d ms, %d corrections and %d ms more lag%n",
        millis, mine.corrections(), lagMs);
    assertThat(mine.corrections()).isLessThanOrEqualTo(2);
    assertThat(judged.nextClearBit(1)).as("the first shot not judged").isEqualTo(judged.length());
    assertThat(lagMs).isLessThanOrEqualTo(50);
  }

  @ParameterizedTest
  @ValueSource(ints = {1500, 2000, 5000})
  void aLongerStallCostsTwoCorrectionsAtMost(int millis) {
    start(Lines.BAD);

    stall(game.server(), millis);
    play(1);

    assertThat(hitsOfNext(180, "a stall of " + millis + " ms")).isGreaterThanOrEqualTo(170);
    assertThat(mine.corrections()).isLessThanOrEqualTo(2);
  }

  @Test
  void aServerThatMakesUpAStallInFixedStepsLosesNoShot() {
    start(Lines.STEADY);

    stall(game.server(), 900);
    for (int step = 0; step < 54; step++) {
      game.server().receive();
      game.server().tickActors(1 / 60f);
      game.server().send();
    }
    game.setStalled(game.server(), true);
    for (int step = 0; step < 180; step++) {
      game.server().receive();
      game.server().tickActors(1 / 60f);
      game.server().send();
      game.step();
    }

    assertThat(mine.corrections()).isZero();
    assertThat(judged.nextClearBit(1)).isEqualTo(judged.length());
  }

  @ParameterizedTest
  @CsvSource({
    "server, 5000, 0",
    "server, 5000, 20",
    "server, 1000, 20",
    "server, 300, 0",
    "server, 100, 20",
    "client, 5000, 0",
    "client, 5000, 20",
    "client, 1000, 20",
    "client, 100, 0"
  })
  void shotsHitFromASecondAfterAMachineHasSlept(String who, int millis, int jitterMs) {
    start(line(jitterMs));

    sleep(who.equals("server") ? game.server() : client, millis);
    play(1);

    assertThat(hitsOfNext(180, millis + " ms of the " + who + "'s sleep"))
        .isGreaterThanOrEqualTo(170);
    assertThat(mine.corrections()).isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"100, 400", "400, 100"})
  void aWalkerIsDrawnEvenlyAfterAChangeOfRoute(int beforeMs, int afterMs) {
    start(Lines.roundTrip(beforeMs));
    game.network().setFaults(Lines.roundTrip(afterMs));
    play(2);

    Vector3f last = new Vector3f();
    float fastest = 0;
    for (int step = 0; step < 90 * 60; step++) {
      last.set(drawn.transform.position());
      game.step();
      fastest = Math.max(fastest, 60 * last.distance(drawn.transform.position()));
    }

    System.out.printf("from %d to %d ms, drawn at up to %.1f m/s%n", beforeMs, afterMs, fastest);
    assertThat(fastest).isLessThanOrEqualTo(1.5f * SPEED);
    assertThat(mine.corrections()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 6, 12})
  void aClientThatIsAlwaysSlowStillMovesEvenly(int stepsPerFrame) {
    start(Lines.STEADY);
    int uneven = 0;
    for (int step = 0; step < 600; step++) {
      int before = gunner.legs.state().steps;
      game.setStalled(client, step % stepsPerFrame != 0);
      game.step();
      uneven += step >= 120 && gunner.legs.state().steps != before + 1 ? 1 : 0;
    }

    assertThat(uneven).isLessThanOrEqualTo(2);
    assertThat(mine.corrections()).isZero();
  }

  @Test
  void feignedHitchesGainAFastClientNothing() {
    start(Lines.STEADY);
    game.transportOf(client).setClockRate(3);
    int before = gunner.legs.state().steps;

    for (int round = 0; round < 10; round++) {
      int atRest = gunner.legs.state().steps;
      stall(client, 400);
      play(0.6);
      assertThat(gunner.legs.state().steps - atRest).isLessThanOrEqualTo(61 + 15);
    }

    assertThat(gunner.legs.state().steps - before).isLessThanOrEqualTo(606 + 15);
  }
}
