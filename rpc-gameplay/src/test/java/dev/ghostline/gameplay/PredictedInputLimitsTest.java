package dev.ghostline.gameplay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large inputs on connections whose unreliable calls are small. */
class PredictedInputLimitsTest {
  private static final Schema SCHEMA = Schema.of(Glider.class, Wings.class);

  record Stick(float a, float b, float c, float d, float e, float f, float g, float h) {}

  record Travelled(int steps) {}

  @NetClass
  abstract static class Wings extends PredictedMovement<Stick, Travelled> {
    private final Random hand = new Random(1);

    Wings() {
      super(60, new Travelled(0));
    }

    @Override
    protected Stick sampleInput() {
      return new Stick(1, any(), any(), any(), any(), any(), any(), any());
    }

    private float any() {
      return hand.nextFloat(-1, 1);
    }

    @Override
    protected Stick idleInput(Travelled state) {
      return new Stick(0, 0, 0, 0, 0, 0, 0, 0);
    }

    @Override
    protected Travelled step(Travelled state, Stick input, float seconds) {
      return new Travelled(state.steps + (int) input.a);
    }

    @Override
    protected void locate(Travelled state, Vector3f position, Quaternionf rotation) {
      position.set(state.steps * 0.01f, 0, 0);
    }
  }

  @NetClass
  static class Glider extends Actor {
    final Wings wings = addComponent(Wings.class);
  }

  private final SimulatedGame game = Lines.game(1, Lines.STEADY, SCHEMA);
  private NetClient client;

  @AfterEach
  void close() {
    game.close();
  }

  private Glider fly(Limits.Builder limits) {
    client =
        game.awaitJoin(
            game.connect(
                NetClient.builder(SCHEMA).plaintext().limits(limits.build()),
                game.network().open()));
    Glider glider = game.server().world().spawn(Glider.class);
    game.playerOf(client).possess(glider);
    return glider;
  }

  @ParameterizedTest
  @CsvSource({"348, 60", "348, 10", "70, 60", "70, 20"})
  void everyInputArrivesInAsManyCallsAsItTakes(int callBytes, int hertz) {
    game.setTickRate(hertz);
    Glider glider = fly(Limits.builder().datagramBytes(508).unreliableCallBytes(callBytes));

    Lines.run(game, 10);

    assertThat(glider.wings.state().steps).isGreaterThan(540);
    assertThat(game.copyOf(glider, client).wings.corrections()).isZero();
  }

  @Test
  void anInputThatFitsNoCallIsReportedOnceWithTheCure() {
    fly(Limits.builder().unreliableCallBytes(16));

    assertThat(game.takeErrors(() -> Lines.run(game, 3)))
        .singleElement()
        .asString()
        .contains("unreliableCallBytes", "16 bytes");
  }

  @Test
  void changingPawnsLogsNothing() {
    Glider first = fly(Limits.builder());
    Lines.run(game, 1);
    PrintStream original = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      Glider second = game.server().world().spawn(Glider.class);
      game.playerOf(client).possess(second);
      Lines.run(game, 1);
      game.playerOf(client).possess(first);
      second.destroy();
      Lines.run(game, 1);
    } finally {
      System.setErr(original);
    }

    assertThat(game.server().stats().dropped(DropCause.NOT_OWNER)).isPositive();
    assertThat(log.toString(UTF_8)).isEmpty();
  }
}
