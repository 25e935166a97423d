package dev.ghostline.examples.raft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaftGameTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String arguments) {
    return RaftGame.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(arguments.split(" "));
  }

  @Test
  void botsPlayAndPrintTheirFigures() {
    assertThat(run("bots --simulated --players 8 --seconds 3 --ping 100 --loss 2"))
        .as("%s", err)
        .isZero();
    assertThat(out.toString().lines()).contains("desyncs=0", "disconnects=0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bots --players 9 | --players must be 1 to 8, not 9
          bots --seconds 0 | --seconds must be 1 to 86400, not 0
          bots --loss NaN | --loss must be 0 to 90, not NaN
          host --loopback --bots 8 | --bots must be 0 to 7, not 8
          host --loopback --port 70000 | --port must be 0 to 65535, not 70000
          host --loopback --ping -1 | --ping must be 0 to 2000, not -1
          host --loopback --name <b> | --name: A name has 1 to 16 letters
          join 127.0.0.1 0 | PORT must be 1 to 65535, not 0
          join kw4 7hm rxc | A code needs the host's --lobby URL
          join | Missing required parameter: 'HOST'
          """)
  void aBadArgumentIsNamed(String arguments, String message) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.toString()).startsWith(message);
  }
}
