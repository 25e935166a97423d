package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.WireName;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/**
 * Prediction and interpolation, in an actor whose own members and components a patch has changed.
 */
class GameplayAcrossBuildsTest {
  private static final Schema OLDER = Schema.of(OldRunner.class, OldLegs.class, NetTransform.class);
  private static final Schema PRESENT =
      Schema.of(NewRunner.class, NewLegs.class, NetTransform.class, Shield.class);

  record Input(@Quantized(min = -1, max = 1, precision = 0.1) float push) {}

  record State(@Quantized(min = 0, max = 1000, precision = 0.001) float x) {}

  @NetClass
  @WireName("game.Legs")
  abstract static class OldLegs extends PredictedMovement<Input, State> {
    float push;

    OldLegs() {
      super(60, new State(0));
    }

    @Override
    protected Input sampleInput() {
      return new Input(push);
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      return new State(state.x + 5 * input.push * seconds);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, 0);
    }
  }

  @NetClass
  @WireName("game.Legs")
  abstract static class NewLegs extends OldLegs {
    @Replicated int fatigue;
  }

  @NetClass
  static class Shield extends ActorComponent {
    @Replicated int charge;
  }

  @NetClass
  @WireName("game.Runner")
  static class OldRunner extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    final OldLegs legs = addComponent(OldLegs.class);

    @Replicated
    @Quantized(min = -10, max = 10, precision = 1)
    final Vector3f aim = new Vector3f();
  }

  @NetClass
  @WireName("game.Runner")
  static class NewRunner extends Actor {
    final Shield shield = addComponent(Shield.class);
    final NetTransform transform = addComponent(NetTransform.class);
    final NewLegs legs = addComponent(NewLegs.class);

    @Replicated
    @Quantized(min = -20, max = 20, precision = 0.1)
    final Vector3f aim = new Vector3f();
  }

  @Test
  void bothBuildsPredictTheirOwnRunnerAndDrawTheOther() {
    SimulatedNetwork network = new SimulatedNetwork(1);
    network.setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(40)).withLoss(0.02));
    try (SimulatedGame game =
        new SimulatedGame(network, PRESENT, server -> server.alsoAccept(OLDER.describe()))) {
      game.server().onJoin(player -> player.possess(game.server().world().spawn(NewRunner.class)));
      NetClient older = game.awaitJoin(game.connect(NetClient.builder(OLDER), network.open()));
      NetClient newer = game.join();
      game.run(Duration.ofSeconds(1));
      List<NewRunner> real = game.server().world().actors(NewRunner.class);
      OldLegs oldLegs = ((OldRunner) older.controller().pawn()).legs;
      NewLegs newLegs = ((NewRunner) newer.controller().pawn()).legs;

      oldLegs.push = 1;
      newLegs.push = 0.5f;
      real.get(1).aim.set(1.2f, 15, -3);
      for (int tick = 0; tick < 120; tick++) {
        real.forEach(runner -> runner.shield.charge = runner.legs.fatigue++);
        game.step();
      }
      oldLegs.push = 0;
      newLegs.push = 0;
      game.run(Duration.ofSeconds(2));

      OldRunner seenByOlder = (OldRunner) game.copyOf((Actor) real.get(1), older);
      assertThat(oldLegs.corrections() + newLegs.corrections()).isZero();
      assertThat(game.copyOf(real.get(0), newer).transform.position().x())
          .isCloseTo(10, within(0.3f));
      assertThat(seenByOlder.transform.position().x()).isCloseTo(5, within(0.3f));
      assertThat(seenByOlder.aim).isEqualTo(new Vector3f(1, 10, -3));
    }
  }
}
