package dev.ghostline.gameplay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that ticks faster than its server. */
class InputPacketsTest {
  private static final Schema SCHEMA = Schema.of(Cart.class, Wheels.class);

  /** One value of each kind that a batch codes differently, and one of any 64 bits. */
  record Input(int held, int sweep, int noise, long wild) {}

  record Sum(long hash) {}

  @NetClass
  abstract static class Wheels extends PredictedMovement<Input, Sum> {
    private static final long[] EXTREMES = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE};

    private final Random hand = new Random(1);
    int sampled;
    int applied;

    Wheels() {
      super(60, new Sum(0));
    }

    @Override
    protected Input sampleInput() {
      sampled++;
      long wild = sampled % 200 < 100 ? EXTREMES[hand.nextInt(EXTREMES.length)] : hand.nextLong();
      return new Input(1 + sampled / 40, sampled * sampled, hand.nextInt(100), wild);
    }

    @Override
    protected Input idleInput(Sum state) {
      return new Input(0, 0, 0, 0);
    }

    @Override
    protected Sum step(Sum state, Input input, float seconds) {
      long hash = ((state.hash * 31 + input.held) * 31 + input.sweep) * 31 + input.noise;
      return input.held == 0 ? state : new Sum(hash * 31 + input.wild);
    }

    @Override
    protected void locate(Sum state, Vector3f position, Quaternionf rotation) {}

    @Override
    protected void onInput(Input input, double viewTime) {
      applied += input.held == 0 ? 0 : 1;
    }
  }

  @NetClass
  abstract static class Cart extends Actor {
    final Wheels wheels = addComponent(Wheels.class);

    @Server(reliable = true, withValidation = false)
    abstract void serverHorn();

    void serverHorn_Implementation() {}

    @Server(reliable = false, withValidation = false)
    abstract void serverWave();

    void serverWave_Implementation() {}
  }

  private SimulatedGame game;
  private NetClient client;
  private Cart cart;
  private Cart copy;
  private int framesPerTick;
  private int frame;

  @AfterEach
  void close() {
    game.close();
  }

  private void start(LinkFaults line, int clientHertz, int serverHertz, NetClient.Builder builder) {
    game = Lines.game(1, line, SCHEMA);
    game.setTickRate(clientHertz);
    framesPerTick = clientHertz / serverHertz;
    client = game.awaitJoin(game.connect(builder.plaintext(), game.network().open()));
    cart = game.server().world().spawn(Cart.class);
    game.playerOf(client).possess(cart);
    copy = Lines.awaitCopy(game, cart, client);
    play(2 * clientHertz);
  }

  /** Returns how many datagrams the client sent. */
  private long play(int frames) {
    long before = game.transportOf(client).datagramsSent();
    for (int i = 0; i < frames; i++) {
      game.setStalled(game.server(), frame++ % framesPerTick != 0);
      game.step();
    }
    return game.transportOf(client).datagramsSent() - before;
  }

  @ParameterizedTest
  @CsvSource({"60, 30", "60, 20", "240, 30", "120, 60", "60, 10", "60, 60"})
  void inputsAcknowledgementsAndPingsShareOnePacketForEachServerTick(int hertz, int serverHertz) {
    start(Lines.BAD, hertz, serverHertz, NetClient.builder(SCHEMA));

    assertThat(play(20 * hertz)).isBetween(20L * serverHertz - 2, (long) (20.5 * serverHertz));
    assertThat(copy.wheels.corrections()).isZero();
    assertThat(copy.wheels.sampled - cart.wheels.applied).isBetween(0, 30);
  }

  @Test
  void aSecondPawnSharesThosePackets() {
    start(Lines.STEADY, 60, 20, NetClient.builder(SCHEMA));
    play(1);
    Cart second = game.server().world().spawn(Cart.class, game.playerOf(client));
    play(60);

    assertThat(play(600)).isBetween(199L, 205L);
    assertThat(second.wheels.applied).isGreaterThan(600);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallLeavesInItsOwnTick(boolean reliable) {
    start(Lines.STEADY, 60, 20, NetClient.builder(SCHEMA));
    Runnable call = reliable ? copy::serverHorn : copy::serverWave;

    for (int i = 0; i < 30; i++) {
      call.run();
      assertThat(play(1)).isEqualTo(1);
    }
  }

  @Test
  void aClientMaySendInEveryTickInstead() {
    start(Lines.STEADY, 60, 20, NetClient.builder(SCHEMA).inputsEveryTick().copy());

    assertThat(play(600)).isBetween(598L, 600L);
  }

  @Test
  void acknowledgementsGoOnWhenTheInputsEnd() {
    start(Lines.STEADY, 60, 20, NetClient.builder(SCHEMA));
    cart.destroy();
    play(60 * 20);

    assertThat(client.isConnected()).isTrue();
    assertThat(game.playerOf(client).connectionStats().loss()).isLessThan(0.01);
  }
}
