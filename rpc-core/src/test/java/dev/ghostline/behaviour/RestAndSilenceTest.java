package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client knows of an actor that it hears nothing of, and of one that ends. */
class RestAndSilenceTest extends StateFixture {
  @NetClass
  static class Piece extends Actor {
    @Replicated int square;
    @Replicated String label = "";

    @Replicated(condition = Condition.OWNER_ONLY)
    String plan = "";

    /** On the server, when it took each square. */
    final List<Double> movedAt = new ArrayList<>(List.of(0.0));

    double endedAt;
    int lastSquare = -1;

    void move() {
      square++;
    }

    @Override
    protected void endPlay(EndReason reason) {
      endedAt = world().unchangedUntil(this);
      lastSquare = square;
    }
  }

  RestAndSilenceTest() {
    super(Piece.class);
  }

  @Test
  void restIsConfirmedAsLongAsPacketsComeAndNoLonger() {
    game.network().setFaults(SLOW);
    NetClient client = join();
    Piece resting = world.spawn(Piece.class);
    Piece moving = world.spawn(Piece.class);
    Piece copy = await(resting, client);
    for (int tick = 0; tick < 60; tick++) {
      moving.move();
      game.step();
    }
    assertThat(world.serverTime() - client.world().unchangedUntil(copy)).isLessThan(0.06);
    assertThat(world.serverTime() - copy.updateTime()).isGreaterThan(1);
    double cutAt = world.serverTime();
    game.network().setFaults(SLOW.withLoss(1));
    steps(60);
    assertThat(client.world().unchangedUntil(copy)).isLessThanOrEqualTo(cutAt);
    assertThat(world.unchangedUntil(resting)).isCloseTo(world.serverTime(), within(1e-6));
  }

  @Test
  void theEndOfAMoveIsConfirmedInTheNextTickEvenInAQuietWorld() {
    NetClient client = join();
    Piece piece = world.spawn(Piece.class);
    Piece copy = await(piece, client);
    settle();
    for (int tick = 0; tick < 5; tick++) {
      piece.move();
      game.step();
    }
    game.step();
    assertThat(client.world().unchangedUntil(copy)).isGreaterThan(copy.updateTime());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void noChangeIsEverTakenForRest(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    restart(seed, builder -> builder.fullRateDistance(seed % 2 == 0 ? 10 : 1_000));
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    List<Piece> pieces =
        IntStream.range(0, 20)
            .mapToObj(x -> world.spawn(Piece.class, null, it -> it.setNetPosition(2 * x, 0, 0)))
            .toList();
    pieces.forEach(piece -> await(piece, client));
    game.network().setFaults(seed <= 4 ? BAD : SLOW.withLoss(0.03).withBandwidth(400_000));
    int confirmed = 0;
    for (int tick = 0; tick < 600; tick++) {
      List<Piece> moved = pieces.stream().filter(piece -> random.nextInt(30) == 0).toList();
      for (Piece piece : moved) {
        piece.move();
        piece.label =
            random.nextInt(20) == 0 ? Eavesdropper.secret(random).repeat(150) : piece.label;
      }
      game.step();
      moved.forEach(piece -> piece.movedAt.add(world.serverTime()));
      for (Piece piece : pieces) {
        Piece copy = game.copyOf(piece, client);
        double until = client.world().unchangedUntil(copy);
        confirmed += until > copy.updateTime() ? 1 : 0;
        if (copy.square < piece.square) {
          assertThat(until).isLessThan(piece.movedAt.get(copy.square + 1) - 1e-3);
        }
      }
    }
    assertThat(confirmed).isGreaterThan(600 * pieces.size() / 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDespawnBringsItsTimeAndTheLastStateEvenIfUpdatesWereLost(boolean dormant) {
    NetClient client = join();
    Piece piece = world.spawn(Piece.class);
    Piece copy = await(piece, client);
    settle();
    piece.move();
    lose(game.server(), client, 2);
    piece.setDormant(dormant);
    piece.move();
    piece.destroy();
    double destroyedAt = world.serverTime();
    lose(game.server(), client, 10);
    settle();
    assertThat(copy.lastSquare).isEqualTo(2);
    assertThat(copy.endedAt).isCloseTo(destroyedAt, within(1e-5));
  }

  @Test
  void theLastStateHoldsNothingThatTheClientMayNoLongerSee() {
    SplittableRandom random = new SplittableRandom(1);
    Eavesdropper eavesdropper = new Eavesdropper(game);
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    List<Consumer<Piece>> shutOuts =
        List.of(
            piece -> piece.setRelevancy(Relevancy.OWNER_ONLY),
            piece -> piece.setGroup("others"),
            piece -> piece.setRelevancyRule(player -> false),
            piece -> piece.setNetPosition(10_000, 0, 0));
    List<String> secrets = new ArrayList<>();
    for (Consumer<Piece> shutOut : shutOuts) {
      for (boolean destroys : List.of(false, true)) {
        Piece piece = world.spawn(Piece.class, null, it -> it.setNetPosition(0, 0, 0));
        Piece copy = await(piece, client);
        piece.move();
        piece.plan = Eavesdropper.secret(random);
        lose(game.server(), client, 1);
        shutOut.accept(piece);
        piece.label = Eavesdropper.secret(random);
        secrets.addAll(List.of(piece.plan, piece.label));
        if (destroys) {
          piece.destroy();
        }
        settle();
        assertThat(copy.lastSquare)
            .as("case %d, destroyed: %s", shutOuts.indexOf(shutOut), destroys)
            .isEqualTo(1);
      }
    }
    assertThat(eavesdropper.sentTo(client, secrets)).isEmpty();
  }
}
