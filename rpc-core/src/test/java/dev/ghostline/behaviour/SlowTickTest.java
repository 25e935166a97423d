package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A turn-based game may tick only a few times a second, and still gets the use of its line. */
class SlowTickTest {
  private static final int LOAD = 20_000;

  @NetClass
  abstract static class Board extends Actor {
    int received;

    @NetMulticast(reliable = true)
    abstract void show(byte[] picture);

    void show_Implementation(byte[] picture) {
      received++;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 10})
  void aSlowTickStillCarriesMostOfTheCap(int hertz) {
    Limits limits = Limits.builder().bytesPerSecond(100_000).build();
    try (SimulatedGame game =
        new SimulatedGame(
            new SimulatedNetwork(1), Schema.of(Board.class), server -> server.limits(limits))) {
      game.setTickRate(hertz);
      NetClient client = game.join();
      Board board = game.server().world().spawn(Board.class);
      for (int i = 0; i < 300; i++) {
        board.show(new byte[LOAD]);
      }

      game.run(Duration.ofSeconds(10));
      int before = game.copyOf(board, client).received;
      game.run(Duration.ofSeconds(20));

      assertThat((game.copyOf(board, client).received - before) * LOAD / 20)
          .isBetween(75_000, 100_000);
    }
  }
}
