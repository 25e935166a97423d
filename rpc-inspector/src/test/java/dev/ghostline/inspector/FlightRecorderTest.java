package dev.ghostline.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest {
  @RegisterExtension final Orchard orchard = new Orchard();

  private List<RecordedEvent> record(Recording recording, Path directory) throws IOException {
    recording.start();
    orchard.annsCart().dig((byte) 25);
    orchard.settle();
    recording.stop();
    recording.dump(directory.resolve("game.jfr"));
    return RecordingFile.readAllEvents(directory.resolve("game.jfr"));
  }

  @Test
  void aSlowHandlerAndItsTickAreRecorded(@TempDir Path directory) throws IOException {
    try (Recording recording = new Recording()) {
      List<RecordedEvent> events = record(recording, directory);

      assertThat(events)
          .filteredOn(event -> event.getEventType().getName().equals("dev.ghostline.SlowHandler"))
          .singleElement()
          .satisfies(
              event -> {
                assertThat(event.getString("method")).isEqualTo("Cart.dig");
                assertThat(event.getString("actor")).isEqualTo(orchard.cart.toString());
                assertThat(event.getString("caller")).startsWith("Ann (#");
                assertThat(event.getDuration()).isGreaterThan(Duration.ofMillis(24));
              });
      assertThat(events)
          .filteredOn(event -> event.getEventType().getName().equals("dev.ghostline.SlowTick"))
          .allSatisfy(event -> assertThat(event.getDuration()).isGreaterThan(Duration.ofMillis(19)))
          .anySatisfy(
              event ->
                  assertThat(event.getDuration("receive"))
                      .isGreaterThanOrEqualTo(Duration.ofMillis(25)));
      assertThat(orchard.inspector.snapshot().traffic().methods().get("Cart.dig").handlerTime())
          .isGreaterThanOrEqualTo(Duration.ofMillis(25));
    }
  }

  @Test
  void theThresholdsAreTheRecordingsToSet(@TempDir Path directory) throws IOException {
    try (Recording recording = new Recording()) {
      recording.enable("dev.ghostline.SlowHandler").withThreshold(Duration.ofHours(1));
      recording.enable("dev.ghostline.SlowTick").withThreshold(Duration.ZERO);

      assertThat(record(recording, directory))
          .hasSizeGreaterThanOrEqualTo(90)
          .extracting(event -> event.getEventType().getName())
          .containsOnly("dev.ghostline.SlowTick");
    }
  }
}
