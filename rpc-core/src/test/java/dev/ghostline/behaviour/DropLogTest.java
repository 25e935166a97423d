package dev.ghostline.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DropLogTest {
  @NetClass
  abstract static class Stick extends Actor {
    @Server(reliable = false)
    abstract void serverPush();

    void serverPush_Implementation() {}

    @Override
    protected void tick(float seconds) {
      if (world().isClient()) {
        serverPush();
      }
    }
  }

  @Test
  void jitterAndRacesWarnOfNothingButAMistakeDoes() {
    PrintStream original = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try (SimulatedGame game = new SimulatedGame(Schema.of(Stick.class))) {
      NetClient client = game.join();
      game.network()
          .setFaults(
              LinkFaults.NONE.withDelay(Duration.ofMillis(50)).withJitter(Duration.ofMillis(20)));
      Stick owned = game.server().world().spawn(Stick.class, game.playerOf(client));
      game.run(Duration.ofSeconds(2));
      owned.destroy();
      game.run(Duration.ofSeconds(1));

      assertThat(game.server().stats().dropped(DropCause.OUT_OF_ORDER)).isPositive();
      assertThat(game.server().stats().dropped(DropCause.NO_ACTOR)).isPositive();
      assertThat(log.toString(UTF_8)).doesNotContain("WARN");

      game.server().world().spawn(Stick.class);
      game.run(Duration.ofSeconds(1));
      assertThat(log.toString(UTF_8)).containsOnlyOnce("WARN").contains("NOT_OWNER");
    } finally {
      System.setErr(original);
    }
  }
}
