package dev.ghostline.examples.blaster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.archive.Mark;
import dev.ghostline.archive.Replay;
import dev.ghostline.examples.blaster.rules.Effects;
import dev.ghostline.examples.blaster.rules.Rules;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlasterTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String arguments) {
    return Blaster.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments.split(" "));
  }

  @Test
  void theHelpNamesEveryCommand() {
    assertThat(run("--help")).isZero();
    assertThat(out.toString()).contains("menu", "host", "join", "server", "bots", "replay");
  }

  @Test
  void inspectPrintsTheAddressOfItsPage() {
    assertThat(run("bots --simulated --players 1 --seconds 1 --inspect 0")).isZero();
    assertThat(out.toString()).startsWith("The inspector is at http://127.0.0.1:");
    assertThat(run("bots --simulated --inspect 70000")).isEqualTo(2);
    assertThat(err.toString()).contains("--inspect");
  }

  @Test
  void botsPrintTheirFigures() {
    assertThat(run("bots --simulated --players 2 --seconds 1 --ping 150 --loss 5")).isZero();
    assertThat(out.toString().lines().map(line -> line.replaceAll("=[0-9.]+$", "")))
        .containsExactly(
            "kills",
            "shots",
            "hits_claimed",
            "hits_confirmed",
            "disconnects",
            "desyncs",
            "kbit_per_client",
            "tick_p99_ms");
    assertThat(err.toString()).isEmpty();
  }

  @Test
  void aRecordingHasAMarkForEachKill(@TempDir Path folder) {
    Path file = folder.resolve("match.replay");
    assertThat(run("bots --simulated --players 6 --seconds 15 --record " + file)).isZero();
    try (Replay replay =
        Replay.builder(Rules.SCHEMA).service(Effects.class, Effects.NONE).open(file)) {
      List<Throwable> errors = new ArrayList<>();
      replay.onError(errors::add);
      assertThat(replay.isWhole()).isTrue();
      assertThat(replay.marks()).isNotEmpty();
      assertThat(out.toString())
          .startsWith("kills=" + replay.marks().size() + System.lineSeparator());
      for (Mark kill : replay.marks()) {
        replay.seek(kill.time());
        replay.follow(replay.players().get(replay.marks().indexOf(kill) % 6));
        replay.advance(Duration.ofSeconds(1));
      }
      assertThat(errors).isEmpty();
    }
  }

  @Test
  void aFileThatIsNoReplayIsNamedAndOpensNoWindow() {
    assertThat(run("replay pom.xml")).isEqualTo(1);
    assertThat(err.toString()).contains("pom.xml is not a Ghostline replay");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "bots --players 33 | --players must be 1 to 32, not 33",
        "bots --loss NaN | --loss must be 0 to 90, not NaN",
        "bots --ping -1 | --ping must be 0 to 2000, not -1",
        "server --loopback --port 70000 | --port must be 0 to 65535, not 70000",
        "host --loopback --name <b> | --name: A name has 1 to 16",
        "join kw4 7hm rxc | A code needs the host",
        "join --loopback localhost 0 | PORT must be 1 to 65535, not 0"
      })
  void aBadOptionIsNamed(String arguments, String message) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.toString()).startsWith(message);
  }
}
