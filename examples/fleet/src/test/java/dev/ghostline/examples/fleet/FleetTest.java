package dev.ghostline.examples.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class FleetTest {
  @Test
  @EnabledIf("dev.ghostline.fleet.testing.LocalRedis#isAvailable")
  void fourPlayersRaceOnTwoServersWhichThenClose() throws Exception {
    assertThat(DemoCommand.run())
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .containsExactlyInAnyOrder("won", "won", "lost", "lost", "closed", "closed");
  }

  @Test
  void aMistakeIsOneLineAndAFailure() {
    StringWriter errors = new StringWriter();
    assertThat(
            Fleet.commandLine()
                .setErr(new PrintWriter(errors, true))
                .execute("lobby", "--key", "missing.pem"))
        .isOne();
    assertThat(errors.toString())
        .hasLineCount(1)
        .startsWith("Cannot read the ticket key missing.pem");
  }
}
