package dev.ghostline.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private static final int MIB = 1 << 20;

  private static String logOf(Limits.Builder builder) {
    PrintStream original = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      builder.build();
    } finally {
      System.setErr(original);
    }
    return log.toString(UTF_8);
  }

  private static Limits quietly(Limits.Builder builder) {
    assertThat(logOf(builder)).isEmpty();
    return builder.build();
  }

  @Test
  void aDefaultGivesWayToWhatWasSet() {
    assertThat(quietly(Limits.builder().clientMessageBytes(MIB)).receiveWindowBytes())
        .isEqualTo(2 * MIB);
    assertThat(quietly(Limits.builder().receiveWindowBytes(20_000)).clientMessageBytes())
        .isEqualTo(10_000);
    assertThat(quietly(Limits.builder().datagramBytes(508)).unreliableCallBytes()).isEqualTo(348);
    assertThat(quietly(Limits.builder().unreliableCallBytes(1100)).datagramBytes()).isEqualTo(1260);
    Limits largest = quietly(Limits.builder().serverMessageBytes(64 * MIB));
    assertThat(largest.backlogBytes()).isEqualTo(128 * MIB).isEqualTo(largest.serverBacklogBytes());
    Limits debugging = quietly(Limits.builder().pauseTolerance(Duration.ofHours(1)));
    assertThat(List.of(debugging.stallTimeout(), debugging.callTimeout()))
        .containsOnly(Duration.ofHours(1));
  }

  @Test
  void twoThatWereSetAndConflictAreBothNamedInAWarning() {
    assertThat(logOf(Limits.builder().serverMessageBytes(MIB).backlogBytes(5000)))
        .contains("WARN", "serverMessageBytes=1048576", "backlogBytes=5000");
    assertThat(logOf(Limits.builder().datagramBytes(508).unreliableCallBytes(349)))
        .contains("WARN", "unreliableCallBytes=349", "datagramBytes=508", "348");
    assertThat(logOf(Limits.builder().backlogBytes(MIB).serverBacklogBytes(5000)))
        .contains("WARN", "serverBacklogBytes=5000");
    Limits.Builder debugging = Limits.builder().pauseTolerance(Duration.ofMinutes(10));
    assertThat(logOf(debugging.loadTimeout(Duration.ofSeconds(20))))
        .contains("WARN", "pauseTolerance=PT10M", "loadTimeout=PT20S");
    assertThatThrownBy(Limits.builder().clientMessageBytes(MIB).receiveWindowBytes(MIB)::build)
        .hasMessageContaining("at least twice");
  }

  @Test
  void aCopyKeepsWhatWasSetAndDerivesTheRestAnew() {
    Limits small = Limits.builder().datagramBytes(508).players(4).build();

    assertThat(small.toBuilder().build())
        .isEqualTo(small)
        .hasSameHashCodeAs(small)
        .isNotEqualTo(Limits.DEFAULT);
    assertThat(small.toBuilder().datagramBytes(1200).players(128).build())
        .isEqualTo(Limits.DEFAULT);
    assertThat(small.players()).isEqualTo(4);
    assertThat(small.toString())
        .contains("datagramBytes=508", "players=4", "timeout=PT10S", "longestTick=off");
  }

  @Test
  void aDurationOutOfRangeIsRefusedByName() {
    for (Duration wrong :
        List.of(
            ChronoUnit.FOREVER.getDuration(), Duration.ofNanos(999_999), Duration.ofSeconds(-1))) {
      assertThatThrownBy(() -> Limits.builder().timeout(wrong))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("timeout");
    }
  }
}
