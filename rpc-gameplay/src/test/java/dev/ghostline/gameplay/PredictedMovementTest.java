package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictedMovementTest {
  private static final Schema SCHEMA =
      Schema.of(Hero.class, CarelessHero.class, Legs.class, NetTransform.class);
  private static final float SPEED = 6;

  record Input(@Quantized(min = -1, max = 1, precision = 0.01) float x, int mark) {}

  record State(@Quantized(min = -1e4, max = 1e4, precision = 0.001) Vector3f at, float speed) {
    State moved(float x, float z) {
      return new State(new Vector3f(at).add(x, 0, z), speed);
    }
  }

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, State> {
    final List<Integer> marks = new ArrayList<>();
    final List<Double> viewTimes = new ArrayList<>();
    Supplier<Float> stick = () -> 0f;
    Runnable afterInput = () -> {};
    int sampled;
    int idleSteps;

    Legs() {
      super(60, new State(new Vector3f(), 0));
    }

    @Override
    protected Input sampleInput() {
      return new Input(stick.get(), ++sampled);
    }

    @Override
    protected Input idleInput(State state) {
      idleSteps++;
      return new Input(0, 0);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      float speed = state.speed + (input.x * SPEED - state.speed) * 0.3f;
      return new State(state.at, speed).moved(speed * seconds, 0);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.at);
    }

    @Override
    protected void onInput(Input input, double viewTime) {
      if (input.mark != 0) {
        marks.add(input.mark);
        viewTimes.add(viewTime);
      }
      afterInput.run();
    }

    @Override
    protected boolean isValid(Input input) {
      return input.mark >= 0;
    }
  }

  @NetClass
  static class Hero extends Actor {
    final Legs legs = addComponent(Legs.class);
    final NetTransform transform = addComponent(NetTransform.class);
    final List<Float> depthsInHooks = new ArrayList<>();

    @Override
    protected void beginPlay() {
      onOwnerChanged();
    }

    @Override
    protected void onOwnerChanged() {
      if (isLocallyOwned()) {
        depthsInHooks.addAll(List.of(legs.position().z(), legs.state().at.z));
      }
    }
  }

  /** Does on every side what only the server may. */
  @NetClass
  static class CarelessHero extends Hero {
    @Override
    protected void beginPlay() {
      legs.setState(legs.state().moved(0, 3));
    }
  }

  private SimulatedGame game;
  private NetClient client;
  private Hero hero;
  private Hero mine;

  private void start(long seed, LinkFaults faults) {
    game = Lines.game(seed, faults, SCHEMA);
    client = Lines.join(game, SCHEMA);
    hero = game.server().world().spawn(Hero.class);
    game.playerOf(client).possess(hero);
    mine = Lines.awaitCopy(game, hero, client);
  }

  @AfterEach
  void close() {
    game.close();
  }

  private void assertConverges() {
    mine.legs.stick = () -> 0f;
    run(game, 2);
    assertThat(mine.legs.state().at).isEqualTo(hero.legs.state().at);
    assertThat(mine.transform.position().distance(hero.transform.position())).isLessThan(1e-3f);
  }

  @Test
  void theOwnerMovesInTheTickOfItsInput() {
    start(1, Lines.BAD);
    mine.legs.stick = () -> 1f;

    run(game, 0.05);

    assertThat(mine.transform.position().x()).isPositive();
    assertThat(hero.transform.position().x()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void undisturbedMovementNeedsNoCorrectionAndEachInputRunsOnce(int seed) {
    start(seed, Lines.BAD.withDuplication(0.02));
    Random random = new Random(seed);
    mine.legs.stick = () -> random.nextFloat() * 2 - 0.8f;

    run(game, 60);

    assertThat(mine.legs.corrections()).isZero();
    int applied = hero.legs.marks.size();
    assertThat(applied).isGreaterThan(3580);
    assertThat(hero.legs.marks).isEqualTo(IntStream.rangeClosed(1, applied).boxed().toList());
    assertThat(hero.legs.viewTimes).isEqualTo(mine.legs.viewTimes.subList(0, applied));
    assertConverges();
  }

  @Test
  void anInputCarriesTheTimeThatItsOwnerWasShown() {
    start(1, Lines.STEADY);
    run(game, 1);

    assertThat(mine.legs.viewTimes.get(mine.legs.viewTimes.size() - 1))
        .isCloseTo(ViewClock.of(client.world()).time(), within(0.0002));
  }

  @Test
  void aShoveGlidesAndSettlesWithinTheRoundTripAnd250Ms() {
    start(7, Lines.BAD);
    mine.legs.stick = () -> 1f;
    Duration slowest = Duration.ZERO;
    for (int shove = 1; shove <= 100; shove++) {
      run(game, 0.5);
      hero.legs.setState(hero.legs.state().moved(0, 2));
      float goal = shove * 2;
      float[] last = {mine.transform.position().z()};

      Duration took =
          game.runUntil(
              () -> {
                float z = mine.transform.position().z();
                assertThat(z - last[0]).isBetween(0f, 0.25f);
                last[0] = z;
                return Math.abs(z - goal) < 0.001;
              });

      slowest = took.compareTo(slowest) > 0 ? took : slowest;
      assertThat(mine.legs.corrections()).isEqualTo(shove);
    }
    System.out.println("slowest_shove_ms=" + slowest.toMillis());
    assertThat(slowest).isLessThanOrEqualTo(Duration.ofMillis(150 + 250));
    assertThat(mine.legs.marks).as("a replay runs no onInput").doesNotHaveDuplicates();
  }

  @Test
  void aTeleportIsNotSmoothed() {
    start(1, Lines.BAD);
    run(game, 1);

    hero.legs.teleport(hero.legs.state().moved(0, 50));

    run(game, 1, () -> assertThat(mine.transform.position().z()).isIn(0f, 50f));
    assertThat(mine.transform.position().z()).isEqualTo(50);
  }

  /** In metres on the server, over ten seconds of running that follow a rest. */
  private float distanceAt(double clockRate, boolean savesUp) {
    start(3, Lines.BAD);
    run(game, 2);
    if (savesUp) {
      game.setStalled(client, true);
      run(game, 3);
      game.setStalled(client, false);
    }
    game.transportOf(client).setClockRate(clockRate);
    mine.legs.stick = () -> 1f;
    game.runUntil(() -> hero.legs.state().at.x > 0);
    int before = mine.legs.sampled;
    run(game, 10);
    assertThat(mine.legs.sampled - before).isCloseTo((int) (600 * clockRate), within(5));
    return hero.legs.state().at.x;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFastClockGainsUnderFivePercent(boolean savesUp) {
    float honest = distanceAt(1, false);
    game.close();

    float gain = 100 * (distanceAt(1.5, savesUp) / honest - 1);

    System.out.println("fast_clock_gain_percent=" + gain + " saves_up=" + savesUp);
    assertThat(honest).isCloseTo(SPEED * 10, within(0.6f));
    assertThat(gain).isLessThan(5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.995, 1.005})
  void anHonestClocksDriftCostsNoCorrection(double rate) {
    start(1, Lines.BAD);
    game.transportOf(client).setClockRate(rate);
    mine.legs.stick = () -> 1f;

    run(game, 60);

    assertThat(mine.legs.corrections()).isZero();
    assertThat(mine.legs.sampled - hero.legs.marks.size()).isLessThan(14);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 30, 144})
  void otherTickRatesNeedNoCorrection(int hz) {
    start(1, Lines.BAD);
    game.setTickRate(hz);
    mine.legs.stick = () -> 1f;

    run(game, 20);

    assertThat(mine.legs.corrections()).isZero();
    assertThat(hero.legs.state().at.x).isCloseTo(SPEED * 20, within(3f));
  }

  @Test
  void aSilentOwnerCannotHangInTheAir() {
    start(1, Lines.STEADY);
    run(game, 1);
    game.setStalled(client, true);

    run(game, 3);

    assertThat(hero.legs.idleSteps).isBetween(120, 180);
  }

  @ParameterizedTest
  @ValueSource(strings = {"outage", "client", "server"})
  void itRecoversFromAnOutageOrAStall(String trouble) {
    start(1, Lines.BAD);
    mine.legs.stick = () -> 1f;
    run(game, 1);
    game.network().setFaults(Lines.BAD.withLoss(trouble.equals("outage") ? 1 : 0.05));
    game.setStalled(client, trouble.equals("client"));
    game.setStalled(game.server(), trouble.equals("server"));
    run(game, trouble.equals("outage") ? 5 : 15);
    game.network().setFaults(Lines.BAD);
    game.setStalled(client, false);
    game.setStalled(game.server(), false);
    run(game, 4);
    int corrections = mine.legs.corrections();

    run(game, 5);

    assertThat(mine.legs.corrections()).isEqualTo(corrections);
    assertThat(mine.legs.sampled - hero.legs.marks.get(hero.legs.marks.size() - 1)).isLessThan(14);
    assertThat(hero.legs.marks).isSorted().doesNotHaveDuplicates();
    assertConverges();
  }

  @Test
  void aNewOwnerGoesOnFromTheServersStateAndTheOldOneInterpolates() {
    start(1, Lines.BAD);
    NetClient other = Lines.join(game, SCHEMA);
    game.playerOf(other).setViewPoint(0, 0, 0);
    Hero first = mine;
    first.legs.stick = () -> 1f;
    mine = Lines.awaitCopy(game, hero, other);
    run(game, 2);

    game.playerOf(other).possess(hero);
    int marks = hero.legs.marks.size();
    mine.legs.stick = () -> -1f;
    run(game, 1);

    assertThat(hero.legs.marks.get(marks)).as("none of the old owner's inputs").isEqualTo(1);
    assertThat(mine.legs.corrections()).isZero();
    assertConverges();
    assertThat(first.transform.position().distance(hero.transform.position())).isLessThan(0.002f);
    assertThat(client.isConnected()).isTrue();
  }

  @Test
  void anOwnerWhoLosesThePawnAndGetsItBackAtOnceCarriesOn() {
    start(1, Lines.BAD);
    mine.legs.stick = () -> 1f;
    run(game, 1);

    game.playerOf(client).unpossess();
    game.playerOf(client).possess(hero);
    run(game, 2);

    assertThat(hero.legs.state().at.x).isGreaterThan(14);
    assertConverges();
  }

  @Test
  void respawningUnderAStreamOfInputsKicksNobody() {
    start(1, Lines.roundTrip(200));
    mine.legs.stick = () -> 1f;
    run(game, 1);
    hero.legs.afterInput = hero::destroy;
    game.runUntil(hero::isDestroyed);

    hero =
        game.server()
            .world()
            .spawn(Hero.class, null, next -> next.legs.setState(next.legs.state().moved(0, 9)));
    game.playerOf(client).possess(hero);
    mine = Lines.awaitCopy(game, hero, client);

    assertThat(mine.transform.position().z()).isEqualTo(9);
    assertConverges();
    assertThat(hero.legs.state().at.x).isZero();
    assertThat(mine.legs.corrections()).isZero();
  }

  @Test
  void aPlayerWhoRejoinsDrivesOn() {
    game =
        new SimulatedGame(
            new SimulatedNetwork(1), SCHEMA, server -> server.rejoinGrace(Duration.ofSeconds(30)));
    game.network().setFaults(Lines.BAD);
    client = game.join();
    hero = game.server().world().spawn(Hero.class);
    game.playerOf(client).possess(hero);
    run(game, 3);
    game.transportOf(client).crash();

    NetClient back =
        game.awaitJoin(
            game.connect(
                NetClient.builder(SCHEMA).rejoin(client.rejoinToken()), game.network().open()));
    mine = Lines.awaitCopy(game, hero, back);
    mine.legs.stick = () -> 1f;
    run(game, 1);

    assertConverges();
    assertThat(hero.legs.state().at.x).isGreaterThan(5);
  }

  @Test
  void aListenServersHostIsPredictedLikeAnyone() {
    game = new SimulatedGame(SCHEMA);
    client = game.awaitJoin(game.add(game.server().connectLocal()));
    hero = game.server().world().spawn(Hero.class);
    game.playerOf(client).possess(hero);
    mine = Lines.awaitCopy(game, hero, client);
    mine.legs.stick = () -> 1f;

    run(game, 2);

    assertThat(mine.legs.marks).startsWith(hero.legs.marks.toArray(Integer[]::new));
    assertThat(mine.legs.corrections()).isZero();
    assertConverges();
  }

  @Test
  void anInputThatTheGameRefusesDisconnectsItsSender() {
    start(1, Lines.STEADY);
    mine.legs.sampled = -100;

    game.runUntil(client::isClosed);

    assertThat(client.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
    assertThat(hero.legs.marks).allMatch(mark -> mark > 0);
  }

  @Test
  void aClientCannotSetTheState() {
    start(1, Lines.STEADY);

    assertThatThrownBy(() -> mine.legs.setState(mine.legs.state()))
        .hasMessageStartingWith("Only the server may set the state of Hero");
  }

  @Test
  void anOwnerHasTheServersStateInItsActorsHooks() {
    start(1, Lines.STEADY);
    game.playerOf(client).setViewPoint(0, 0, 0);
    Hero owned = game.server().world().spawn(Hero.class, game.playerOf(client));
    Hero given = game.server().world().spawn(Hero.class);
    owned.legs.setState(owned.legs.state().moved(0, 4));
    given.legs.setState(given.legs.state().moved(0, 9));
    run(game, 1);

    game.playerOf(client).possess(given);
    run(game, 1);

    assertThat(game.copyOf(owned, client).depthsInHooks).containsExactly(4f, 4f);
    assertThat(game.copyOf(given, client).depthsInHooks).containsExactly(9f, 9f);
  }

  @Test
  void aClientCannotSetTheStateFromItsActorsBeginPlay() {
    start(1, Lines.STEADY);
    hero = game.server().world().spawn(CarelessHero.class, game.playerOf(client));

    assertThat(game.takeErrors(() -> run(game, 1))).hasSize(1);

    mine = game.copyOf(hero, client);
    assertConverges();
  }
}
