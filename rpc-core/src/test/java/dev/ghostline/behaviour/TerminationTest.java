package dev.ghostline.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** A server in a process of its own, which is told to end. */
class TerminationTest {
  /** Prints what its player hears. */
  public static final class Child {
    private Child() {}

    public static void main(String[] args) {
      try (SimulatedGame game = Herald.game(Limits.builder())) {
        NetClient client = Herald.join(game);
        Chatter chatter = Chatter.spawnFor(game, client);
        Chatter copy = game.copyOf(chatter, client);
        // A call is under way at every moment.
        chatter.every(0.01, () -> chatter.clientSay(1));
        game.server().onLeave((player, reason) -> System.out.println("left " + reason));
        game.server().closeOnTermination(Duration.ofSeconds(30));
        System.out.println("ready");
        game.server().run(60, client::tick);
        game.runUntil(client::isClosed);
        System.out.println("heard " + !copy.heard.isEmpty() + " and " + client.disconnectReason());
      }
    }
  }

  @Test
  @Timeout(120)
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There destroy() kills without a signal")
  void sigtermClosesTheServerAndLetsTheGameThreadFinish() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader out = process.inputReader(UTF_8)) {
      assertThat(out.readLine()).isEqualTo("ready");

      // Unlike Process.destroy, this leaves the pipes open.
      process.toHandle().destroy();

      assertThat(out.lines())
          .containsExactly("left SERVER_SHUTDOWN", "heard true and SERVER_SHUTDOWN");
    } finally {
      process.destroyForcibly();
    }
  }
}
