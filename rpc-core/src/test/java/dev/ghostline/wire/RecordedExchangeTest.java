package dev.ghostline.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.link.packet.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordedExchangeTest {
  @Test
  void theBytesAreThoseRecordedForThisProtocolVersion() throws IOException {
    String name = "version-" + Wire.VERSION + ".txt";
    Path recorded = Path.of("src/test/resources/wire", name);
    List<String> played = Exchange.play();
    Path candidate = Files.write(Path.of("target", name), played);

    assertThat(recorded)
        .as("A new protocol version needs its recording: copy %s", candidate)
        .exists();
    assertThat(played)
        .as(
            "The wire has changed. Raise Wire.VERSION and update docs/protocol.md; do not edit %s",
            recorded)
        .containsExactlyElementsOf(Files.readAllLines(recorded));
  }
}
